"""Looking up a fight's combatants by what another program calls them."""

from litestar.di import NamedDependency
from msgspec import Struct

from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, Query, route
from ransen.domain.kernel.base.values import ExternalId


class CombatantsQuery(Query):
    external_id: ExternalId | None = None


class CombatantSummary(Struct):
    id: str
    name: str
    external_id: str | None


class CombatantList(Struct):
    combatants: list[CombatantSummary]


@route("GET", "/v1/fights/{fight}/combatants", Access.SEAT, answer=CombatantList)
async def list_combatants(request: ApiRequest, params: NamedDependency[CombatantsQuery]) -> CombatantList:
    """The ids of the combatants that the caller sees, or of those with an `external_id`."""
    head = await request.fight()
    play = head.state.play if head.opens_to(request.seat) else head.state.play.as_players_know_it()
    return CombatantList(
        [
            CombatantSummary(each.id, each.name, each.sheet.external_id)
            for each in play.combatants.values()
            if params.external_id in (None, each.sheet.external_id)
        ]
    )
