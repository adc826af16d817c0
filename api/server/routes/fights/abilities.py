"""The templates that abilities are made from, and the content that a fight's sheets use."""

from msgspec import Struct

from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, PerRuleset, route
from ransen.domain.kernel.model.abilities.templates import Template
from ransen.domain.kernel.model.content import Content
from ransen.domain.kernel.views.abilities import readable_content


class TemplateList(Struct):
    templates: list[Template]


@route("GET", "/v1/rulesets/{ruleset}/templates", Access.PUBLIC, answer=TemplateList)
async def list_templates(request: ApiRequest) -> TemplateList:
    """What an entry's `template` can be, with the parameters that each takes in `with`."""
    return TemplateList(list(request.ruleset().types.content.templates.values()))


@route("GET", "/v1/fights/{fight}/content", Access.SEAT, answer=PerRuleset.CONTENT)
async def get_fight_content(request: ApiRequest) -> Content:
    """The entries that the fight holds, with templates filled in.

    Players get those that the sheets they know refer to, and the conditions that they can see.
    """
    fight, for_gm = (await request.fight()).state, request.seat.is_gm
    return await request.compute(lambda: readable_content(fight, for_gm))
