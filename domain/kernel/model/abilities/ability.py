"""An ability: how it is used, whom it reaches, what it costs, and what it does. A spell or an item is one."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cached_property
from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import replace

from ransen.domain.kernel.base.invalid import InvalidValue
from ransen.domain.kernel.base.values import MAX_COMBATANTS, MAX_NUMBER, Amount, Id, Plain, Text
from ransen.domain.kernel.model.abilities.effects import (
    CHANGES_MOMENT,
    AddCondition,
    Damage,
    Effects,
    Heal,
    MakeAttack,
    Recipient,
    Resource,
    Uses,
)
from ransen.domain.kernel.model.abilities.quantities import Quantity
from ransen.domain.kernel.model.abilities.when import On, Tags, When
from ransen.domain.kernel.model.entry import Entry

MAX_METRES = 10_000
MAX_RANK = 100
# On the stat of a modifier, it names the stat of whoever the owner is dealing with.
OTHERS = "other."

Metres = Annotated[int, Meta(ge=0, le=MAX_METRES)]
HeadCount = Annotated[int, Meta(ge=1, le=MAX_COMBATANTS)]
Rank = Annotated[int, Meta(ge=1, le=MAX_RANK)]


class Usage(StrEnum):
    """`opening` is before the fight.

    A `reaction` is passive, but its owner chooses whether a trigger fires.
    """

    PASSIVE = "passive"
    MAJOR = "major"
    MINOR = "minor"
    DECLARED = "declared"
    OPENING = "opening"
    REACTION = "reaction"


class Shape(StrEnum):
    """A `point` starts at a chosen place, a `shot` flies there and may stray, and a
    `line` strikes all on it.
    """

    SELF = "self"
    TOUCH = "touch"
    POINT = "point"
    SHOT = "shot"
    LINE = "line"


class Affects(StrEnum):
    """Whom it can reach. `allies` include the user, and `other_allies` do not."""

    ALL = "all"
    OTHERS = "others"
    ALLIES = "allies"
    OTHER_ALLIES = "other_allies"
    OPPONENTS = "opponents"


class Resisted(StrEnum):
    """What is left for a target that resists.

    `halved`: half the damage, with no criticals. `shortened`: everything, for 1 round at most.
    `partial`: each effect whose `when` holds; it can ask for the tag `resisted`.
    """

    NEGATED = "negated"
    HALVED = "halved"
    SHORTENED = "shortened"
    PARTIAL = "partial"


class Period(StrEnum):
    """A `day` is a play session: both last until the GM starts the next."""

    TURN = "turn"
    ROUND = "round"
    FIGHT = "fight"
    SESSION = "session"
    DAY = "day"


class Limit(Plain, frozen=True, kw_only=True, omit_defaults=True):
    """So many `uses` `per` period.

    After each use, it cannot be used again until `cooldown` rounds have passed.
    """

    uses: Uses | None = None
    per: Period = Period.FIGHT
    cooldown: Annotated[int, Meta(ge=0, le=1000)] | None = None

    def validate(self) -> None:
        if self.uses is None and (self.cooldown is None or self.per is not Period.FIGHT):
            raise InvalidValue(
                "A `limit` needs `uses`, or else only a `cooldown`",
                "`limit` には `uses` を指定するか、`cooldown` だけを指定してください",
                field="uses",
            )


class Cost(Plain, frozen=True, kw_only=True, omit_defaults=True):
    resource: Resource
    amount: Quantity = 1
    when: When | None = None


class Bonus(Plain, frozen=True, omit_defaults=True):
    """A modifier. It adds `value` to a stat, or takes `percent` of it, rounded up, after all additions."""

    stat: Id
    value: Quantity | None = None
    percent: Quantity | None = None
    when: When | None = None

    def validate(self) -> None:
        if (self.value is None) == (self.percent is None):
            raise InvalidValue(
                "Give a modifier either `value` or `percent`",
                "修正には `value` か `percent` のどちらか一方を指定してください",
                field="value",
            )


Bonuses = Annotated[tuple[Bonus, ...], Meta(max_length=50)]


class Activity(Entry, frozen=True, kw_only=True, gc=True, dict=True):
    """What using an ability and firing a trigger have in common.

    With `radius_m` it covers a square, and reaches the `area_cap` nearest in it. A point, shot or line with
    no `range_m` goes any distance. Its user rolls `check`, or takes `fixed_total`, and each
    target rolls `resist`.
    """

    id: Id = ""
    tags: Tags = ()
    when: When | None = None
    shape: Shape | None = None
    range_m: Metres | None = None
    radius_m: Metres | None = None
    max_targets: HeadCount = 1
    area_cap: HeadCount | None = None
    affects: Affects = Affects.ALL
    school: Id | None = None
    check: Id | None = None
    check_modifier: Quantity = 0
    fixed_total: Quantity | None = None
    resist: Id | None = None
    resist_modifier: Quantity = 0
    resisted: Resisted = Resisted.NEGATED
    cost_mp: Quantity = 0
    cost: Annotated[tuple[Cost, ...], Meta(max_length=10)] = ()
    limit: Limit | None = None
    effects: Effects = ()

    @cached_property
    def form(self) -> Shape:
        """The shape, which by default is a point if it has a range, and otherwise oneself."""
        return self.shape or (Shape.SELF if self.range_m is None else Shape.POINT)

    @cached_property
    def spreads(self) -> bool:
        """Whether it strikes whoever is in a place, rather than chosen targets."""
        return bool(self.radius_m) or self.shape is Shape.LINE

    @cached_property
    def hostile(self) -> bool:
        aimed = (each for each in self.effects if each.to is Recipient.TARGET)
        return self.resist is not None or any(isinstance(each, Damage | MakeAttack) for each in aimed)

    @cached_property
    def attacks(self) -> bool:
        return any(isinstance(each, MakeAttack) for each in self.effects)

    @cached_property
    def all_tags(self) -> tuple[str, ...]:
        """Its own, and those that follow from what it does. Some may repeat."""
        tags = [*self.tags, f"ability:{self.id}", f"shape:{self.form}"]
        if self.school is not None:
            tags.append(f"school:{self.school}")
        if self.spreads:
            tags.append("area")
        if self.hostile:
            tags.append("hostile")
        for effect in self.effects:
            if isinstance(effect, Damage) and effect.element is not None:
                tags.append(f"element:{effect.element}")
            elif isinstance(effect, Heal):
                tags.append("healing")
            elif isinstance(effect, AddCondition):
                tags.append(f"condition:{effect.condition}")
            if getattr(effect, "rounds", None) is not None:
                tags.append("lasting")
        return tuple(tags)

    @cached_property
    def activity(self) -> "Activity":
        """Only these fields of a subclass: the form in which a step stores it."""
        return Activity(**{name: getattr(self, name) for name in Activity.__struct_fields__})


class Whose(StrEnum):
    """To whom a moment must happen. `side` is the owner or an ally."""

    SELF = "self"
    ALLY = "ally"
    SIDE = "side"
    OPPONENT = "opponent"
    ANYONE = "anyone"


class Party(StrEnum):
    """Someone in a moment. `source` is whoever left the lasting effect that the trigger belongs to."""

    SELF = "self"
    OTHER = "other"
    SUBJECT = "subject"
    SOURCE = "source"


class Trigger(Activity, frozen=True, kw_only=True):
    """Its effects go to `target`, who must be in reach if it has a `shape` or a `range_m`.

    An `optional` one is offered only to an owner who can act, unless it works `while_unable`.
    """

    on: On
    whose: Whose = Whose.SELF
    target: Party = Party.SELF
    optional: bool = False
    while_unable: bool = False

    @cached_property
    def _fired(self) -> dict[tuple[object, ...], Activity]:
        return {}

    def fired_by(self, ability: str, name: str, name_ja: str, tags: tuple[str, ...]) -> Activity:
        """What is left to do once it has fired and has changed its moment, under the name of its ability."""
        key = ability, name, name_ja, tags
        if (activity := self._fired.get(key)) is None:
            activity = self._fired[key] = replace(
                self.activity,
                id=ability,
                name=self.name or name,
                name_ja=self.name_ja or name_ja,
                tags=(*tags, *self.tags),
                when=None,
                limit=None,
                effects=tuple([each for each in self.effects if not isinstance(each, CHANGES_MOMENT)]),
            )
        return activity


Triggers = Annotated[tuple[Trigger, ...], Meta(max_length=10)]


class Lasting(Plain, frozen=True, kw_only=True, omit_defaults=True):
    """What holds for a combatant while an effect is on it. `grants` are tags that it has meanwhile."""

    modifiers: Bonuses = ()
    triggers: Triggers = ()
    grants: Tags = ()


class Counter(Entry, frozen=True, kw_only=True):
    """A number that the ability's owner keeps, from 0 to `max`."""

    start: Amount = 0
    max: Amount = MAX_NUMBER


