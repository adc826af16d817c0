"""A table's index of disputes, rulings and rewinds."""

from typing import Annotated

from litestar.di import NamedDependency
from msgspec import Meta

from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, Query, route
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.base.values import Id
from ransen.services.audit.rulings import Kind, Listings, Rulings, Wanted

Cursor = Annotated[
    str, Meta(pattern=r"^[!-~]{1,64}\.[0-9]{1,10}$", description="The `next` of the page before.")
]


class RulingsQuery(Query):
    lang: Language = Language.EN
    kind: Kind | None = None
    fight: Id | None = None
    open: (
        Annotated[bool, Meta(description="Only disputes that wait for a verdict, or only the rest.")] | None
    ) = None
    after: Cursor | None = None
    limit: Annotated[int, Meta(ge=1, le=500)] = 100


@route("GET", "/v1/tables/{table}/rulings", Access.SEAT, answer=Listings)
async def list_rulings(request: ApiRequest, params: NamedDependency[RulingsQuery]) -> Listings:
    """The disputes, rulings and rewinds of all the table's fights, newest first."""
    after = None
    if params.after is not None:
        fight_id, _, version = params.after.rpartition(".")
        after = (fight_id, int(version))
    wanted = Wanted(request.seat.is_gm, params.kind, params.fight, params.open, after)
    return await request.services[Rulings].page(request.seat.table, wanted, params.limit, params.lang)
