"""A table with sample fights, made once: for each ruleset, one to play and one to replay."""

import hmac
from collections.abc import Mapping

import msgspec
from msgspec import Struct

from ransen.domain.kernel.base.values import FightStatus, Side
from ransen.domain.kernel.engine.context import TableFacts
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.mechanics.lifecycle import EndFight
from ransen.domain.kernel.mechanics.seating import AssignSeat
from ransen.domain.kernel.rulings.seeds import CloseFight
from ransen.domain.table.seats import Seat, SeatRole
from ransen.domain.table.table import PlaySession, Table
from ransen.domain.tactics.group_orders import GroupOrder
from ransen.services.assembly import Services
from ransen.services.base.ids import TOKEN_PREFIX, hash_token
from ransen.services.simulation.requests import CommandJson, Lever
from ransen.services.simulation.studies.adjusting import Adjuster

TABLE_ID = "demo"

# Until the table is whole, its seats have hashes that no token has.
GM = Seat("demo-gm", TABLE_ID, "GM", SeatRole.GM, b"unissued gm")
PLAYER = Seat("demo-player", TABLE_ID, "Player", SeatRole.PLAYER, b"unissued player")


class DemoLink(Struct, frozen=True):
    label: str
    url: str


async def seed_demo(services: Services, base_url: str) -> list[DemoLink]:
    """Make what is missing of the demo table, and give links into it. A revoked token has none."""
    seats = await _seats(services)
    if seats.get(GM.id) == GM:
        await _fill(services)
        seats = await _seats(services)
    links = []
    for ruleset in services.rulesets.values():
        for seat, kind in ((GM, "live"), (PLAYER, "live"), (GM, "finished")):
            fight = await services.ports.fights.created_with(GM.id, _key(ruleset, kind))
            token = await _token(services, seat)
            if fight and seat.id in seats and seats[seat.id].token_hash == hash_token(token):
                label = f"{ruleset.name}, {kind}, as {seat.name}"
                links.append(DemoLink(label, f"{base_url}/#token={token}&fight={fight.fight_id}"))
    return links


async def _seats(services: Services) -> Mapping[str, Seat]:
    store = services.ports.tables
    if await store.table(TABLE_ID) is None:
        await store.create(Table(TABLE_ID, "Demo", PlaySession(TABLE_ID, "", services.ports.clock())), GM)
    return {seat.id: seat for seat in await store.seats(TABLE_ID)}


async def _fill(services: Services) -> None:
    """Each step has a key or looks first, so a start that was cut short is taken up where it stopped."""
    if PLAYER.id not in await _seats(services):
        await services.ports.tables.add_seat(PLAYER)
    for ruleset in services.rulesets.values():
        finished = await _open(services, ruleset, "finished")
        await _reinforce(services, finished)
        await _play_out(services, finished)
        await _hand_over(services, await _open(services, ruleset, "live"))
    for seat in (PLAYER, GM):
        await services.ports.tables.set_token(TABLE_ID, seat.id, hash_token(await _token(services, seat)))


async def _open(services: Services, ruleset: Ruleset, kind: str) -> str:
    created = await services.creation.create(GM, ruleset.demo.creation, _key(ruleset, kind))
    for place, command in enumerate(ruleset.demo.opening):
        await services.commands.submit(created.id, GM, command, f"opening {place}")
    return created.id


async def _hand_over(services: Services, fight_id: str) -> None:
    loaded = await services.fights.current(fight_id, TABLE_ID)
    for combatant in loaded.state.play.combatants.values():
        if combatant.sheet.pc and not combatant.hidden and combatant.id not in loaded.state.record.seats:
            await _send(services, fight_id, AssignSeat(combatant.id, PLAYER.id))


async def _reinforce(services: Services, fight_id: str) -> None:
    """Twice the enemies make it a close fight, whose replay has turning points."""
    loaded = await services.fights.current(fight_id, TABLE_ID)
    everyone = loaded.state.play.combatants.values()
    hostiles = [each.id for each in everyone if each.side is Side.HOSTILE and each.standing]
    if hostiles and loaded.version == 1 + len(loaded.ruleset.demo.opening):
        adjuster = Adjuster(loaded.state, TableFacts(loaded.state.play.content), Lever.COUNT, hostiles)
        if joins := adjuster.changes(min(2 * len(hostiles), adjuster.span.searched[-1])):
            await _send(services, fight_id, {"type": "Batch", "commands": joins})


async def _play_out(services: Services, fight_id: str) -> None:
    loaded = await services.fights.current(fight_id, TABLE_ID)
    if loaded.state.status is FightStatus.RUNNING:
        everyone = GroupOrder(actors=tuple(loaded.state.play.combatants))
        await services.orders.give(loaded, GM, everyone, None, None)
        loaded = await services.fights.current(fight_id, TABLE_ID)
    if loaded.state.status is FightStatus.RUNNING:
        await _send(services, fight_id, EndFight(reason="Both sides withdraw."))
    if loaded.state.status is not FightStatus.CLOSED:
        await _send(services, fight_id, CloseFight())


async def _send(services: Services, fight_id: str, command: Struct | CommandJson) -> None:
    await services.commands.submit(fight_id, GM, msgspec.json.encode(command))


async def _token(services: Services, seat: Seat) -> str:
    """Only hashes of tokens are stored. These come from a stored secret, so each start has the same links."""
    ruleset = next(iter(services.rulesets.values()))
    first = await services.ports.fights.created_with(GM.id, _key(ruleset, "live"))
    assert first is not None
    fight, _ = await services.fights.find(first.fight_id, TABLE_ID)
    return TOKEN_PREFIX + hmac.digest(fight.master_key, b"token:" + seat.id.encode(), "sha256").hex()[:40]


def _key(ruleset: Ruleset, kind: str) -> str:
    return f"demo {ruleset.id} {kind}"
