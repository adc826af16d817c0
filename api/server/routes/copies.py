"""Forks, exports and imports."""

from typing import Annotated

from msgspec import Meta

from ransen.api.server.http.call import Call
from ransen.api.server.http.replies import Download, Headers
from ransen.api.server.http.route import Access, Body, Query, route
from ransen.domain.kernel.base.values import Version
from ransen.services.audit.copies import Copies, Imported
from ransen.services.audit.log_file import MEDIA_TYPE, Audience
from ransen.services.base.errors import Forbidden
from ransen.services.commands.creation import Created
from ransen.services.fights.fights import Loaded


class NewFork(Body):
    """Without `at`, it is the last version before the fight was closed."""

    at: Version | None = None


class ExportQuery(Query):
    audience: Annotated[Audience, Meta(description="`table` leaves out all that players do not see.")] = (
        Audience.GM
    )


@route(
    "POST", "/v1/fights/{fight}/forks", Access.GM, status=201, body=NewFork, answer=Created, idempotent=True
)
async def fork_fight(call: Call) -> Created:
    """A new fight with the same commits up to a version, which goes on with dice of its own."""
    wanted = await call.json(NewFork)
    return await call.services[Copies].fork(call.seat, await call.fight(), wanted.at, call.idempotency_key())


@route(
    "GET", "/v1/fights/{fight}/export", Access.SEAT, query=ExportQuery, answer=bytes, answer_media=MEDIA_TYPE
)
async def export_fight(call: Call) -> Download:
    """The log as JSON Lines. The whole of it is the GM's until the fight is disclosed."""
    audience = call.query(ExportQuery).audience
    head = await call.fight()
    if audience is Audience.GM and not head.opens_to(call.seat):
        raise Forbidden(
            "The whole log is the GM's until DiscloseFight. Add `?audience=table` for the public one."
        )
    ending = "jsonl" if audience is Audience.GM else "table.jsonl"
    return Download(call.services[Copies].export(head, audience), MEDIA_TYPE, saved_as(head, ending))


@route(
    "POST",
    "/v1/tables/{table}/imports",
    Access.GM,
    status=201,
    body=bytes,
    body_media=MEDIA_TYPE,
    answer=Imported,
    idempotent=True,
)
async def import_fight(call: Call) -> Imported:
    """Verify an export, and store it as a new fight: all of it or none."""
    key = call.idempotency_key()
    return await call.services[Copies].take_in(call.seat, call.chunks(call.settings.max_import_bytes), key)


def saved_as(head: Loaded, ending: str) -> Headers:
    return [
        (b"content-disposition", f'attachment; filename="{head.fight.id}-{head.version}.{ending}"'.encode())
    ]
