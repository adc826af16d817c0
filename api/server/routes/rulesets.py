"""The rule systems that this server referees."""

from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from ransen.api.server.http.call import Call
from ransen.api.server.http.route import Access, route
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.services.base.errors import NotFound


class RulesetSummary(Struct):
    """`stats` are what a modifier can apply to, and `reactions` what a standing order can be given for.

    `files` are the kinds of content file that it reads. `starter` is the content that every table has,
    and `example` a body that creates a sample fight.
    """

    id: str
    name: str
    version: int
    stats: tuple[str, ...]
    reactions: tuple[str, ...]
    files: tuple[str, ...]
    starter: Annotated[Raw, Meta(extra_json_schema={"type": "object"})]
    example: Annotated[Raw, Meta(extra_json_schema={"x-shape": "creation"})]


class RulesetList(Struct):
    rulesets: list[RulesetSummary]


@route("GET", "/v1/rulesets", Access.PUBLIC, answer=RulesetList)
async def list_rulesets(call: Call) -> RulesetList:
    """Each rule system, with a sample fight."""
    return RulesetList([_summary(ruleset) for ruleset in call.services.rulesets.values()])


def ruleset_of(call: Call, ruleset_id: str | None = None) -> Ruleset:
    """The one in the path, unless another is named."""
    rulesets, ruleset_id = call.services.rulesets, ruleset_id or call.path["ruleset"]
    if ruleset_id not in rulesets:
        raise NotFound(f"There is no such ruleset. Use one of: {', '.join(rulesets)}.")
    return rulesets[ruleset_id]


def _summary(ruleset: Ruleset) -> RulesetSummary:
    return RulesetSummary(
        id=ruleset.id,
        name=ruleset.name,
        version=ruleset.version,
        stats=ruleset.stats,
        reactions=ruleset.reactions,
        files=tuple(ruleset.readers),
        starter=Raw(msgspec.json.encode(ruleset.starter)),
        example=Raw(ruleset.demo.creation),
    )
