"""Three nodes of the real services, with racing clients, in a world that a seed decides.

`python -m tests.faults.simulation.run FIRST [LAST]` runs those seeds, and stops at the first that fails.
"""

import asyncio
import sys
from collections import Counter
from contextlib import aclosing, suppress
from dataclasses import dataclass
from unittest.mock import patch

import msgspec
from structlog.testing import capture_logs

from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.rulesets import RULESETS
from ransen.domain.table.seats import Seat, SeatRole
from ransen.domain.table.table import PlaySession, Table
from ransen.domain.tactics.by_offers import next_command
from ransen.domain.tactics.group_orders import GroupOrder
from ransen.infra.settings import Settings
from ransen.services.assembly import Ports, Services
from ransen.services.base.errors import Unavailable, VersionConflict
from tests.faults.checker import Ledger, Stored, violations
from tests.faults.clients import batch
from tests.faults.simulation.stores import MemoryUsage
from tests.faults.simulation.world import EPOCH, Link, LossyBus, NoThreads, SkippingLoop, World, unavailable

NODES = 3
FIGHTS = 4
CLIENTS_PER_FIGHT = 3
COMMANDS_PER_CLIENT = 20
# Longer than any chore waits.
SETTLING_S = 15
GM = Seat("gm", "table", "GM", SeatRole.GM, b"token")


class Node:
    """Its cache is too small for the fights, so states are dropped and loaded again all the time."""

    def __init__(self, world):
        self.links = [Link(world, store) for store in (world.tables, world.fights, world.projections)]
        ports = Ports(
            *self.links, MemoryUsage(), LossyBus(world), world.clock, world.chance.randbytes, NoThreads()
        )
        self.services = Services(ports, Settings(cached_fights=FIGHTS - 1))
        self.tasks = [asyncio.ensure_future(task()) for task in self.services.tasks]

    async def run(self, work):
        """What `work(services)` gives, unless the node crashes first."""
        task = asyncio.create_task(work(self.services))
        self.tasks.append(task)
        await asyncio.wait([task])
        if task.cancelled():
            raise unavailable("the node crashed")
        return task.result()

    def crash(self):
        for link in self.links:
            link.cut = True
        for task in self.tasks:
            task.cancel()


@dataclass
class Result:
    violations: Counter
    faults: Counter
    logs: list
    accepted: Counter