Argument = int | bool | Text | None


class Ability(Activity, frozen=True, kw_only=True):
    """A whole ability, or a `template` filled in `with` its parameters, whose fields any others replace.

    `modifiers`, `triggers` and `grants` always hold for a passive or a reaction, and for any other only
    during its action. A declared one goes on an action that has any tag of `declared_on`, or else is
    declared by itself. It takes `declarations` of those that a turn allows.
    With `steady`, its turn allows no more than a limited move. A command may choose a rank up to `ranks`.
    """

    id: Id
    text: Text = ""
    text_ja: Text = ""
    template: Id | None = None
    arguments: Annotated[Mapping[Id, Argument], Meta(max_length=20)] = field(default={}, name="with")
    use: Usage | None = None
    declared_on: Tags = ()
    declarations: Annotated[int, Meta(ge=0, le=10)] = 1
    steady: bool | None = None
    ranks: Rank = 1
    whole_body: bool = False
    modifiers: Bonuses = ()
    triggers: Triggers = ()
    grants: Tags = ()
    lasting: Lasting | None = None
    counters: Annotated[tuple[Counter, ...], Meta(max_length=10)] = ()

    @cached_property
    def usage(self) -> Usage:
        if self.use is not None:
            return self.use
        if self.declared_on:
            return Usage.DECLARED
        return Usage.MAJOR if self.effects else Usage.PASSIVE

    @property
    def needs_effects(self) -> bool:
        """Whether using it would be pointless without any."""
        return True

    @cached_property
    def always_on(self) -> bool:
        return self.usage is Usage.PASSIVE or self.usage is Usage.REACTION

    @property
    def optional(self) -> bool:
        """Whether its owner is ever asked about it."""
        triggers = (*self.triggers, *(self.lasting.triggers if self.lasting else ()))
        return self.usage is Usage.REACTION or any(each.optional for each in triggers)

    @cached_property
    def traits(self) -> Lasting | None:
        """Its own modifiers, triggers and granted tags, if it has any."""
        if not (self.modifiers or self.triggers or self.grants):
            return None
        return Lasting(modifiers=self.modifiers, triggers=self.triggers, grants=self.grants)


class AbilityRef(Plain, frozen=True, omit_defaults=True):
    """An ability on a sheet, which belongs to one `part` of a monster, or is held at a `rank`."""

    id: Id
    part: Id | None = None
    rank: Rank = 1


AbilityRefs = Annotated[tuple[Id | AbilityRef, ...], Meta(max_length=300)]


def ref_of(listed: str | AbilityRef) -> AbilityRef:
    return AbilityRef(listed) if isinstance(listed, str) else listed
