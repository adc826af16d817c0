"""The API's description of itself. Each document is made once, on first use and off the event loop."""

import asyncio
from base64 import b64encode
from functools import cache
from hashlib import sha256

import msgspec

from ransen.api.server.http.call import Call
from ransen.api.server.http.replies import Whole
from ransen.api.server.http.route import Access, route
from ransen.api.server.routes.rulesets import ruleset_of
from ransen.api.server.schema.components import Components, Schema
from ransen.api.server.schema.openapi import openapi
from ransen.api.server.schema.reference import STYLE, reference_page
from ransen.api.server.schema.shapes import Shape, shapes_of
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.services.base.errors import NotFound

POLICY = b"default-src 'none'; style-src 'sha256-%b'" % b64encode(sha256(STYLE.encode()).digest())

# One thread makes a document, and whoever asks meanwhile then finds it made.
_making = asyncio.Lock()


@route("GET", "/openapi.json", Access.PUBLIC, answer=Schema)
async def get_openapi(call: Call) -> bytes:
    """This API as OpenAPI 3.1."""
    async with _making:
        return await asyncio.to_thread(_openapi, *call.services.rulesets.values())


@route("GET", "/docs", Access.PUBLIC, answer=bytes, answer_media="text/html")
async def get_reference(call: Call) -> Whole:
    """This API as a page to read."""
    async with _making:
        page = await asyncio.to_thread(_page, *call.services.rulesets.values())
    return Whole(page, "text/html; charset=utf-8", [(b"content-security-policy", POLICY)])


@route("GET", "/v1/rulesets/{ruleset}/schemas/{shape}", Access.PUBLIC, answer=Schema)
async def get_schema(call: Call) -> bytes:
    """A JSON Schema that stands alone. `commit` is that of a receipt and of a feed's message."""
    ruleset = ruleset_of(call)
    if call.path["shape"] not in list(Shape):
        raise NotFound(f"There is no such schema. Use one of: {', '.join(Shape)}.")
    async with _making:
        return (await asyncio.to_thread(_schemas, ruleset))[Shape(call.path["shape"])]


@cache
def _openapi(*rulesets: Ruleset) -> bytes:
    from ransen.api.server.routes import ROUTES  # It lists this module's routes too.

    return msgspec.json.encode(openapi(ROUTES, rulesets))


@cache
def _page(*rulesets: Ruleset) -> bytes:
    return reference_page(msgspec.json.decode(_openapi(*rulesets))).encode()


@cache
def _schemas(ruleset: Ruleset) -> dict[Shape, bytes]:
    components = Components([ruleset], "#/$defs/")
    return {
        shape: msgspec.json.encode(components.standalone(kind)) for shape, kind in shapes_of(ruleset).items()
    }
