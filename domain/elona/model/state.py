"""What changes in an Elona fight."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import cached_property

from ransen.domain.elona.model.content import Affliction, ElonaContent
from ransen.domain.elona.model.sheet import HANDS, ElonaSheet, Held, Weapon, WeaponKind
from ransen.domain.kernel.base.values import Cell, Plain, Stack
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.model.abilities.active import ActiveEffect, EndsAt, Span, ThisTurn
from ransen.domain.kernel.model.abilities.kit import NO_KIT, Kit
from ransen.domain.kernel.model.abilities.uses import Aim, Use
from ransen.domain.kernel.model.combatant import ACTIVE, Combatant, TimedModifier
from ransen.domain.kernel.model.state import Play

TURN_COST = 10


class Gear(Plain, frozen=True, omit_defaults=True, gc=True, dict=True):
    """`weapons` are all that it carries, in hand or not. `modifiers` are those of what is held and worn."""

    weapons: tuple[Weapon, ...] = ()
    hands: tuple[Held, ...] = ()
    worn: tuple[str, ...] = ()
    modifiers: tuple[TimedModifier, ...] = ()

    @property
    def free_hands(self) -> int:
        return HANDS - sum(HANDS if held.two_handed else 1 for held in self.hands)

    def weapon(self, weapon_id: str) -> Weapon | None:
        for weapon in self.weapons:
            if weapon.id == weapon_id:
                return weapon
        return None

    def held(self, item: str) -> Held | None:
        for held in self.hands:
            if held.item == item:
                return held
        return None

    def wielded(self) -> list[tuple[Held, Weapon]]:
        return [(held, weapon) for held in self.hands if (weapon := self.weapon(held.item)) is not None]

    @cached_property
    def arms(self) -> tuple[tuple[Held, Weapon], ...]:
        """The weapons in hand, without shields."""
        return tuple([each for each in self.wielded() if each[1].kind is not WeaponKind.SHIELD])


class LongAction(Plain, frozen=True, omit_defaults=True):
    """`effects` are those that hold during the action, such as a declared feat's, kept for its completion."""

    use: Use
    aim: Aim
    done_in_round: int
    improvised: bool = False
    effects: tuple[ActiveEffect, ...] = ()


class Outcome(StrEnum):
    CRITICAL = "critical"
    SUCCESS = "success"
    FAILURE = "failure"
    FUMBLE = "fumble"

    @property
    def passed(self) -> bool:
        return self in _PASSING


_PASSING = frozenset({Outcome.SUCCESS, Outcome.CRITICAL})


class SkillResult(Plain, frozen=True):
    skill: str
    outcome: Outcome
    degree: int


class Fighter(Combatant, frozen=True, kw_only=True):
    sheet: ElonaSheet
    gear: Gear = Gear()
    long_action: LongAction | None = None
    last_check: SkillResult | None = None
    said: str | None = None
    laid_hands: bool = False
    looted: bool = False
    buried: bool = False
    penalty_points: int = 0


class Lying(Plain, frozen=True):
    """Something on the ground."""

    position: Cell
    stack: Stack
    weapon: Weapon | None = None
    lit: bool = False


class Stage(StrEnum):
    """How far the turn has come: its normal action is `open`; `acted`, with the turn kept; or `done`."""

    OPEN = "open"
    ACTED = "acted"
    DONE = "done"


class Spent(StrEnum):
    """What holds for the rest of a round."""

    RUN = "run"
    EVADE = "evade"
    SHIELD_BASH = "shield_bash"
    SHAMAN = "shaman"


class Fate(StrEnum):
    BURIED = "buried"
    CAPTURED = "captured"
    SPARED = "spared"
    OTHER = "other"


class ElonaPlay(Play, frozen=True, kw_only=True):
    """What a new round resets is kept here and not on the combatants, so that resetting it costs nothing.

    `checked` has the conditions checked in a turn that is not over, and `rested` those checked out of
    combat this round, once for each check. `idle` holds until someone is able to use a turn of the round.
    """

    content: ElonaContent = ElonaContent()
    combatants: Mapping[str, Fighter] = {}
    counts: Mapping[str, int] = {}
    spent: Mapping[str, tuple[Spent, ...]] = {}
    checked: Mapping[str, tuple[str, ...]] = {}
    rested: Mapping[str, tuple[str, ...]] = {}
    # What each turn that was put off by a Wait had used so far.
    postponed: Mapping[str, ThisTurn] = {}
    surprised: tuple[str, ...] = ()
    stage: Stage = Stage.OPEN
    # How far the turn's Move or Run has gone so far.
    moved_m: int = 0
    between_rounds: bool = True
    idle: bool = False
    paused: bool = False
    ground: tuple[Lying, ...] = ()
    fate: Fate | None = None

    def active(self, combatant_id: str | None) -> Fighter | None:
        """If it is still here, and still fighting."""
        fighter = self.combatants.get(combatant_id or "")
        return fighter if fighter is not None and fighter.state is ACTIVE else None

    def kit_of(self, combatant: Combatant) -> Kit:
        sheet = combatant.sheet
        assert isinstance(sheet, ElonaSheet)
        return sheet.kit(self.content) if sheet.abilities or sheet.feats else NO_KIT

    def later(self, old: Span, new: Span) -> Span:
        """A next turn that this round has no count left for comes after this round's end."""
        for span, other in ((old, new), (new, old)):
            if span.ends is not None and span.ends.at is EndsAt.TURN and other == Span(self.round):
                by = span.ends.by or ""
                if self.counts.get(by, 0) <= (TURN_COST if by == self.holder else 0):
                    return span
        return super().later(old, new)

    def has_spent(self, combatant_id: str, what: Spent) -> bool:
        return what in self.spent.get(combatant_id, ())

    def spending(self, combatant_id: str, what: Spent) -> Mapping[str, tuple[Spent, ...]]:
        return {**self.spent, combatant_id: (*self.spent.get(combatant_id, ()), what)}

    def afflictions(self, fighter: Fighter) -> Iterator[Affliction]:
        for condition in fighter.conditions:
            if (affliction := self.content.section("conditions").get(condition.id)) is not None:
                yield affliction


ElonaDraft = Draft[ElonaPlay]
