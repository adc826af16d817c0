"""Forks, exports and imports."""

from typing import Annotated

from litestar.di import NamedDependency
from litestar.response import Stream
from msgspec import Meta

from ransen.api.server.http.downloads import download, saved_as
from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, Body, Limit, Query, route
from ransen.domain.kernel.base.values import Version
from ransen.services.audit.copies import Copies, Imported
from ransen.services.audit.log_file import MEDIA_TYPE, Audience
from ransen.services.base.errors import Forbidden
from ransen.services.commands.creation import Created

LOG_NOT_DISCLOSED = Forbidden.declare(
    "forbidden",
    "The whole log is the GM's until DiscloseFight. Add `?audience=table` for the public one.",
    "ログが公開されるまで、完全なログを読めるのは GM だけです。公開版は `?audience=table` で取得できます。",
)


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
async def fork_fight(request: ApiRequest) -> Created:
    """A new fight with the same commits up to a version, which goes on with dice of its own."""
    wanted = await request.parse_body(NewFork)
    return await request.services[Copies].fork(
        request.seat, await request.fight(), wanted.at, request.idempotency_key()
    )


@route("GET", "/v1/fights/{fight}/export", Access.SEAT, answer=bytes, answer_media=MEDIA_TYPE)
async def export_fight(request: ApiRequest, params: NamedDependency[ExportQuery]) -> Stream:
    """The log as JSON Lines. The whole of it is the GM's until the fight is disclosed."""
    audience = params.audience
    head = await request.fight()
    if audience is Audience.GM and not head.opens_to(request.seat):
        raise LOG_NOT_DISCLOSED()
    ending = "jsonl" if audience is Audience.GM else "table.jsonl"
    return download(
        request, request.services[Copies].export(head, audience), MEDIA_TYPE, saved_as(head, ending)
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
    return await request.services[Copies].take_in(request.seat, request.stream(), key)
