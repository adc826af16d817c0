"""Forks, exports and imports."""

from typing import Annotated

from litestar.di import NamedDependency
from litestar.response import Stream
from msgspec import Meta, Struct

from ransen.api.server.http.downloads import download, saved_as
from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, Body, Limit, Query, route
from ransen.domain.kernel.base.values import Version
from ransen.services.audit.copies import Copies, Imported
from ransen.services.audit.log_file import MEDIA_TYPE, Audience
from ransen.services.base.errors import Forbidden
from ransen.services.base.records import Origin
from ransen.services.commands.creation import Created

LOG_NOT_DISCLOSED = Forbidden.declare(
    "forbidden",
    "The whole log is the GM's until DiscloseFight. Add `?audience=table` for the public one.",
    "ログが公開されるまで、完全なログを読めるのは GM だけです。公開版は `?audience=table` で取得できます。",
)


class NewFork(Body):
    """Without `at`, it is the last version before the fight was closed. Unless `shared`, it is the GM's."""

    at: Version | None = None
    shared: bool = False


class FightOrigin(Struct):
    """`parent` is the fight that a fork was taken from. A fork that is not `shared` is the GM's alone."""

    origin: Origin
    parent: str | None
    shared: bool


class ExportQuery(Query):
    audience: Annotated[Audience, Meta(description="`table` leaves out all that players do not see.")] = (
        Audience.GM
    )
    pictures: Annotated[bool, Meta(description="`false` leaves the pictures out of the GM's export.")] = True


@route(
    "POST", "/v1/fights/{fight}/forks", Access.GM, status=201, body=NewFork, answer=Created, idempotent=True
)
async def fork_fight(request: ApiRequest) -> Created:
    """A new fight with the same commits up to a version, which goes on with dice of its own."""
    wanted = await request.parse_body(NewFork)
    return await request.services[Copies].fork(
        request.seat, await request.fight(), wanted.at, wanted.shared, request.idempotency_key()
    )


@route("GET", "/v1/fights/{fight}/origin", Access.SEAT, answer=FightOrigin)
async def get_origin(request: ApiRequest) -> FightOrigin:
    """Whether this is a live fight, a fork or an import. Views come from the log, so cannot tell."""
    fight = (await request.fight()).fight
    return FightOrigin(fight.origin, fight.parent, fight.shared)


@route("POST", "/v1/fights/{fight}/share", Access.GM, status=204)
async def share_fight(request: ApiRequest) -> None:
    """Show a private fork to the whole table, with all that was tried in it. This cannot be taken back."""
    await request.services[Copies].share((await request.fight()).fight)


@route("GET", "/v1/fights/{fight}/export", Access.SEAT, answer=bytes, answer_media=MEDIA_TYPE)
async def export_fight(request: ApiRequest, params: NamedDependency[ExportQuery]) -> Stream:
    """The log as JSON Lines. The whole of it is the GM's until the fight is disclosed."""
    audience = params.audience
    head = await request.fight()
    if audience is Audience.GM and not head.opens_to(request.seat):
        raise LOG_NOT_DISCLOSED()
    ending = "jsonl" if audience is Audience.GM else "table.jsonl"
    return download(
        request,
        request.services[Copies].export(head, audience, params.pictures),
        MEDIA_TYPE,
        saved_as(head, ending),
    )


@route(
    "POST",
    "/v1/tables/{table}/imports",
    Access.GM,
    status=201,
    body=bytes,
    body_media=MEDIA_TYPE,
    answer=Imported,
    limit=Limit.IMPORT,
    idempotent=True,
)
async def import_fight(request: ApiRequest) -> Imported:
    """Verify an export, and store it as a new fight: all of it or none."""
    key = request.idempotency_key()
    return await request.services[Copies].import_log(request.seat, request.stream(), key)
