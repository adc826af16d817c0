"""A fight in words: its log, the explanation of a commit, and its transcript."""

from collections.abc import AsyncGenerator, Callable, Iterable, Iterator
from contextlib import aclosing
from functools import partial
from sys import getsizeof
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.chat.telling import LONG_COMMIT_BYTES
from ransen.domain.explain import transcript
from ransen.domain.explain.explanation import Explanation, explain
from ransen.domain.explain.narration import LogEntry, fate_of, lines_of, narrate
from ransen.domain.explain.plain_text import chat_line
from ransen.domain.explain.reading import Fields, Reading, read
from ransen.domain.explain.usual_reasons import reason_in
from ransen.domain.explain.voice import Language, Voice
from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.engine.ruling import RulingMade
from ransen.domain.kernel.model.revisions import Standing
from ransen.domain.kernel.model.state import Fight
from ransen.domain.kernel.revising.actions import Replayed
from ransen.domain.kernel.rulings.disputes import DisputeSettled
from ransen.services.audit.resuming import Resumable
from ransen.services.base.pages import PAGE_COMMITS
from ransen.services.base.ports import FightStore
from ransen.services.base.records import Origin
from ransen.services.fights.fights import Fights, Loaded, Transition

_IN_FORK = Words("(fork)", "（分岐）")
_ANNOUNCEMENTS = (RulingMade.tag(), DisputeSettled.tag())

T = TypeVar("T")
# Puts a commit into words. It is given the fight after that commit.
Teller = Callable[[Voice, Reading, Fight], T]


class Outcome(Struct, frozen=True):
    """`lines` say what a commit did, and `notice` if it no longer stands. `reasons` are the GM's."""

    lines: list[str]
    notice: str | None
    reasons: list[str]


class LogPage(Struct, frozen=True):
    entries: list[LogEntry]
    next: int | None


class _Transcript:
    """The text so far, without its title. It stops growing once it is too long to be kept."""

    def __init__(self, max_bytes: int) -> None:
        self._max_bytes = max_bytes
        self.text = bytearray()
        self.last_round: int | None = None

    def add(self, parts: list[str]) -> bytes:
        """Empties `parts`, and returns their bytes."""
        chunk = "".join(parts).encode()
        parts.clear()
        if len(self.text) <= self._max_bytes:
            self.text += chunk
        return chunk


class Narrator:
    def __init__(self, store: FightStore, fights: Fights, cache_bytes: int) -> None:
        self._fights = fights
        self._cache_bytes = cache_bytes
        self._transcripts = Resumable[_Transcript](store, cache_bytes, lambda kept: getsizeof(kept.text))

    async def explanation(self, head: Loaded, version: int, language: Language, for_gm: bool) -> Explanation:
        async with aclosing(self._fights.visit(head, [version])) as transitions:
            commit, before, after = await anext(transitions)
        half, standing = commit.full if for_gm else commit.public, Standing(head.state.record.revisions)
        told = await self._fights.compute(
            head,
            lambda: explain(head.ruleset, language, half, before, after, for_gm, standing),
            len(half) > LONG_COMMIT_BYTES,
        )
        return replace(told, chat=_marked(told.chat, version, head, language))

    async def log(self, head: Loaded, after: int, limit: int, language: Language, for_gm: bool) -> LogPage:
        if after >= head.version:
            return LogPage([], None)
        upto = min(after + limit, head.version)
        entries = await self.entries(head, range(after + 1, upto + 1), language, for_gm)
        return LogPage(entries, upto if upto < head.version else None)

    async def entries(
        self, head: Loaded, versions: Iterable[int], language: Language, for_gm: bool
    ) -> list[LogEntry]:
        """Oldest first."""
        standing = Standing(head.state.record.revisions)

        def entry(voice: Voice, commit: Reading, state: Fight) -> LogEntry:
            told = narrate(voice, commit, state, standing)
            return replace(told, chat=_marked(told.chat, commit.version, head, language))

        transitions = self._fights.visit(head, versions)
        return [each async for each in self._each_told(head, transitions, language, for_gm, entry)]

    async def outcomes(
        self, head: Loaded, versions: Iterable[int], language: Language, for_gm: bool
    ) -> dict[int, Outcome]:
        """By version."""
        standing = Standing(head.state.record.revisions)

        def outcome(voice: Voice, commit: Reading, _state: Fight) -> tuple[int, Outcome]:
            lines = lines_of(voice, replace(commit, events=tuple(_own_effects(commit))))
            given = (reason_in(language, ruling["reason"]) for ruling in commit.each(RulingMade))
            reasons = list(dict.fromkeys(given))
            return commit.version, Outcome(lines, fate_of(voice, commit, standing).notice, reasons)

        transitions = self._fights.visit(head, versions)
        return dict([each async for each in self._each_told(head, transitions, language, for_gm, outcome)])

    async def transcript(self, head: Loaded, language: Language, for_gm: bool) -> AsyncGenerator[bytes, None]:
        plain, standing = Voice(head.ruleset, language), Standing(head.state.record.revisions)

        def item(voice: Voice, commit: Reading, state: Fight) -> tuple[int, str]:
            return state.play.round, transcript.item(voice, commit, standing)

        after, saved = await self._transcripts.take(head, (language, for_gm))
        written = saved or _Transcript(self._cache_bytes)
        yield transcript.title(plain, head.state, head.fight.origin is Origin.FORK).encode() + written.text
        parts: list[str] = []
        transitions = self._fights.walk(head, after)
        async for round_number, text in self._each_told(head, transitions, language, for_gm, item):
            if text and round_number != written.last_round:
                written.last_round = round_number
                parts.append(transcript.round_heading(plain, round_number))
            parts.append(text)
            if len(parts) >= PAGE_COMMITS or len(text) > LONG_COMMIT_BYTES:
                yield written.add(parts)
        yield written.add(parts)
        self._transcripts.save(head, (language, for_gm), written)

    async def _each_told(
        self,
        head: Loaded,
        transitions: AsyncGenerator[Transition, None],
        language: Language,
        for_gm: bool,
        tell: Teller[T],
    ) -> AsyncGenerator[T, None]:
        def told(half: bytes, before: Fight, after: Fight) -> T:
            return tell(Voice(head.ruleset, language, (after, before), for_gm), read(half), after)

        pace = self._fights.pace(head.fight)
        async for commit, before, after in transitions:
            half = commit.full if for_gm else commit.public
            yield await pace.run(partial(told, half, before, after), len(half) > LONG_COMMIT_BYTES)


def _marked(chat: str, version: int, head: Loaded, language: Language) -> str:
    """Marks a fork's chat line as one, since nothing else will where it is pasted."""
    if head.fight.origin is not Origin.FORK:
        return chat
    return chat_line(version, f"{language.of(_IN_FORK)} {chat.removeprefix(chat_line(version, ''))}")


def _own_effects(commit: Reading) -> Iterator[Fields]:
    """Its events, without the GM's reason and without the other actions that it only played again."""
    own = True
    for event in commit.events:
        if event["type"] == Replayed.tag():
            own = event["redone"]
        if own and event["type"] not in _ANNOUNCEMENTS:
            yield event
