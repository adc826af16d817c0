"""The fault run: real play on two nodes, while they, Postgres and Redis are killed, frozen and restarted.

`python -m tests.faults.run --help` has the options.
"""

import asyncio
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from random import Random

import aiohttp
import click

from ransen.infra.logs import configure_logs
from tests.faults.checker import Stored, violations
from tests.faults.clients import Clients
from tests.faults.cluster import Cluster
from tests.faults.safeguards import REMOVALS
from tests.support.backends import sql
from tests.support.client import Table, ok
from tests.support.server import ransen, wait_until

ROOT = Path(__file__).parents[2]
FIGHTS_AT_ONCE = 12


def fault_run(cluster, commands, faults, seed, longest_freeze_s, report=lambda line: None):
    """Play until that many commands are accepted and faults are over. Gives counts and violations."""
    table = Table(cluster.nodes[0])
    ledger, counts = asyncio.run(_play(cluster, table, commands, faults, seed, longest_freeze_s, report))
    stored = _stored(cluster.database_url)
    counts.update(
        fights=len(stored.logs), commits=sum(map(len, stored.logs.values())), feeds=len(ledger.feeds)
    )
    return counts, violations(ledger, stored, *_projections(cluster, table, stored.logs))


async def _play(cluster, table, commands, faults, seed, longest_freeze_s, report):
    setups = [ruleset["example"] for ruleset in ok(table.gm.get("/v1/rulesets"))["rulesets"]]
    chance = Random(seed)
    kinds = list(cluster.faults(chance, longest_freeze_s).items())
    connector = aiohttp.TCPConnector(limit=0)
    async with aiohttp.ClientSession(connector=connector) as http, asyncio.TaskGroup() as tasks:
        clients = Clients(http, [node.url for node in cluster.nodes], table, Random(seed))
        counts = clients.counts
        for number in range(FIGHTS_AT_ONCE):
            tasks.create_task(clients.run_fights(setups[number % len(setups)]))
        for number in range(faults + 1):
            # The faults are spread over the commands, and each meets a cluster that is at work.
            due = max(commands * (number + 1) // (faults + 1), counts["accepted"] + FIGHTS_AT_ONCE)
            while counts["accepted"] < due:
                await asyncio.sleep(0.02)
            if number < faults:
                if number % len(kinds) == 0:
                    chance.shuffle(kinds)
                name, fault = kinds[number % len(kinds)]
                report(f"{counts['accepted']:>7,} accepted; fault {number + 1}: {name}")
                await asyncio.to_thread(fault)
                await asyncio.to_thread(cluster.wait_until_whole)
                counts.update([name, "faults"])
        clients.stopping = True
    return clients.ledger, counts


def _stored(url):
    stored = Stored()
    query = """
        SELECT fight_id, version, hash, full_bytes, public_bytes FROM commits
        WHERE fight_id = ANY($1) ORDER BY fight_id, version
    """
    ids = [id for (id,) in sql(url, "SELECT id FROM fights")]
    for start in range(0, len(ids), 50):
        for row in sql(url, query, ids[start : start + 50]):
            stored.add(*row)
    return stored


def _projections(cluster, table, fight_ids):
    """What caught up by itself and what each node serves; and the same after a rebuild."""
    url = cluster.database_url

    def rows():
        return {
            (name, row["fight_id"], row["version"]): tuple(row)
            for name in ("fight_projections", "rulings")
            for row in sql(url, f"SELECT * FROM {name}")
        }

    def served(node):
        seat = table.gm.on(node)
        parts = ("", "/grid", "/initiative")
        return {(id, part): ok(seat.get(f"/v1/fights/{id}{part}")) for id in fight_ids for part in parts}

    with suppress(AssertionError):
        wait_until(lambda: not sql(url, "SELECT 1 FROM fights WHERE unprojected LIMIT 1"))
    caught_up = rows()
    found = [caught_up | served(node) for node in cluster.nodes]
    assert ransen("rebuild", database_url=url).returncode == 0
    cluster.nodes[0].restart()  # so that it serves from the log, and not from memory
    return found, rows() | served(cluster.nodes[0])


def without(safeguard):
    """The `program` of a node that lacks a safeguard."""
    return ("env", f"PYTHONPATH={ROOT}", sys.executable, "-m", "tests.faults.safeguards", safeguard)


@click.command(context_settings={"show_default": True})
@click.option("--commands", default=100_000, help="Accepted commands, at least.")
@click.option("--faults", default=108)
@click.option("--seed", default=1, help="Decides the order of the faults.")
@click.option("--without", "safeguard", type=click.Choice(REMOVALS), help="A safeguard to remove.")
def main(commands, faults, seed, safeguard):
    """Exit 0 only if no promise was broken."""
    configure_logs("error")
    began = time.monotonic()
    options = {"program": without(safeguard)} if safeguard else {}
    with tempfile.TemporaryDirectory() as folder, Cluster(Path(folder), **options) as cluster:
        # Some freezes outlast the clients' patience and the nodes' own.
        counts, found = fault_run(cluster, commands, faults, seed, longest_freeze_s=7, report=click.echo)
        errors = [line for node in cluster.nodes for line in node.log.splitlines() if '"error"' in line]
    for name, number in [*sorted(counts.items()), *found.items()]:
        click.echo(f"{number:>9,}  {name.replace('_', ' ')}")
    click.echo("\n".join([f"{time.monotonic() - began:9.0f}  seconds", *errors[:10]]))
    sys.exit(bool(+found))


if __name__ == "__main__":
    main()
