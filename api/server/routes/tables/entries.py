"""One entry of a table's content at a time, so that two editors do not undo each other's work."""

from typing import Annotated

from litestar.di import NamedDependency
from litestar.params import FromPath
from msgspec import Meta

from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, Limit, PerRuleset, Query, route
from ransen.domain.kernel.base.values import Id
from ransen.domain.kernel.model.content import Content
from ransen.services.base.errors import Malformed
from ransen.services.tables.entries import Entries, require_section

ENTRY = "/v1/tables/{table}/content/{ruleset}/entries/{section}"

NOT_ONE_ENTRY = Malformed.declare(
    "malformed",
    "The body must hold just one entry, under `{section}`.",
    "本文には `{section}` の項目を 1 つだけ入れてください。",
)


class EntryQuery(Query):
    id: Annotated[Id, Meta(description="The entry's present id.")]


@route("PUT", ENTRY, Access.GM, body=PerRuleset.CONTENT, answer=PerRuleset.CONTENT, limit=Limit.FIGHT)
async def replace_content_entry(
    request: ApiRequest, section: FromPath[str], params: NamedDependency[EntryQuery]
) -> Content:
    """Replace an entry with the body's only one. A new id is carried into the content and the library."""
    ruleset = request.ruleset()
    require_section(ruleset, section)
    given = await request.parse_content()
    entries = getattr(given, section)
    if len(entries) != 1 or given != type(given)(**{section: entries}):
        raise NOT_ONE_ENTRY(section=section)
    return await request.services[Entries].replace(request.seat.table, ruleset, section, params.id, *entries)


@route("DELETE", ENTRY, Access.GM, answer=PerRuleset.CONTENT)
async def delete_content_entry(
    request: ApiRequest, section: FromPath[str], params: NamedDependency[EntryQuery]
) -> Content:
    """Remove an entry. If other entries or kept sheets use it, the refusal `in_use` names them."""
    ruleset = request.ruleset()
    require_section(ruleset, section)
    return await request.services[Entries].remove(request.seat.table, ruleset, section, params.id)
