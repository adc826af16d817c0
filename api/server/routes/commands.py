"""Sending a command, and asking beforehand what is legal and what it would do."""

from typing import Annotated

from msgspec import Meta

from ransen.api.server.http.call import Call
from ransen.api.server.http.route import Access, PerRuleset, Query, route
from ransen.domain.kernel.base.values import Id, Version
from ransen.domain.kernel.views.legal import legal_actions, preview
from ransen.services.base.offload import offload_if_large
from ransen.services.commands.commands import decode_command
from ransen.services.commands.deciding import sender_of
from ransen.services.feeds.messages import commit_message


class CommandQuery(Query):
    expected_version: (
        Annotated[Version, Meta(description="Refuse unless the fight is at this version.")] | None
    ) = None


class ActionsQuery(Query):
    actor: Id


@route(
    "POST",
    "/v1/fights/{fight}/commands",
    Access.SEAT_CONFIRMED_BY_WRITE,
    query=CommandQuery,
    body=PerRuleset.COMMAND,
    answer=PerRuleset.RECEIPT,
    idempotent=True,
)
async def send_command(call: Call) -> bytes:
    """Decide one command. The answer is its commit, which is durable by then."""
    body = await call.body(call.settings.max_command_bytes)
    expected_version = call.query(CommandQuery).expected_version if call.parameters else None
    commit = await call.services.commands.submit(
        call.path["fight"], call.seat, body, call.idempotency_key(), expected_version
    )
    return commit_message(commit, call.seat.is_gm)


@route("GET", "/v1/fights/{fight}/actions", Access.SEAT, query=ActionsQuery, answer=PerRuleset.ACTIONS)
async def list_actions(call: Call) -> object:
    """What a combatant may do now: each command, with its targets or reachable cells."""
    actor = call.query(ActionsQuery).actor
    head = await call.fight()
    context = call.services.decider.bare_context(call.seat)
    return await offload_if_large(head.state, lambda: legal_actions(head.ruleset, head.state, actor, context))


@route("POST", "/v1/fights/{fight}/preview", Access.SEAT, body=PerRuleset.COMMAND, answer=PerRuleset.PREVIEW)
async def preview_command(call: Call) -> object:
    """What a command would do, with the exact odds. Nothing is rolled or stored."""
    body = await call.body(call.settings.max_command_bytes)
    head = await call.fight()
    command = decode_command(head, body)
    context = await call.services.decider.context(head, command, sender_of(call.seat))
    return await offload_if_large(head.state, lambda: preview(head.ruleset, head.state, command, context))
