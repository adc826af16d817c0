"""The stores in memory. No call yields to another task, so each is one transaction."""

import asyncio
from collections import defaultdict

from ransen.services.base.records import FirstUse, Head


def now_s():
    return asyncio.get_running_loop().time()


class MemoryTables:
    def __init__(self):
        self.by_id = {}
        self.by_token = {}
        self.memories = defaultdict(dict)

    async def create(self, table, gm):
        self.by_id[table.id] = table
        self.by_token[gm.token_hash] = gm

    async def table(self, table_id):
        return self.by_id.get(table_id)

    async def seats(self, table_id):
        return [seat for seat in self.by_token.values() if seat.table == table_id]

    async def seats_by_token(self, token_hashes):
        return [seat for token_hash, seat in self.by_token.items() if token_hash in token_hashes]

    async def memory(self, play_session):
        return dict(self.memories[play_session])

    async def content(self, table_id, ruleset, known_revision):
        return None


class MemoryFights:
    def __init__(self, tables):
        self._tables = tables
        self._keys = {}
        self._deadlines = {}
        self.records = {}
        self.logs = {}
        self.changed_at_s = {}

    async def create(self, fight, seat, request, pages):
        if request and (None, seat.id, request.key) in self._keys:
            return False
        self.records[fight.id], self.logs[fight.id] = fight, []
        async for page in pages:
            self._extend(fight, page.commits, page.deadline, page.lessons)
        if request:
            self._keys[None, seat.id, request.key] = FirstUse(
                request.digest, fight.id, self.logs[fight.id][-1]
            )
        return True

    async def append(self, append):
        fight, request = append.fight, append.request
        key = (fight.id, append.seat_id, request and request.key)
        revoked = append.token_hash and append.token_hash not in self._tables.by_token
        if revoked or key in self._keys or self.logs[fight.id][-1].hash != append.previous_hash:
            return False
        self._extend(fight, [append.commit], append.deadline, append.lessons)
        if request:
            self._keys[key] = FirstUse(request.digest, fight.id, append.commit)
        return True

    def _extend(self, fight, commits, deadline, lessons):
        self.logs[fight.id] += commits
        self._deadlines[fight.id] = deadline
        self.changed_at_s[fight.id] = now_s()
        for lesson in lessons:
            self._tables.memories[fight.play_session].setdefault(lesson.topic, lesson.level)

    async def created_with(self, seat_id, key):
        return self._keys.get((None, seat_id, key))

    async def appended_with(self, fight_id, seat_id, key):
        return self._keys.get((fight_id, seat_id, key))

    async def find(self, fight_id):
        return (self.records[fight_id], self._head(fight_id)) if fight_id in self.records else None

    async def heads(self, fight_ids):
        return {fight_id: self._head(fight_id) for fight_id in self.records if fight_id in fight_ids}

    def _head(self, fight_id):
        last = self.logs[fight_id][-1]
        return Head(last.version, last.hash)

    async def commits(self, fight_id, after, limit, max_bytes=None):
        return self.logs[fight_id][after : after + limit]

    async def fulls(self, fight_id, after, limit, max_bytes=None):
        commits = await self.commits(fight_id, after, limit)
        return [commit.full for commit in commits], [commit.hash for commit in commits]

    async def newer(self, fight_id, known):
        fulls, hashes = await self.fulls(fight_id, known.version - 1, 4)
        return (fulls[1:], hashes[1:]) if hashes[:1] == [known.hash] else ([], [])

    async def overdue(self, now, limit):
        return [id for id, deadline in self._deadlines.items() if deadline and deadline <= now][:limit]


class MemoryProjections:
    def __init__(self, fights):
        self._fights = fights
        self.saved = {}

    async def save(self, projections):
        for projected in projections:
            if projected.version > self._checkpoint(projected.fight_id):
                self.saved[projected.fight_id] = projected

    def _checkpoint(self, fight_id):
        return self.saved[fight_id].version if fight_id in self.saved else 0

    async def behind(self, quiet_s, after, limit):
        fights = self._fights
        return [
            id
            for id in sorted(fights.logs)
            if id > after
            and self._checkpoint(id) < len(fights.logs[id])
            and fights.changed_at_s[id] <= now_s() - quiet_s
        ][:limit]

    async def fight_ids(self, after, limit):
        return [id for id in sorted(self._fights.logs) if id > after][:limit]

    async def clear(self, rulesets):
        self.saved = {}


class MemoryUsage:
    """The simulation's clients call the services directly, so no rate or stream is ever counted."""
