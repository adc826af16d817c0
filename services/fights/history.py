"""Pages of a fight's commits. Filters read only what the caller may see, so matches reveal no secret."""

from collections.abc import Mapping, Sequence
from contextlib import aclosing
from functools import cache

import msgspec
from msgspec import Struct

from ransen.domain.explain.phrases import event_types
from ransen.domain.kernel.base.secrecy import plan_of
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.services.base.errors import Malformed
from ransen.services.base.ports import FightStore
from ransen.services.base.records import StoredCommit
from ransen.services.fights.fights import Fights, Loaded

# A filtered page ends here, full or not, so that one request's work is bounded.
MAX_SCANNED = 20_000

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
    commits: Sequence[StoredCommit]
    next: int | None


class _Shown(Struct):
    events: list[dict[str, object]]


_decode_shown = msgspec.json.Decoder(_Shown).decode


class History:
    def __init__(self, store: FightStore, fights: Fights) -> None:
        self._store = store
        self._fights = fights

    async def page(self, head: Loaded, after: int, limit: int, wanted: Filter, for_gm: bool) -> HistoryPage:
        if unknown := wanted.types - _naming_fields(head.ruleset).keys():
            raise UNKNOWN_EVENT(ruleset=head.ruleset.id, type=min(unknown))
        if after >= head.version:
            return HistoryPage([], None)
        if wanted == Filter():
            stored = await self._store.commits(head.fight.id, after, min(limit, head.version - after))
            commits = [commit.upcast(head.ruleset) for commit in stored]
            reached = after + len(commits)
        else:
            commits, reached = await self._search(head, after, limit, wanted, for_gm)
        return HistoryPage(commits, reached if reached < head.version else None)

    async def _search(
        self, head: Loaded, after: int, limit: int, wanted: Filter, for_gm: bool
    ) -> tuple[list[StoredCommit], int]:
        found: list[StoredCommit] = []
        async with aclosing(self._fights.walk(head, after)) as steps:
            async for commit, before, state in steps:
                in_round = wanted.round in (None, before.play.round, state.play.round)
                if in_round and _has_event(head.ruleset, commit.full if for_gm else commit.public, wanted):
                    found.append(commit)
                if len(found) == limit or commit.version - after == MAX_SCANNED:
                    return found, commit.version
        return found, head.version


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
