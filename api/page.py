"""The browser's table at `/`, and the JavaScript client that it is built on."""

import asyncio
from functools import cache
from hashlib import sha256
from pathlib import Path

from litestar import Request, Response, get
from litestar.datastructures import State
from litestar.exceptions import NotFoundException

API = Path(__file__).parent

# Not from `mimetypes`, which on Windows takes whatever the registry says.
MEDIA_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' blob:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
HEADERS = {
    "content-security-policy": POLICY,
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cache-control": "no-cache",
}


@cache
def _files() -> dict[str, Path]:
    """By URL. Only what is listed here is served, so no path can lead elsewhere."""
    found = [*(API / "web").rglob("*"), *(API / "clients" / "js").rglob("*")]
    served = {f"/{file.relative_to(API).as_posix()}": file for file in found if file.suffix in MEDIA_TYPES}
    return served | {"/": API / "web" / "index.html"}


@get(["/", "/web/{rest:path}", "/clients/js/{rest:path}"])
async def page(request: Request[None, None, State]) -> Response[bytes]:
    if (file := _files().get(request.scope["path"])) is None:
        raise NotFoundException
    content = await asyncio.to_thread(file.read_bytes)
    headers = HEADERS | {"etag": f'"{sha256(content).hexdigest()[:32]}"'}
    if request.headers.get("if-none-match") == headers["etag"]:
        return Response(b"", status_code=304, headers=headers)
    return Response(content, media_type=MEDIA_TYPES[file.suffix], headers=headers)
