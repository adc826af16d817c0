"""A fight in words: its log, the explanation of a commit, and its transcript."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from functools import partial

from msgspec import Struct

from ransen.domain.explain import transcript
from ransen.domain.explain.explanation import Explanation, explain
from ransen.domain.explain.narration import LogEntry, narrate
from ransen.domain.explain.reading import read
from ransen.domain.explain.voice import Language, Voice
from ransen.domain.kernel.model.state import Fight
from ransen.services.audit.pacing import PAGE_COMMITS, Pace, pages
from ransen.services.audit.undone import Undone
from ransen.services.base.offload import offload_if_large
from ransen.services.base.ports import FightStore
from ransen.services.fights.fights import Fights, Loaded, require_version

LONG_COMMIT_BYTES = 2**16


class LogPage(Struct, frozen=True):
    entries: list[LogEntry]
    next: int | None


class Narrator:
    def __init__(self, store: FightStore, fights: Fights) -> None:
        self._store = store
        self._fights = fights

    async def explanation(self, head: Loaded, version: int, language: Language, for_gm: bool) -> Explanation:
        require_version(head, version)
        async with aclosing(self._fights.walk(await self._fights.at(head, version), version - 1)) as steps:
            commit, before, after = await anext(steps)
        half = commit.full if for_gm else commit.public
        return await offload_if_large(
            after, lambda: explain(head.ruleset, language, half, before, after, for_gm)
        )

    async def log(self, head: Loaded, after: int, limit: int, language: Language, for_gm: bool) -> LogPage:
        if after >= head.version:
            return LogPage([], None)
        last = await self._fights.at(head, min(after + limit, head.version))
        entries = [entry async for entry in self._entries(last, after, language, for_gm)]
        return LogPage(entries, last.version if last.version < head.version else None)

    async def transcript(self, head: Loaded, language: Language, for_gm: bool) -> AsyncGenerator[bytes, None]:
        voice, undone = Voice(head.ruleset, language), await self.undone(head)
        parts, last_round = [transcript.title(voice, head.state)], None
        async for entry in self._entries(head, 0, language, for_gm):
            if entry.round != last_round and entry.lines:
                last_round = entry.round
                parts.append(transcript.round_heading(voice, entry.round))
            parts.append(transcript.item(voice, entry, entry.version in undone))
            if len(parts) >= PAGE_COMMITS:
                yield "".join(parts).encode()
                parts.clear()
        yield "".join(parts).encode()

    async def undone(self, head: Loaded) -> Undone:
        undone = Undone()
        async for page in pages(self._store, head.fight.id, head.version):
            for commit in page:
                undone.note(commit.public)
        return undone

    async def _entries(
        self, last: Loaded, after: int, language: Language, for_gm: bool
    ) -> AsyncGenerator[LogEntry, None]:
        pace = Pace()
        async for commit, before, state in self._fights.walk(last, after):
            voice = Voice(last.ruleset, language, (state, before), for_gm)
            half = commit.full if for_gm else commit.public
            entry = partial(_entry, voice, half, state)
            yield await offload_if_large(state, entry) if len(half) > LONG_COMMIT_BYTES else entry()
            await pace.give_way()


def _entry(voice: Voice, half: bytes, state: Fight) -> LogEntry:
    return narrate(voice, read(half), state)