class Simulation:
    def __init__(self, world):
        self.world, self.chance = world, world.chance
        self.ledger = Ledger()
        self.accepted = Counter()
        self.followers = []
        self.nodes = [Node(world) for _ in range(NODES)]

    async def run(self):
        await self.world.tables.create(Table(GM.table, "", PlaySession("session", "", EPOCH)), GM)
        self.world.calm = False
        crashes = asyncio.create_task(self.crash_nodes())
        rulesets = list(RULESETS.values())
        await asyncio.gather(*(self.fight(rulesets[n % len(rulesets)], n) for n in range(FIGHTS)))
        crashes.cancel()
        # Whatever the last commands left to be done dies with their nodes.
        for place in range(NODES):
            self.replace_node(place)
        self.world.calm = True
        await self.settle()
        return await self.judge()

    async def settle(self):
        """Wait until even the deadlines of prompts have stopped making commits."""
        before = None
        while before != (before := dict(self.world.fights.changed_at_s)):
            await asyncio.sleep(SETTLING_S)

    async def crash_nodes(self):
        while True:
            await asyncio.sleep(self.chance.uniform(0, 2))
            self.replace_node(self.chance.randrange(NODES))

    def replace_node(self, place):
        self.world.faults["crash"] += 1
        self.nodes[place].crash()
        self.nodes[place] = Node(self.world)

    async def ask(self, work):
        """Try one node after another until an answer gets through."""
        while True:
            with suppress(Unavailable):
                answer = await self.chance.choice(self.nodes).run(work)
                if not self.world.strikes("reply lost", 0.05):
                    return answer
            await asyncio.sleep(self.world.delay_s())

    async def fight(self, ruleset, number):
        setup = msgspec.json.decode(ruleset.demo.creation)
        setup["options"] = setup.get("options", {}) | {"prompt_deadline_s": 1}
        body = msgspec.json.encode(setup)
        id = (await self.ask(lambda services: services.creation.create(GM, body, f"fight {number}"))).id
        self.ledger.created.add(id)
        self.followers += [asyncio.create_task(self.follow(id)) for _ in range(2)]
        for place, command in enumerate(ruleset.demo.opening):
            await self.send(id, msgspec.json.decode(command), f"opening {place}", place + 1)
        await asyncio.gather(*(self.play(id, client) for client in range(CLIENTS_PER_FIGHT)))

    async def play(self, id, client):
        for turn in range(COMMANDS_PER_CLIENT):
            acknowledged = self.ledger.heads[id]
            loaded = await self.ask(lambda services: services.fights.current(id, GM.table))
            self.ledger.stale_reads += loaded.version < acknowledged
            if self.chance.random() < 0.15:
                await self.type_or_order(id, loaded.state.play.actors[:1], f"{client} {turn}")
                continue
            command = next_command(loaded.ruleset, loaded.state, self.chance, whim=0.2)
            if command is None or self.chance.random() < 0.2:
                command = {"type": "RollDice", "formula": "2D6"}
            elif self.chance.random() < 0.03:
                command = {"type": "Rewind", "to_version": max(1, loaded.version - 3), "reason": "again"}
            elif self.chance.random() < 0.05:
                command = batch(list(loaded.state.play.combatants)[:2], self.chance)
            expected = self.chance.choice([loaded.version, None])
            copies = 1 + self.world.strikes("command doubled", 0.1)
            sending = (msgspec.to_builtins(command), f"{client} {turn}", expected)
            await asyncio.gather(*(self.send(id, *sending) for _ in range(copies)))

    async def send(self, id, command, mark, expected):
        body = msgspec.json.encode(command | {"entropy": mark})
        try:
            commit = await self.ask(lambda services: services.commands.submit(id, GM, body, mark, expected))
            self.ledger.acknowledge(id, mark, commit.version, commit.hash.hex())
        except (Refusal, VersionConflict):
            # Without an expected version, a copy that is still on its way may rightly be taken later.
            if expected is not None:
                self.ledger.refusals.append((id, mark))

    async def type_or_order(self, id, actors, mark):
        """A typed line, or an order to autoplay. Their answers have no hash."""
        line = self.chance.choice(["2d6+3", *(f"{actor} end turn" for actor in actors)])

        async def typing(services):
            reply = await services.lines.say(id, GM, line, Language.EN, mark)
            return reply.committed and reply.version

        async def ordering(services):
            head = await services.fights.current(id, GM.table)
            played = await services.orders.give(head, GM, GroupOrder(actors=actors), mark, None)
            return played.commits and played.version

        work = self.chance.choice([typing, ordering]) if actors else typing
        with suppress(Refusal, VersionConflict):
            if version := await self.ask(work):
                self.ledger.unhashed_receipts.append((id, mark))
                self.ledger.heads[id] = max(self.ledger.heads[id], version)
                self.accepted[work.__name__] += 1

    async def follow(self, id):
        seen = self.ledger.new_feed(id)

        async def listen(services):
            _, head = await services.fights.find(id, GM.table)
            async with aclosing(services.feeds.follow(id, len(seen), head.version)) as batches:
                async for updates in batches:
                    seen.extend((update.commit.version, update.commit.hash.hex()) for update in updates)

        while True:
            await self.ask(listen)

    async def judge(self):
        world, stored = self.world, Stored()
        for id, log in world.fights.logs.items():
            for commit in log:
                stored.add(id, *msgspec.structs.astuple(commit))
        caught_up = world.projections.saved
        await Node(world).services.projector.rebuild()
        found = violations(self.ledger, stored, [caught_up], world.projections.saved)
        return Result(+found, +world.faults, list(stored.logs.values()), self.accepted)


def simulate(seed):
    async def run():
        world = World(seed)
        with patch("ransen.services.commands.creation.new_id", lambda: world.chance.randbytes(12).hex()):
            async with asyncio.timeout(3600):
                return await Simulation(world).run()

    with capture_logs() as logged, asyncio.Runner(loop_factory=SkippingLoop) as runner:
        result = runner.run(run())
    result.violations += Counter(record["event"] for record in logged if record["log_level"] == "error")
    return result


if __name__ == "__main__":
    for seed in range(int(sys.argv[1]), int(sys.argv[-1]) + 1):
        result = simulate(seed)
        commits, faults = sum(map(len, result.logs)), result.faults.total()
        print(f"seed {seed}: {commits} commits, {faults} faults, last hash {result.logs[-1][-1][1][:12]}")
        if result.violations:
            sys.exit(f"seed {seed} failed: {dict(result.violations)}")
