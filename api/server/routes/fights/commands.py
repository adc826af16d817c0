"""Sending a command, and asking beforehand what is legal and what it would do."""

from functools import partial
from typing import Annotated

from litestar.di import NamedDependency
from msgspec import Meta

from ransen.api.server.http.command_size import check_command_size
from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, Limit, PerRuleset, Query, route
from ransen.domain.kernel.base.values import Id, Version
from ransen.domain.kernel.views.legal import legal_actions, preview, seat_actions
from ransen.services.commands.deciding import sender_of
from ransen.services.feeds.messages import commit_message


class CommandQuery(Query):
    expected_version: (
        Annotated[Version, Meta(description="Refuse if anything but free rolls came after it.")] | None
    ) = None


class ActionsQuery(Query):
    actor: Annotated[Id, Meta(description="Without it, all that the seat commands.")] | None = None


@route(
    "POST",
    "/v1/fights/{fight}/commands",
    Access.SEAT_CONFIRMED_BY_WRITE,
    body=PerRuleset.COMMAND,
    answer=PerRuleset.RECEIPT,
    idempotent=True,
    limit=Limit.FIGHT,
    hot=True,
    query=CommandQuery,
)
async def send_command(request: ApiRequest) -> bytes:
    """Decide one command. The answer is its commit, which is durable by then."""
    seat, fight_id = request.seat, request.path_params["fight"]
    expected = request.parse_query(CommandQuery).expected_version if request.scope["query_string"] else None
    body = await request.body()
    check_command_size(request, body)
    commit = await request.services.commands.submit(fight_id, seat, body, request.idempotency_key(), expected)
    return commit_message(commit, seat.is_gm)


@route("GET", "/v1/fights/{fight}/actions", Access.SEAT, answer=PerRuleset.ACTIONS)
async def list_actions(request: ApiRequest, params: NamedDependency[ActionsQuery]) -> object:
    """What a combatant, or the whole seat, may do now: each command, with its targets or reachable cells."""
    head = await request.fight()
    context = request.services.decider.bare_context(request.seat)
    if params.actor is None:
        work = partial(seat_actions, head.ruleset, head.state, context)
    else:
        work = partial(legal_actions, head.ruleset, head.state, params.actor, context)
    return await request.services.fights.compute(head, work, costly=True)


@route(
    "POST",
    "/v1/fights/{fight}/preview",
    Access.SEAT,
    body=PerRuleset.COMMAND,
    answer=PerRuleset.PREVIEW,
    limit=Limit.FIGHT,
)
async def preview_command(request: ApiRequest) -> object:
    """What a command would do, with the exact odds. Nothing is rolled or stored."""
    body = await request.body()
    check_command_size(request, body)
    head = await request.fight()
    command = await request.services.commands.decode(head, body)
    context = await request.services.decider.context(head, command, sender_of(request.seat))
    return await request.services.fights.compute(
        head, lambda: preview(head.ruleset, head.state, command, context), costly=True
    )
