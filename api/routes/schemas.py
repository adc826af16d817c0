"""The API's description of itself."""

from functools import cache

import msgspec

from api.http.call import Call
from api.http.route import Access, route
from api.schema.components import Components, Schema
from api.schema.shapes import Shape, shapes_of
from domain.kernel.ruleset import Ruleset
from domain.rulesets import RULESETS
from services.errors import NotFound


@route("GET", "/v1/rulesets/{ruleset}/schemas/{shape}", Access.PUBLIC, answer=Schema)
async def get_schema(call: Call) -> bytes:
    """A JSON Schema that stands alone. `commit` is that of a receipt and of a feed's message."""
    ruleset = RULESETS.get(call.path["ruleset"])
    if ruleset is None:
        raise NotFound(f"There is no such ruleset. Use one of: {', '.join(RULESETS)}.")
    if call.path["shape"] not in list(Shape):
        raise NotFound(f"There is no such schema. Use one of: {', '.join(Shape)}.")
    return _schemas(ruleset)[Shape(call.path["shape"])]


@cache
def _schemas(ruleset: Ruleset) -> dict[Shape, bytes]:
    components = Components([ruleset], "#/$defs/")
    return {
        shape: msgspec.json.encode(components.standalone(kind)) for shape, kind in shapes_of(ruleset).items()
    }
