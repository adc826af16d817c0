"""An ability under way, as the steps on the agenda carry it."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from ransen.domain.kernel.base.values import MAX_COMBATANTS, Cell, Id, Modifiers, Plain
from ransen.domain.kernel.model.abilities.ability import Activity, Lasting, Rank
from ransen.domain.kernel.model.abilities.when import On


class Target(Plain, frozen=True, omit_defaults=True):
    """A combatant, or one of its parts."""

    id: Id
    part: Id | None = None


class Declared(Plain, frozen=True, omit_defaults=True):
    """A feat that is declared at a chosen rank."""

    id: Id
    rank: Rank = 1


Targets = Annotated[tuple[Id | Target, ...], Meta(max_length=MAX_COMBATANTS)]
Feats = Annotated[tuple[Id | Declared, ...], Meta(max_length=10)]


class Aim(Plain, frozen=True, omit_defaults=True):
    """At `targets`, or `at` a cell. An area or a line leaves out those in `spare`."""

    targets: tuple[Target, ...] = ()
    at: Cell | None = None
    spare: tuple[str, ...] = ()

    @property
    def ids(self) -> tuple[str, ...]:
        if len(self.targets) == 1:
            return (self.targets[0].id,)
        return tuple(dict.fromkeys([each.id for each in self.targets]))


class Body(NamedTuple):
    """One part of a combatant as it stands. A combatant without parts is one body, with no id."""

    id: str | None
    hp: int
    max_hp: int
    mp: int
    max_mp: int


class Cause(Struct, frozen=True, gc=False, omit_defaults=True):
    """`source` is the id of the weapon or ability, and `actor` is who used it, with which `part`.

    `chain` names the triggers that led here. None of them can fire again, so nothing sets
    itself off for ever.
    """

    source: str
    actor: str | None
    rule: str
    part: str | None = None
    tags: tuple[str, ...] = ()
    chain: tuple[str, ...] = ()


class Use(Plain, frozen=True, omit_defaults=True):
    """`actor` uses an activity, whose id is that of its ability. `targets` is their number.

    For a trigger, `other` and `amount` are those of its moment, and `source` left the effect that holds it.
    `context` has the tags of that moment, or of the action that a feat is declared on, and `others` that
    action's targets after the first.
    """

    actor: str
    activity: Activity
    rule: str
    part: str | None = None
    tags: tuple[str, ...] = ()
    lasting: Lasting | None = None
    rank: int = 1
    targets: int = 1
    at: Cell | None = None
    other: Target | None = None
    amount: int = 0
    source: str | None = None
    stacks: int = 1
    chain: tuple[str, ...] = ()
    context: tuple[str, ...] = ()
    others: tuple[str, ...] = ()


class Moment(Plain, frozen=True, omit_defaults=True):
    """Something that happens to `subject`. `amount` is the damage, the healing or a check's total.

    Triggers may change it: `changes` lists what each added to `amount`, and `redirected` is the new target.
    With `only_if_decisive`, an optional trigger is offered only if it would change the result.
    `others` are the targets after the first, of an action that is done.
    """

    on: On
    subject: Target
    other: Target | None = None
    tags: tuple[str, ...] = ()
    chain: tuple[str, ...] = ()
    amount: int = 0
    faces: tuple[int, ...] = ()
    sides: int = 0
    changes: Modifiers = ()
    redirected: Target | None = None
    sure_hit: bool = False
    cancelled: bool = False
    only_if_decisive: bool = False
    others: tuple[str, ...] = ()


class Wound(Plain, frozen=True, omit_defaults=True):
    """Damage on its way. `amount` began as `rolled`, and the fields between say what has changed it."""

    cause: Cause
    target: Target
    rolled: int
    amount: int
    halved: bool = False
    weakness: int = 0
    defense: Modifiers = ()
    adjustments: Modifiers = ()
