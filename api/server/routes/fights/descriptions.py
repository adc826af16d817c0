"""A fight's abilities, spells, items and conditions in plain sentences."""

from litestar.di import NamedDependency

from ransen.api.server.http.queries import AtQuery
from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, route
from ransen.domain.explain.abilities.describing import Descriptions, descriptions
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.views.abilities import readable_content


class DescriptionsQuery(AtQuery):
    lang: Language = Language.EN


@route("GET", "/v1/fights/{fight}/descriptions", Access.SEAT, answer=Descriptions)
async def describe_fight_content(
    request: ApiRequest, params: NamedDependency[DescriptionsQuery]
) -> Descriptions:
    """What each entry does, made from its data. Players get those that the sheets they know use."""
    head = await request.fight()
    fight = (await request.services.fights.at(head, params.at or head.version)).state
    for_gm = head.opens_to(request.seat)
    return await request.compute(
        lambda: descriptions(head.ruleset, readable_content(fight, for_gm), params.lang)
    )
