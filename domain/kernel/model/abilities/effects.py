"""What an ability can do. Each effect is plain data, and none holds another."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, field

from ransen.domain.kernel.base.invalid import InvalidValue
from ransen.domain.kernel.base.values import MAX_NUMBER, Id, Number, Plain, Reason, Rounds
from ransen.domain.kernel.model.abilities.quantities import Quantity, QuantityText
from ransen.domain.kernel.model.abilities.when import Tag, Tags, When

MAX_EFFECTS = 20
MAX_POWER = 1000
ROW_LENGTH = 10
MAX_ROW_VALUE = 100
LOWEST_CRITICAL = 3
USUAL_CRITICAL = 10

PowerNumber = Annotated[int, Meta(ge=0, le=MAX_POWER)]
Critical = Annotated[int, Meta(ge=LOWEST_CRITICAL, le=MAX_NUMBER, description="13 or more never crits.")]
PowerRow = Annotated[
    tuple[Annotated[int, Meta(ge=0, le=MAX_ROW_VALUE)], ...],
    Meta(min_length=ROW_LENGTH, max_length=ROW_LENGTH, description="What 2D6 gives on 3 to 12."),
]
Uses = Annotated[int, Meta(ge=1, le=1000)]
Resource = Annotated[Tag, Meta(description="`hp`, `mp`, `counter:ID` or `item:ID`.")]


class Recipient(StrEnum):
    TARGET = "target"
    SELF = "self"


class Until(StrEnum):
    """`turn_end` is the end of the turn under way, and `next_turn` the start of the user's next."""

    ACTION = "action"
    TURN_END = "turn_end"
    NEXT_TURN = "next_turn"


class Stacking(StrEnum):
    """What applying it again does. It always keeps the later of the two ends."""

    LATER_END = "later_end"
    HIGHEST = "highest"
    ADDITIVE = "additive"


class Effect(Plain, frozen=True, kw_only=True, tag_field="type", omit_defaults=True):
    """One with `to: self` happens once, to the user, however many targets there are."""

    to: Recipient = Recipient.TARGET
    when: When | None = None


class Rolled(Effect, frozen=True, kw_only=True):
    """It rolls a `formula`, or reads 2D6 on a `power_row` or on the table's row for `power`."""

    formula: QuantityText | Number | None = None
    power_row: PowerRow | None = None
    power: PowerNumber | None = None
    bonus: Quantity = 0

    def validate(self) -> None:
        if (self.formula is None) == (self.power_row is None and self.power is None):
            raise InvalidValue(
                "Give either `formula`, or else `power_row` or `power`",
                "`formula` か、`power_row` または `power` の、どちらか一方を指定してください",
                field="formula",
            )


class Damage(Rolled, frozen=True, kw_only=True, tag="damage"):
    """`pure` damage is neither physical nor magic, so no armour reduces it."""

    element: Id | None = None
    physical: bool = False
    pure: bool = False
    critical: Critical = USUAL_CRITICAL


class Heal(Rolled, frozen=True, tag="heal"):
    """It never crits, and does not wake the fallen."""


class RestoreMp(Rolled, frozen=True, tag="restore_mp"):
    """Like healing, for MP."""


class Wake(Effect, frozen=True, tag="wake"):
    """Raises one who is down, at 1 HP if it had less."""


class Timed(Effect, frozen=True, kw_only=True):
    """It lasts some `rounds`, `until` a moment, or else for the fight.

    With `while_part` it also ends when that part of its user is out of HP. On a monster with parts it
    belongs to the part that got it, unless it says `whole_body`.
    """

    rounds: Rounds | QuantityText | None = None
    until: Until | None = None
    while_part: Id | None = None
    whole_body: bool = False

    def validate(self) -> None:
        if self.rounds is not None and self.until is not None:
            raise InvalidValue(
                "Give `rounds` or `until`, and not both",
                "`rounds` と `until` は、どちらか一方だけを指定してください",
                field="rounds",
            )


class AddCondition(Timed, frozen=True, tag="add_condition"):
    condition: Id


