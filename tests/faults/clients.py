"""Clients that play real fights over HTTP, race each other, retry through any node, and note all they see."""

import asyncio
import json
from collections import Counter
from contextlib import suppress
from itertools import count

import aiohttp

from tests.faults.checker import Ledger
from tests.support.fights import ROLL

COMMITS_PER_FIGHT = 400
PATIENCE = aiohttp.ClientTimeout(total=3)
LOST = (aiohttp.ClientError, TimeoutError)
# A feed may be late by a freeze and by the nodes' slow check. One that is later than this has stalled.
FEED_DEADLINE_S = 60


def batch(combatants, chance):
    edits = [{"type": "SetHp", "combatant": each, "hp": chance.randint(3, 12)} for each in combatants]
    return {"type": "Batch", "commands": [each | {"reason": "A ruling."} for each in edits]}


class Clients:
    def __init__(self, http, urls, table, chance):
        self.http, self.urls, self.table, self.chance = http, urls, table, chance
        self.spectator = table.seat("spectator")
        self.ledger = Ledger()
        self.counts = Counter()
        self.marks = (f"mark {number}" for number in count())
        self.stopping = False

    async def ask(self, method, path, body=None, key=None, **params):
        """The first answer that is not "try again", from whichever node gives one."""
        headers = self.table.gm.headers | ({"Idempotency-Key": key} if key else {})
        options = {"json": body, "headers": headers, "params": params, "timeout": PATIENCE}
        while True:
            with suppress(*LOST):
                async with self.http.request(
                    method, self.chance.choice(self.urls) + path, **options
                ) as answer:
                    self.ledger.server_errors += answer.status == 500
                    if answer.status < 500 and answer.status != 429:
                        return answer.status, json.loads(await answer.read())
            self.counts["retries"] += 1
            await asyncio.sleep(0.05)

    async def run_fights(self, setup):
        """One fight after another, each followed by its GM and by a spectator."""
        while not self.stopping:
            status, created = await self.ask("POST", f"{self.table.path}/fights", setup, next(self.marks))
            assert status == 201, created
            id = created["id"]
            self.ledger.created.add(id)
            feeds = {seat: self.ledger.new_feed(id) for seat in (self.table.gm, self.spectator)}
            followers = [asyncio.create_task(self.follow(id, *feed)) for feed in feeds.items()]
            await self.send(id, {"type": "StartFight"})
            await self.play(id)
            await self.send(id, {"type": "EndFight", "reason": "Time is up."})
            await self.send(id, {"type": "CloseFight"})
            await self.wait_for_feeds(id, feeds.values())
            for follower in followers:
                follower.cancel()

    async def play(self, id):
        """A move may have a rival for the same version. Rolls, which expect none, race with both."""
        while not self.stopping and (acknowledged := self.ledger.heads[id]) < COMMITS_PER_FIGHT:
            _, view = await self.ask("GET", f"/v1/fights/{id}")
            self.ledger.stale_reads += view["version"] < acknowledged
            actors = [view["prompt"]["combatant"]] if view["prompt"] else view["turn"]["actors"]
            if not actors:
                return
            _, legal = await self.ask("GET", f"/v1/fights/{id}/actions", actor=self.chance.choice(actors))
            moves = [
                self.choose(legal["actions"])
                for _ in range(self.chance.choice([1, 1, 2]))
                if legal["actions"]
            ]
            others = [ROLL] * self.chance.randint(0, 3)
            if self.chance.random() < 0.03:
                others.append({"type": "Rewind", "to_version": max(2, acknowledged - 2), "reason": "Again."})
            if self.chance.random() < 0.05:
                others.append(batch(actors, self.chance))
            indirect = [("text", {"text": "2d6"})] * (self.chance.random() < 0.2)
            indirect += [("autoplay", {"actors": actors[:1]})] * (self.chance.random() < 0.05)
            await asyncio.gather(
                *(self.send_to(id, route, body) for route, body in indirect),
                *(self.send(id, move, expected_version=legal["version"]) for move in moves),
                *(self.send(id, command) for command in others),
            )

    def choose(self, offers):
        attacks = [offer for offer in offers if offer["command"]["type"] in ("DeclareAttack", "UseAbility")]
        offer = self.chance.choice(attacks or offers)
        choices = [*offer["targets"], *offer["cells"]]
        if offer["choose"] in (None, "targets") or not choices:
            return offer["command"]
        return offer["command"] | {offer["choose"]: self.chance.choice(choices)}

    async def send(self, id, command, **guard):
        """Now and then two copies set out at once, as from a client that is too quick to retry."""
        mark = next(self.marks)
        copies = 2 if self.chance.random() < 0.05 else 1
        request = ("POST", f"/v1/fights/{id}/commands", command | {"entropy": mark}, mark)
        answers = await asyncio.gather(*(self.ask(*request, **guard) for _ in range(copies)))
        for status, answer in answers:
            if status == 200:
                self.ledger.acknowledge(id, mark, answer["version"], answer["hash"])
            elif guard:  # Without it, a copy that is still on its way may rightly be taken later.
                self.ledger.refusals.append((id, mark))
        accepted = any(status == 200 for status, _ in answers)
        self.counts["accepted" if accepted else "refused"] += 1
        self.counts["accepted moves"] += accepted and bool(guard)

    async def send_to(self, id, route, body):
        """A typed line, or an order to autoplay."""
        mark = next(self.marks)
        status, answer = await self.ask("POST", f"/v1/fights/{id}/{route}", body, mark)
        if status == 200 and (answer.get("committed") or answer.get("commits")):
            self.ledger.unhashed_receipts.append((id, mark))
            self.ledger.heads[id] = max(self.ledger.heads[id], answer["version"])
            self.counts[f"accepted by /{route}"] += 1

    async def follow(self, id, seat, seen):
        while True:
            url = f"{self.chance.choice(self.urls)}/v1/fights/{id}/stream"
            headers = seat.headers | {"Last-Event-ID": str(seen[-1][0] if seen else 0)}
            with suppress(*LOST):
                async with self.http.get(url, headers=headers, read_bufsize=2**20) as stream:
                    async for line in stream.content:
                        if line.startswith(b"data:") and line.endswith(b"\n"):
                            message = json.loads(line[5:])
                            if "hash" in message:
                                seen.append((message["version"], message["hash"]))
            self.counts["reconnects"] += 1
            await asyncio.sleep(0.05)

    async def wait_for_feeds(self, id, feeds):
        """One that stalls is left as it is, for the checker to find."""
        with suppress(TimeoutError):
            async with asyncio.timeout(FEED_DEADLINE_S):
                while any(not seen or seen[-1][0] < self.ledger.heads[id] for seen in feeds):
                    await asyncio.sleep(0.05)
