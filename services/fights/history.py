"""Pages of a fight's commits. Filters read only what the caller may see, so matches reveal no secret."""

from collections.abc import AsyncGenerator, Awaitable, Callable, Mapping
from contextlib import aclosing
from functools import cache, partial

import msgspec
from msgspec import Raw, Struct

from ransen.domain.chat.telling import LONG_COMMIT_BYTES
from ransen.domain.explain.phrases import event_types
from ransen.domain.kernel.base.secrecy import plan_of
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.services.base.errors import Malformed
from ransen.services.base.pages import pages
from ransen.services.base.ports import FightStore
from ransen.services.base.records import StoredCommit
from ransen.services.fights.fights import Fights, Loaded

# A filtered page ends here, full or not, so that one request's work is bounded.
MAX_SCANNED = 20_000
# A page ends with the commit that brings it to this size. Only what the caller gets is counted, so where a
# page ends says nothing of the secret halves.
MAX_ANSWER_BYTES = 4 * 2**20

# Makes the JSON that the caller gets of a commit.
Encode = Callable[[StoredCommit], Awaitable[bytes]]

UNKNOWN_EVENT = Malformed.declare(
    "malformed",
    "In the query string: {ruleset} has no event of `type` '{type}'.",
    "クエリ文字列の誤り：{ruleset} に「{type}」というイベントはありません。",
)


class Filter(Struct, frozen=True):
    """A commit matches if it touches `round`, and one event is of `types` and about `combatant`."""

    combatant: str | None = None
    round: int | None = None
    types: frozenset[str] = frozenset()


class HistoryPage(Struct, frozen=True):
    commits: list[Raw]
    next: int | None


class _Shown(Struct):
    events: list[dict[str, object]]


_decode_shown = msgspec.json.Decoder(_Shown).decode


class History:
    def __init__(self, store: FightStore, fights: Fights) -> None:
        self._store = store
        self._fights = fights

    async def page(
        self, head: Loaded, after: int, limit: int, wanted: Filter, for_gm: bool, encode: Encode
    ) -> HistoryPage:
        if unknown := wanted.types - _naming_fields(head.ruleset).keys():
            raise UNKNOWN_EVENT(ruleset=head.ruleset.id, type=min(unknown))
        if after >= head.version:
            return HistoryPage([], None)
        if wanted == Filter():
            upto = min(after + limit, head.version)
            commits = self._every_commit(head, after, upto)
        else:
            upto = min(after + MAX_SCANNED, head.version)
            commits = self._search(head, after, upto, wanted, for_gm)
        messages: list[Raw] = []
        size_bytes = 0
        async with aclosing(commits):
            async for commit in commits:
                messages.append(Raw(await encode(commit)))
                size_bytes += len(messages[-1])
                if len(messages) == limit or size_bytes >= MAX_ANSWER_BYTES:
                    upto = commit.version
                    break
        return HistoryPage(messages, upto if upto < head.version else None)

    async def _every_commit(self, head: Loaded, after: int, upto: int) -> AsyncGenerator[StoredCommit, None]:
        pace = self._fights.pace(head.fight)
        async with aclosing(pages(self._store, head.fight.id, upto, after)) as stored:
            async for page in stored:
                for commit in page:
                    yield await pace.run(
                        partial(commit.upcast, head.ruleset), len(commit.full) > LONG_COMMIT_BYTES
                    )

    async def _search(
        self, head: Loaded, after: int, upto: int, wanted: Filter, for_gm: bool
    ) -> AsyncGenerator[StoredCommit, None]:
        pace = self._fights.pace(head.fight)
        async with aclosing(self._fights.walk(head, after, upto)) as steps:
            async for commit, before, state in steps:
                shown = commit.full if for_gm else commit.public
                in_round = wanted.round in (None, before.play.round, state.play.round)
                has_event = partial(_has_event, head.ruleset, shown, wanted)
                if in_round and await pace.run(has_event, len(shown) > LONG_COMMIT_BYTES):
                    yield commit


def _has_event(ruleset: Ruleset, shown: bytes, wanted: Filter) -> bool:
    if wanted.combatant is None and not wanted.types:
        return True
    naming_fields = _naming_fields(ruleset)
    for event in _decode_shown(shown).events:
        tag = str(event["type"])
        if wanted.types and tag not in wanted.types:
            continue
        if wanted.combatant is None or any(
            _names(event.get(name), wanted.combatant) for name in naming_fields[tag]
        ):
            return True
    return False


def _names(value: object, combatant_id: str) -> bool:
    return combatant_id in value if isinstance(value, list) else value == combatant_id


@cache
def _naming_fields(ruleset: Ruleset) -> Mapping[str, tuple[str, ...]]:
    """For each type of event, its fields that hold ids of combatants."""
    plans = {tag: plan_of(kind) for tag, kind in event_types(ruleset).items()}
    return {tag: (*plan.subjects, *plan.mentions) for tag, plan in plans.items()}
