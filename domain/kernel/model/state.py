"""A fight's state. A rewind replaces `play`, the game itself, and keeps `record`, the log's own data."""

from collections.abc import Mapping
from datetime import datetime
from enum import StrEnum
from math import inf
from typing import Annotated, Self

from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from ransen.domain.kernel.base.names import suggested
from ransen.domain.kernel.base.secrecy import OWNERS, Mention, Public, Visibility, Who
from ransen.domain.kernel.base.values import Cell, DiceMode, FightStatus, Plain, RollRequest, Side
from ransen.domain.kernel.board.footprints import (
    Footprint,
)
from ransen.domain.kernel.board.grid import Map
from ransen.domain.kernel.dice.fairness import EMPTY_POOL, SeedPair
from ransen.domain.kernel.model.abilities.ability import Counter
from ransen.domain.kernel.model.abilities.active import NEW_TURN, Ends, EndsAt, Span, ThisTurn
from ransen.domain.kernel.model.abilities.effects import Until
from ransen.domain.kernel.model.abilities.kit import NO_KIT, Kit
from ransen.domain.kernel.model.combatant import Combatant
from ransen.domain.kernel.model.content import Content
from ransen.domain.kernel.model.revisions import Revisions

GENESIS = bytes(32)


class ClaimPolicy(StrEnum):
    """A player's claimed modifier counts unless the GM vetoes it, once the GM approves it, or never."""

    VETO = "veto"
    APPROVE = "approve"
    FORBID = "forbid"


class Autoplay(StrEnum):
    """A combatant's standing autoplay. Going back to an earlier version pauses it."""

    PLAYING = "playing"
    PAUSED = "paused"
    OFF = "off"


class Options(Plain, frozen=True, kw_only=True):
    open_sheets: bool = False
    prompt_deadline_s: Annotated[int, Meta(ge=1, le=30 * 86400)] | None = None
    player_claims: ClaimPolicy = ClaimPolicy.VETO


class Prompt(Struct, frozen=True, gc=False):
    """A question that play waits on. `source` provoked it, and `pending` holds the steps that follow it."""

    id: Public[str]
    kind: Public[str]
    combatant: Who
    source: Mention
    options: Public[tuple[str, ...]]
    deadline: Public[datetime | None]
    roll: Annotated[RollRequest | None, OWNERS]
    pending: Raw
    ability: Annotated[str | None, OWNERS] = None


