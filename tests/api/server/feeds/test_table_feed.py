"""Tickets, and the feed of a table's new fights."""

import json
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import asyncpg
import pytest
from httpx_sse import connect_sse
from msgspec.structs import replace

from ransen.domain.table.seats import Seat, SeatRole
from ransen.services.access.tickets import Tickets
from ransen.services.base.errors import Unauthorized
from tests.support.client import Table, ok
from tests.support.sample_fights import roll, sample_fight


@contextmanager
def events_of(server, path, headers=None, **params):
    with connect_sse(server.http, "GET", path, headers=dict(headers or {}), params=params) as source:
        assert source.response.status_code == 200, source.response.read()
        yield (event for event in source.iter_sse() if event.data)


def ticket_of(seat):
    return ok(seat.post("/v1/tickets"))["ticket"]


def test_a_ticket_opens_its_seats_streams_again_and_again_and_is_never_logged(server, table):
    fight, player = sample_fight(table), table.seat()
    roll(fight, secret=True)
    ticket = ticket_of(player)
    for _ in range(2):
        with events_of(server, f"{fight.path}/stream", ticket=ticket, after=1) as events:
            assert json.loads(next(events).data) == fight.commits(player)[1]
    assert ticket not in server.log + server.output


def test_a_ticket_does_nothing_else(server, table):
    fight, ticket = sample_fight(table), ticket_of(table.gm)
    as_query, as_token = {"params": {"ticket": ticket}}, {"headers": {"Authorization": f"Bearer {ticket}"}}
    for options in (as_query, as_token):
        assert server.http.get(fight.path, **options).status_code == 401
        assert server.http.post("/v1/tickets", **options).status_code == 401
        assert (
            server.http.post(f"{fight.path}/commands", json={"type": "CloseFight"}, **options).status_code
            == 401
        )
    assert server.http.get(f"{Table(server).path}/stream", **as_query).status_code == 404


def test_revoking_the_token_ends_a_tickets_stream_and_the_ticket(server, table):
    player = table.seat()
    ticket = ticket_of(player)
    with events_of(server, f"{table.path}/stream", ticket=ticket, after=0) as events:
        ok(table.gm.post(f"{table.path}/seats/{player.id}/token"))
        assert [(event.event, event.json()["status"]) for event in events] == [("end", 401)]
    assert server.http.get(f"{table.path}/stream", params={"ticket": ticket}).status_code == 401


async def test_a_ticket_expires_and_cannot_be_altered():
    player = Seat("player", "table", "", SeatRole.PLAYER, b"hash")
    now = [datetime(2030, 1, 1, tzinfo=UTC)]

    class Store:
        async def seats(self, table_id):
            return [replace(player, id="gm", role=SeatRole.GM, token_hash=b"other"), player]

    tickets = Tickets(Store(), lambda: now[0], lifetime_s=300)
    ticket = tickets.issue(player).ticket
    for forged in (
        ticket.replace("player", "gm"),
        ticket.replace(".1", ".9", 1),
        ticket[:-1],
        "",
        "é.\0.1.1",
    ):
        with pytest.raises(Unauthorized, match="unknown"):
            await tickets.redeem(forged)
    now[0] += timedelta(seconds=299)
    assert await tickets.redeem(ticket) == player
    now[0] += timedelta(seconds=1)
    with pytest.raises(Unauthorized, match="expired"):
        await tickets.redeem(ticket)


def test_the_tables_feed_tells_of_its_own_new_fights_and_resumes(server, table):
    sample_fight(table)
    headers = table.seat("spectator").headers
    with events_of(server, f"{table.path}/stream", headers) as events:
        opening = next(events)
        assert (opening.event, opening.id, opening.json()) == ("snapshot", "1", {"count": 1})
        sample_fight(Table(server))
        second = sample_fight(table, name="Second")
        event = next(events)
        assert (event.id, event.json()["id"], event.json()["name"]) == ("2", second.id, "Second")
    third = sample_fight(table)
    with events_of(server, f"{table.path}/stream", headers | {"Last-Event-ID": "2"}, after=0) as events:
        assert next(events).json()["id"] == third.id


async def test_a_fight_that_began_first_and_became_durable_last_is_not_skipped(server, table):
    """Nothing announces the slow one, so this also shows the feed mending a lost wake-up."""
    first = sample_fight(table)
    copy = """
        INSERT INTO fights (id, table_id, play_session, ruleset, name, origin, master_key, created_by,
                            first_version, version, hash, unprojected)
        SELECT 'slow' || id, table_id, play_session, ruleset, 'Slow', 'import', '', '', 1, 1, hash, false
        FROM fights WHERE id = $1
    """
    connection = await asyncpg.connect(server.database_url)
    with events_of(server, f"{table.path}/stream", table.gm.headers, after=1) as events:
        async with connection.transaction():
            await connection.execute(copy, first.id)
            sample_fight(table, name="Quick")
            assert next(events).json()["name"] == "Quick"
        assert next(events).json()["name"] == "Slow"
    await connection.execute("DELETE FROM tables WHERE id = $1", table.id)
    await connection.close()
