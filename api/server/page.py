"""Serves the static files, each with its security policy and its rule for caching."""

import asyncio

from litestar import Request, Response, route
from litestar.datastructures import State
from litestar.exceptions import NotFoundException

from ransen.api.server.static_files import site

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' blob:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
HEADERS = {"referrer-policy": "no-referrer", "vary": "accept-encoding"}
FOR_GOOD = "public, max-age=31536000, immutable"
# The extension runs in a frame of its host.
FRAMED_POLICY = POLICY.replace(" frame-ancestors 'none';", "")
# Swagger UI has inline icons, and writes sanitised Markdown without Trusted Types.
REFERENCE_POLICY = POLICY.replace("blob:", "data:").replace("; require-trusted-types-for 'script'", "")
PATHS = ["/", "/docs", "/web/{rest:path}", "/clients/{rest:path}", "/static/{digest:str}/{rest:path}"]


@route(PATHS, http_method=["GET", "HEAD"])
async def page(request: Request[None, None, State]) -> Response[bytes]:
    return await asyncio.to_thread(_response, request)


def _response(request: Request[None, None, State]) -> Response[bytes]:
    """While an upgrade is rolled out, a page may ask under another prefix. That answer is not to be kept."""
    served, path = site(), request.scope["path"]
    url = request.path_params["rest"] if "digest" in request.path_params else path
    if (file := served.files.get(url)) is None:
        raise NotFoundException
    headers = HEADERS | {
        "content-security-policy": _policy(url),
        "cache-control": FOR_GOOD if path == served.prefix + url else "no-cache",
        "etag": f'W/"{file.digest}"',
    }
    if request.headers.get("if-none-match") == headers["etag"]:
        return Response(b"", status_code=304, headers=headers)
    if "gzip" in request.headers.get("accept-encoding", ""):
        headers["content-encoding"] = "gzip"
        return Response(file.gzipped, media_type=file.media_type, headers=headers)
    return Response(file.content, media_type=file.media_type, headers=headers)


def _policy(path: str) -> str:
    if path == "/docs":
        return REFERENCE_POLICY
    return FRAMED_POLICY if path.startswith("/clients/owlbear/") else POLICY