class Play(Struct, frozen=True, kw_only=True):
    """`combatants` are in joining order. `holder` has the turn; while nobody does, `offered` may take it."""

    status: FightStatus = FightStatus.SETUP
    round: int = 0
    winner: Side | None = None
    map: Map = Map(1, 1)
    options: Options = Options()
    content: Content = Content()
    combatants: Mapping[str, Combatant] = {}
    holder: str | None = None
    offered: tuple[str, ...] = ()
    prompts: tuple[Prompt, ...] = ()
    this_turn: ThisTurn = NEW_TURN
    starting_cells: tuple[Cell, ...] = ()

    @property
    def actors(self) -> tuple[str, ...]:
        """Whoever holds the turn, or else all who may take it."""
        return self.offered if self.holder is None else (self.holder,)

    def change(self, combatant_id: str, **changes: object) -> Self:
        changed = replace(self.combatants[combatant_id], **changes)
        return replace(self, combatants={**self.combatants, combatant_id: changed})

    def occupants(self, footprint: Footprint) -> list[Combatant]:
        """Whoever stands on any of its cells, hidden or not."""
        (left, top), (right, bottom) = footprint.position, footprint.bottom_right
        return [
            it
            for it in self.combatants.values()
            if left - it.sheet.size < it.position[0] <= right
            and top - it.sheet.size < it.position[1] <= bottom
            and it.standing
        ]

    def meant_by(self, typed: str) -> str | None:
        """The visible combatant whose id or name is closest to this, if any is close."""
        return suggested(
            typed, {each.id: (each.name,) for each in self.combatants.values() if not each.hidden}
        )

    def as_players_know_it(self) -> Self:
        """The game without its hidden combatants. Other fields may still hold their ids."""
        for each in self.combatants.values():
            if each.hidden:
                return replace(
                    self, combatants={it.id: it for it in self.combatants.values() if not it.hidden}
                )
        return self

    def until_round(self, rounds: int | None) -> int | None:
        """The last round of an effect that lasts this many, counting the current one (E14)."""
        return None if rounds is None else max(self.round, 1) + rounds - 1

    def span(self, rounds: int | None, until: Until | None = None, by: str | None = None) -> Span:
        """The end of an effect that `by` gives now. A ruleset that counts rounds otherwise overrides this."""
        if until is None:
            return Span(self.until_round(rounds))
        return Span(None, Ends(EndsAt.TURN, by) if until is Until.NEXT_TURN else Ends(EndsAt(until.value)))

    def as_span(self, rounds: int | Span | None) -> Span:
        return rounds if isinstance(rounds, Span) else self.span(rounds)

    def phase_of(self, side: Side | None) -> int:
        """Where sides take turns, how many come before this one in a round."""
        return 0

    def later(self, old: Span, new: Span) -> Span:
        """Applying anything again never shortens it."""

        def lateness(span: Span) -> tuple[float, int]:
            if span.ends is None or span.ends.at is None:
                return span.until_round or inf, len(Side)
            if span.ends.at is EndsAt.TURN:
                return span.until_round or self.round, self.phase_of(span.ends.side)
            return 0, span.ends.at is EndsAt.TURN_END

        return max(new, old, key=lateness)

    def kit_of(self, combatant: Combatant) -> Kit:
        return combatant.sheet.kit(self.content) if combatant.sheet.abilities else NO_KIT

    def counter_rule(self, combatant: Combatant, name: str) -> Counter | None:
        """As one of its own abilities defines it, or else any in the fight."""
        return self.kit_of(combatant).counters.get(name) or self.content.counters.get(name)

    def counter_of(self, combatant: Combatant, name: str) -> int:
        own = self.kit_of(combatant).counters.get(name)
        return combatant.counters.get(name, own.start if own else 0)


class Record(Struct, frozen=True, gc=False, kw_only=True):
    """`drawn` counts the dice of the open and the secret seed. `seats` says who commands each combatant."""

    version: int = 0
    hash: bytes = GENESIS
    ruleset: str = ""
    name: str = ""
    dice: DiceMode = DiceMode.SERVER
    epoch: int = 0
    commitments: SeedPair | None = None
    drawn: tuple[int, int] = (0, 0)
    pool: bytes = EMPTY_POOL
    seats: Mapping[str, str] = {}
    autoplay: Mapping[str, Autoplay] = {}
    open_disputes: tuple[int, ...] = ()
    revisions: Revisions = Revisions()
    closed: bool = False
    disclosed: bool = False


class Fight(Struct, frozen=True):
    record: Record
    play: Play

    @property
    def status(self) -> FightStatus:
        return FightStatus.CLOSED if self.record.closed else self.play.status

    @property
    def prompt(self) -> Prompt | None:
        return self.play.prompts[-1] if self.play.prompts and not self.record.closed else None

    @property
    def deadline(self) -> datetime | None:
        return prompt.deadline if (prompt := self.prompt) else None

    @property
    def waits_for_autoplay(self) -> bool:
        """Whether someone who is left on autoplay could act or answer now. A roll is always a person's."""
        autoplay, prompt = self.record.autoplay, self.prompt
        if not autoplay or (prompt.roll is not None if prompt else self.status is not FightStatus.RUNNING):
            return False
        waiting = (prompt.combatant,) if prompt else self.play.actors
        return any(autoplay.get(each) is Autoplay.PLAYING for each in waiting)

    @property
    def visibility(self) -> Visibility:
        return Visibility(self.play.combatants, {}, self.record.seats)

    def without_secrets(self) -> Play:
        """The game without the hidden, and with each concealed sheet disguised."""
        play, knows = self.play.as_players_know_it(), self.visibility.knows
        seen = {each.id: each if knows(each.id) else each.disguised() for each in play.combatants.values()}
        return replace(play, combatants=seen)
