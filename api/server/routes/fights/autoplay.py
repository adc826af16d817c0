"""Combatants that play themselves: a suggested turn, the plan of an order, and playing it."""

from typing import Annotated

from litestar.di import NamedDependency
from msgspec import Meta

from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, Query, route
from ransen.domain.kernel.base.values import Id, Version
from ransen.domain.tactics.group_orders import GroupOrder
from ransen.domain.tactics.suggesting import Plan, Suggestion, plan, suggest
from ransen.services.autoplay.choosing import Autoplayed


class SuggestionQuery(Query):
    actor: Id


class OrderQuery(Query):
    expected_version: (
        Annotated[Version, Meta(description="Refuse unless the fight is at this version.")] | None
    ) = None


@route("GET", "/v1/fights/{fight}/suggestion", Access.SEAT, answer=Suggestion)
async def suggest_turn(request: ApiRequest, params: NamedDependency[SuggestionQuery]) -> Suggestion:
    """The commands of a good turn, and why. Nothing is rolled or stored. `why` follows `Accept-Language`."""
    head, language = await request.fight(), request.language
    context = request.services.decider.bare_context(request.seat)
    return await request.services.fights.compute(
        head, lambda: suggest(head.ruleset, head.state, params.actor, context, language), costly=True
    )


@route("POST", "/v1/fights/{fight}/autoplay/plan", Access.GM, body=GroupOrder, answer=Plan)
async def plan_order(request: ApiRequest) -> Plan:
    """What the same order to `/autoplay` would set out to do. Nothing is rolled or stored."""
    order = await request.parse_body(GroupOrder)
    head, language = await request.fight(), request.language
    return await request.services.fights.compute(
        head, lambda: plan(head.ruleset, head.state, order, language), costly=True
    )


@route("POST", "/v1/fights/{fight}/autoplay", Access.GM, body=GroupOrder, answer=Autoplayed, idempotent=True)
async def play_order(request: ApiRequest, params: NamedDependency[OrderQuery]) -> Autoplayed:
    """Play their turns as ordinary commits, until it is someone else's turn or a person is asked."""
    order = await request.parse_body(GroupOrder)
    head, key = await request.fight(), request.idempotency_key()
    return await request.services.orders.give(head, request.seat, order, key, params.expected_version)
