"""The API's description of itself. Each document is made once, on first use and off the event loop."""

import asyncio
from base64 import b64encode
from functools import cache
from hashlib import sha256

import msgspec
from litestar import Response
from litestar.params import FromPath

from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, Route, route
from ransen.api.server.schema.components import Components, Schema
from ransen.api.server.schema.openapi import openapi
from ransen.api.server.schema.reference import STYLE, reference_page
from ransen.api.server.schema.shapes import Shape, shapes_of
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.services.base.errors import NotFound

POLICY = b"default-src 'none'; style-src 'sha256-%b'" % b64encode(sha256(STYLE.encode()).digest())

# One thread makes a document, and whoever asks meanwhile then finds it made.
_making = asyncio.Lock()

NO_SUCH_SCHEMA = NotFound.declare(
    "not_found",
    "There is no such schema. Use one of: {choices}.",
    "そのスキーマはありません。次から選んでください：{choices}。",
)


@route("GET", "/openapi.json", Access.PUBLIC, answer=Schema)
async def get_openapi(request: ApiRequest) -> bytes:
    """This API as OpenAPI 3.1."""
    async with _making:
        return await asyncio.to_thread(
            _openapi, request.app.state["routes"], *request.services.rulesets.values()
        )


@route("GET", "/docs", Access.PUBLIC, answer=bytes, answer_media="text/html")
async def get_reference(request: ApiRequest) -> Response[bytes]:
    """This API as a page to read."""
    async with _making:
        page = await asyncio.to_thread(
            _page, request.app.state["routes"], *request.services.rulesets.values()
        )
    return Response(page, headers={"content-security-policy": POLICY.decode()})


@route("GET", "/v1/rulesets/{ruleset}/schemas/{shape}", Access.PUBLIC, answer=Schema)
async def get_schema(request: ApiRequest, shape: FromPath[str]) -> bytes:
    """A JSON Schema that stands alone. `commit` is that of a receipt and of a feed's message."""
    ruleset = request.ruleset()
    if shape not in list(Shape):
        raise NO_SUCH_SCHEMA(choices=tuple(Shape))
    async with _making:
        return (await asyncio.to_thread(_schemas, ruleset))[Shape(shape)]


@cache
def _openapi(routes: tuple[Route, ...], *rulesets: Ruleset) -> bytes:
    return msgspec.json.encode(openapi(routes, rulesets))


@cache
def _page(routes: tuple[Route, ...], *rulesets: Ruleset) -> bytes:
    return reference_page(msgspec.json.decode(_openapi(routes, *rulesets))).encode()


@cache
def _schemas(ruleset: Ruleset) -> dict[Shape, bytes]:
    components = Components([ruleset], "#/$defs/")
    return {
        shape: msgspec.json.encode(components.standalone(kind)) for shape, kind in shapes_of(ruleset).items()
    }