class CureCondition(Effect, frozen=True, tag="cure_condition"):
    condition: Id


class GrantRecovery(Effect, frozen=True, tag="recovery_check"):
    """A recovery check at once, for one `condition` or for each."""

    condition: Id | None = None


class Stacked(Timed, frozen=True, kw_only=True):
    """Two with the same `key`, by default the ability's id, combine as `stacking` says.

    With `uses`, it ends once it has changed that many rolls, or fired that many triggers.
    """

    key: Id | None = None
    stacking: Stacking = Stacking.LATER_END
    uses: Uses | None = None


class AddModifier(Stacked, frozen=True, tag="modifier"):
    stat: Id
    value: Quantity


class Attach(Stacked, frozen=True, tag="attach"):
    """Leaves the ability's `lasting` on the target."""


class EndEffect(Effect, frozen=True, tag="end_effect"):
    """Ends what an `ability` left on the target, by default this one; or all that has the tag `tagged`."""

    ability: Id | None = None
    tagged: Tag | None = None


class MakeAttack(Effect, frozen=True, tag="attack"):
    """An attack with a `weapon` of the sheet: its id, or a tag that it has. `damage` replaces its own."""

    weapon: Tag | None = None
    damage: Damage | None = None
    ranged: bool = False
    sure_hit: bool = False


class ChangeResource(Effect, frozen=True, tag="resource"):
    """Adds `by` to a resource, which stays between 0 and its maximum.

    With `from`, what it gains is taken from that other resource, as far as there is any.
    """

    resource: Resource
    by: Quantity
    taken_from: Resource | None = field(default=None, name="from")


class GrantAction(Effect, frozen=True, tag="grant"):
    """One more action in the user's turn under way: any major one, or one that has all of `tags`."""

    tags: Tags = ()
    same_target: bool = False
    other_weapon: bool = False


class Redirect(Effect, frozen=True, tag="redirect"):
    """On `targeted`: the attack or spell goes to this effect's target instead."""

    sure_hit: bool = False


class Cancel(Effect, frozen=True, tag="cancel"):
    """What was about to happen does not: the attack or spell on that target, the damage, or the healing."""


class DiceChange(StrEnum):
    TURN_OVER = "turn_over"
    REROLL = "reroll"


class ChangeDice(Effect, frozen=True, tag="change_dice"):
    """On `after_roll`."""

    how: DiceChange


class ChangeAmount(Effect, frozen=True, tag="change_amount"):
    """Changes a check's total, or the damage or healing to come: first `by` is added,
    then `percent` taken.
    """

    by: Quantity = 0
    percent: Quantity = 100


class Movement(StrEnum):
    """`push` and `pull` go from or toward the user. `teleport` goes to the cell aimed at, or a random one."""

    PUSH = "push"
    PULL = "pull"
    TELEPORT = "teleport"
    SWAP = "swap"


class MoveTarget(Effect, frozen=True, tag="move"):
    how: Movement
    distance_m: Quantity | None = None


class Summon(Timed, frozen=True, tag="summon"):
    """An entry of `creatures` joins the user's side, at or beside the cell or target aimed at.

    When its time is up, it leaves the fight.
    """

    creature: Id
    count: Annotated[int, Meta(ge=1, le=10)] = 1


class Remind(Effect, frozen=True, tag="remind"):
    """Shows `text`, or else the ability's own, to the GM and to whoever may see its owner's sheet."""

    text: Reason | None = None


AnyEffect = (
    Damage
    | Heal
    | RestoreMp
    | Wake
    | AddCondition
    | CureCondition
    | GrantRecovery
    | AddModifier
    | Attach
    | EndEffect
    | MakeAttack
    | ChangeResource
    | GrantAction
    | Redirect
    | Cancel
    | ChangeDice
    | ChangeAmount
    | MoveTarget
    | Summon
    | Remind
)
Effects = Annotated[tuple[AnyEffect, ...], Meta(max_length=MAX_EFFECTS)]
# These change a trigger's moment at once. The others become steps.
CHANGES_MOMENT = (Redirect, Cancel, ChangeDice, ChangeAmount)
