"""The rule systems that this server referees."""

from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, route
from ransen.domain.kernel.base.glossary import Language, Words
from ransen.domain.kernel.engine.ruleset import Ruleset


class RulesetSummary(Struct):
    """`stats` are what a modifier can apply to, and `reactions` what a standing order can be given for.

    `files` are the kinds of content file that it reads. `starter` is the content that every table has,
    and `example` a body that creates a sample fight. `example_ja` is the same fight with Japanese names.
    """

    id: str
    name: str
    name_ja: str
    version: int
    stats: tuple[str, ...]
    reactions: tuple[str, ...]
    files: tuple[str, ...]
    starter: Annotated[Raw, Meta(extra_json_schema={"type": "object"})]
    example: Annotated[Raw, Meta(extra_json_schema={"x-shape": "creation"})]
    example_ja: Annotated[Raw, Meta(extra_json_schema={"x-shape": "creation"})]


class RulesetList(Struct):
    rulesets: list[RulesetSummary]


@route("GET", "/v1/rulesets", Access.PUBLIC, answer=RulesetList)
async def list_rulesets(request: ApiRequest) -> RulesetList:
    """Each rule system, with a sample fight."""
    return RulesetList([_summary(ruleset) for ruleset in request.services.rulesets.values()])


def _summary(ruleset: Ruleset) -> RulesetSummary:
    return RulesetSummary(
        id=ruleset.id,
        name=ruleset.name,
        name_ja=Language.JA.of(ruleset.glossary.terms.get("ruleset_name", Words(ruleset.name))),
        version=ruleset.version,
        stats=ruleset.stats,
        reactions=ruleset.reactions,
        files=tuple(ruleset.readers),
        starter=Raw(msgspec.json.encode(ruleset.starter)),
        example=Raw(ruleset.demo.creation),
        example_ja=Raw(ruleset.demo.creation_ja),
    )
