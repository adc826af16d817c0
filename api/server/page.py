"""Static files: the table's page, the API reference, the JavaScript client and the Owlbear extension."""

import asyncio
from functools import cache
from hashlib import sha256
from pathlib import Path

from litestar import Request, Response, route
from litestar.datastructures import State
from litestar.exceptions import NotFoundException

API = Path(__file__).parents[1]

# Not from `mimetypes`, which on Windows takes whatever the registry says.
MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".json": "application/json",
}

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' blob:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
HEADERS = {"referrer-policy": "no-referrer", "cache-control": "no-cache"}
# The extension runs in a frame of its host.
FRAMED_POLICY = POLICY.replace(" frame-ancestors 'none';", "")
# Swagger UI has inline icons, and writes sanitised Markdown without Trusted Types.
REFERENCE_POLICY = POLICY.replace("blob:", "data:").replace("; require-trusted-types-for 'script'", "")


@cache
def _files() -> dict[str, Path]:
    """The files by their URLs. Only these are served, so no path can reach another file."""
    found = [*(API / "web").rglob("*"), *(API / "clients").glob("*/**/*")]
    served = {f"/{file.relative_to(API).as_posix()}": file for file in found if file.suffix in MEDIA_TYPES}
    return served | {"/": served["/web/index.html"], "/docs": served["/web/reference/index.html"]}


@route(["/", "/docs", "/web/{rest:path}", "/clients/{rest:path}"], http_method=["GET", "HEAD"])
async def page(request: Request[None, None, State]) -> Response[bytes]:
    if (file := _files().get(request.scope["path"])) is None:
        raise NotFoundException
    content = await asyncio.to_thread(file.read_bytes)
    etag = f'"{sha256(content).hexdigest()[:32]}"'
    headers = HEADERS | {"content-security-policy": _policy(request.scope["path"]), "etag": etag}
    if request.headers.get("if-none-match") == etag:
        return Response(b"", status_code=304, headers=headers)
    return Response(content, media_type=MEDIA_TYPES[file.suffix], headers=headers)


def _policy(path: str) -> str:
    if path == "/docs":
        return REFERENCE_POLICY
    return FRAMED_POLICY if path.startswith("/clients/owlbear/") else POLICY
