"""Tells a chat's automatic retry of a line from a player typing it again, by reading the fight's log.

Each commit of a dice bot has an idempotency key that records the combatant named, the line, and the last
version that the chat had been told of.
"""

from datetime import datetime, timedelta
from hashlib import sha256
from typing import NamedTuple

from msgspec import Struct
from msgspec.json import Decoder

from ransen.domain.explain.reading import may_hold
from ransen.domain.kernel.engine.context import Sender, SenderRole
from ransen.domain.kernel.rulings.free_roll import DiceRolled, DiceRolledInSecret
from ransen.services.base.ports import FightStore
from ransen.services.base.records import RequestKey, StoredCommit
from ransen.services.fights.fights import Loaded

MAX_COMMITS_BETWEEN = 50


class _Sent(Struct):
    at: datetime
    by: Sender
    idempotency_key: str | None = None


_sent = Decoder(_Sent).decode


class Heard(NamedTuple):
    """A line that a bot heard. `actor` is the combatant that it names, if any."""

    bot: str
    actor: str | None
    text: str

    @property
    def speaker_mark(self) -> str:
        return _short_hash(f"{self.bot} {self.actor}")

    @property
    def mark(self) -> str:
        return f"{self.speaker_mark}:{_short_hash(self.text)}"

    def key(self, told: int, version: int) -> RequestKey:
        return RequestKey(f"{self.mark}:{told}:{version}", sha256(self.text.encode()).digest())


async def first_time(
    store: FightStore, head: Loaded, heard: Heard, now: datetime, window: timedelta
) -> tuple[StoredCommit, int] | None:
    """The commit that this line made within `window`, and how much had been told before it.

    It is no retry if the GM has played since, or if another line has acted for the same combatant.
    """
    after = max(head.version - MAX_COMMITS_BETWEEN, 0)
    for commit in reversed(await store.commits(head.fight.id, after, head.version - after)):
        sent = _sent(commit.public)
        key = sent.idempotency_key or ""
        if now - sent.at > window:
            break
        if heard.bot in (sent.by.seat, sent.by.via) and key.startswith(f"{heard.mark}:"):
            return commit, int(key.split(":")[2])
        is_a_roll = may_hold(commit.public, DiceRolled) or may_hold(commit.public, DiceRolledInSecret)
        by_the_gm = sent.by.role is SenderRole.GM and sent.by.autoplay is None
        if not is_a_roll and (by_the_gm or key.startswith(heard.speaker_mark)):
            break
    return None


def _short_hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]
