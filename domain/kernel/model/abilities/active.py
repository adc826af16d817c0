"""What abilities leave in a fight's state: lasting effects, the uses spent, and actions granted."""

from enum import StrEnum
from typing import NamedTuple, Self

from msgspec.structs import replace

from ransen.domain.kernel.base.secrecy import NamesCombatants, Visibility
from ransen.domain.kernel.base.values import Plain, Side
from ransen.domain.kernel.model.abilities.ability import Lasting

# It ends the key of the effect that holds an ability's own modifiers and triggers during its action.
DURING_ACTION = "#action"
# It ends the key of the effect that keeps a summoned creature in the fight.
SUMMONED = "#summoned"


class EndsAt(StrEnum):
    TURN = "turn"
    TURN_END = "turn_end"
    ACTION = "action"


class Ends(NamesCombatants, frozen=True, omit_defaults=True):
    """An end other than that of a round.

    `turn` is as the turn of `by` begins in the effect's `until_round`, or else as the phase of `side` ends.
    With `while_part`, it also ends when that part of `by` is out of HP.
    """

    at: EndsAt | None = None
    by: str | None = None
    side: Side | None = None
    while_part: str | None = None

    def without_hidden(self, visibility: Visibility) -> Self:
        return (
            self if self.by is None or visibility.sees(self.by) else replace(self, by=None, while_part=None)
        )


class Span(NamedTuple):
    """How long something lasts. With neither field, it is for the rest of the fight."""

    until_round: int | None = None
    ends: Ends | None = None


class Temporary(NamesCombatants, frozen=True, kw_only=True):
    """Something on a combatant that may end by itself. With no `part`, it is on the whole body."""

    part: str | None = None
    ends: Ends | None = None

    def bears_on(self, part: str | None) -> bool:
        """On one part, or with none on the combatant at all."""
        return part is None or self.part is None or self.part == part

    def without_hidden(self, visibility: Visibility) -> Self:
        return self if self.ends is None else replace(self, ends=self.ends.without_hidden(visibility))


class EffectSummary(Temporary, frozen=True, kw_only=True):
    """A lasting effect that the ability of `by` left. `uses` are those that remain."""

    key: str
    ability: str
    name: str = ""
    name_ja: str = ""
    by: str | None = None
    until_round: int | None = None
    uses: int | None = None
    stacks: int = 1

    @property
    def span(self) -> Span:
        return Span(self.until_round, self.ends)

    def without_hidden(self, visibility: Visibility) -> Self:
        shown = super().without_hidden(visibility)
        return shown if self.by is None or visibility.sees(self.by) else replace(shown, by=None)


class ActiveEffect(EffectSummary, frozen=True, kw_only=True):
    """It carries its own copy of what it does, so that a later change of content leaves it alone."""

    lasting: Lasting
    rank: int = 1
    tags: tuple[str, ...] = ()

    @property
    def summary(self) -> EffectSummary:
        return EffectSummary(**{name: getattr(self, name) for name in EffectSummary.__struct_fields__})


class UseCount(Plain, frozen=True, omit_defaults=True):
    """The uses of one limited ability: `count` in this fight, `in_round` of them in `round`, its last.

    `earlier` are those of other fights in this play session. If `remembered`, the table counts these too.
    """

    key: str
    part: str | None = None
    count: int = 0
    round: int = 0
    in_round: int = 0
    earlier: int = 0
    remembered: bool = False


class Grant(Plain, frozen=True, omit_defaults=True):
    """An action that has all of `tags`: on `target` or `others` if it names any, and not with the weapon
    `not_with`.
    """

    ability: str
    combatant: str
    part: str | None = None
    tags: tuple[str, ...] = ()
    target: str | None = None
    not_with: str | None = None
    others: tuple[str, ...] = ()

    @property
    def targets(self) -> tuple[str, ...]:
        return () if self.target is None else (self.target, *self.others)


class TurnUse(Plain, frozen=True, omit_defaults=True):
    combatant: str
    key: str
    part: str | None = None
    declarations: int = 0


class ThisTurn(Plain, frozen=True, omit_defaults=True):
    """What counts only until the turn under way ends. The event that ends it puts `NEW_TURN` back."""

    uses: tuple[TurnUse, ...] = ()
    grants: tuple[Grant, ...] = ()


NEW_TURN = ThisTurn()
