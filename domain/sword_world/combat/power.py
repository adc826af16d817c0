"""S22: the power roll, and the plain formula that monsters roll in its place."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import ACTORS, Mention, Public, Who
from ransen.domain.kernel.base.values import Modifiers, Plain, total
from ransen.domain.kernel.dice.formula import parse
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.model.abilities.ability import Ability
from ransen.domain.kernel.model.abilities.effects import MakeAttack
from ransen.domain.kernel.model.abilities.effects import Rolled as RolledEffect
from ransen.domain.sword_world.combat.checks import DOUBLE_ONES
from ransen.domain.sword_world.model.content import SwordContent
from ransen.domain.sword_world.model.sheet import LOWEST_MODIFIED_CRITICAL, NEVER_CRITICAL, SIDES, Weapon
from ransen.domain.sword_world.model.state import Fighter, SwordDraft, SwordPlay

MISSING_POWER_ROW = Refusal.declare(
    "missing_power_row",
    "{needed_by} needs the row for power {power}, which the table's power table lacks. Load it as CSV, "
    "or give a `power_row`.",
    "{needed_by}に必要な威力 {power} の行が、卓の威力表にありません。威力表の CSV を読み込むか、"
    "威力の行を直接入力してください。",
    rule="S22",
)


class RolledAmount(Plain, frozen=True, omit_defaults=True):
    """How much of something: a `row` or a `formula`, and what is added once.

    `each_roll` is added to every 2D6 of a power roll, and `first_roll` to the first alone.
    """

    row: tuple[int, ...] | None = None
    formula: str | None = None
    bonus: Modifiers = ()
    critical: int = NEVER_CRITICAL
    each_roll: Modifiers = ()
    first_roll: Modifiers = ()

    def score(self, is_first: bool, pips: int) -> tuple[int, bool]:
        """What a 2D6 reads on the row, and whether it earns another. Double ones stay double ones."""
        if pips == 2 or self.row is None:
            return 0, False
        if self.each_roll or self.first_roll:
            pips += total(self.first_roll) if is_first else 0
            pips = min(pips + total(self.each_roll), 12) if pips != 2 else pips
        # The row runs from 3 to 12.
        return (self.row[pips - 3] if pips > 2 else 0), pips >= self.critical


class Rolled(Struct, frozen=True, gc=False):
    total: int
    critical: bool = False


class PowerRolled(Event[SwordPlay], frozen=True, tag="PowerRolled"):
    """`faces` are in pairs, and `values` is what each pair read on `row`."""

    actor: Mention
    target: Who
    purpose: Public[str]
    faces: Annotated[tuple[int, ...], ACTORS]
    row: Annotated[tuple[int, ...], ACTORS]
    values: Annotated[tuple[int, ...], ACTORS]
    critical_value: Annotated[int | None, ACTORS]
    criticals: Annotated[int, ACTORS]
    fumbled: Annotated[bool, ACTORS]
    modifiers: Annotated[Modifiers, ACTORS]
    total: Annotated[int, ACTORS]
    rule: Public[str] = "S22"
    each_roll: Annotated[Modifiers, ACTORS] = ()
    first_roll: Annotated[Modifiers, ACTORS] = ()


class FormulaRolled(Event[SwordPlay], frozen=True, tag="FormulaRolled"):
    actor: Mention
    target: Who
    purpose: Public[str]
    formula: Annotated[str, ACTORS]
    faces: Annotated[tuple[int, ...], ACTORS]
    modifiers: Annotated[Modifiers, ACTORS]
    total: Annotated[int, ACTORS]
    rule: Public[str] = "S22"


def roll_amount(
    draft: SwordDraft, purpose: str, actor: str | None, target: Fighter, amount: RolledAmount
) -> Rolled | None:
    """The total with its bonus, or None after double ones on a power roll, which gives nothing at all."""
    # A die that the actor rolled in the open for a hidden target would show that someone is there.
    roller = target.id if target.hidden or actor is None else actor
    if amount.row is None:
        formula = parse(amount.formula or "0", SIDES)
        faces, rolled = draft.roll_formula(purpose, roller, formula)
        rolled += total(amount.bonus)
        if actor is not None:
            draft.emit(FormulaRolled(actor, target.id, purpose, str(formula), faces, amount.bonus, rolled))
        return Rolled(rolled)
    throws = draft.roll_exploding(purpose, roller, 2, SIDES, amount.score, secret=not draft.known(roller))
    fumbled = throws[0] == DOUBLE_ONES
    values = () if fumbled else tuple([amount.score(not at, sum(it))[0] for at, it in enumerate(throws)])
    rolled = 0 if fumbled else sum(values) + total(amount.bonus)
    event = PowerRolled(
        actor=actor,
        target=target.id,
        purpose=purpose,
        faces=sum(throws, ()),
        row=amount.row,
        values=values,
        critical_value=amount.critical if amount.critical < NEVER_CRITICAL else None,
        criticals=len(throws) - 1,
        fumbled=fumbled,
        modifiers=amount.bonus,
        total=rolled,
        each_roll=amount.each_roll,
        first_roll=amount.first_roll,
    )
    # With no actor, nothing would keep the numbers from players.
    if actor is not None:
        draft.emit(event)
    return None if fumbled else Rolled(rolled, len(throws) > 1)


def modified_critical(critical: int, by: Modifiers) -> int:
    """What never crits stays so, and a value that is written below the floor stands."""
    if critical >= NEVER_CRITICAL or not by:
        return critical
    return max(critical + total(by), min(critical, LOWEST_MODIFIED_CRITICAL))


def table_row(content: SwordContent, power: int, needed_by: str) -> tuple[int, ...]:
    if (entry := content.section("power_table").get(str(power))) is None:
        raise MISSING_POWER_ROW(needed_by=needed_by, power=power)
    row: tuple[int, ...] = entry.row
    return row


def row_of(
    play: SwordPlay, owner: Fighter, source: Weapon | RolledEffect, name: str
) -> tuple[int, ...] | None:
    """Its own row, or the one that was copied when its owner joined. None where it rolls a formula."""
    if source.power_row is not None or source.power is None:
        return source.power_row
    return owner.power_rows.get(source.power) or table_row(play.content, source.power, name)


def rolled_in(ability: Ability) -> Iterator[RolledEffect]:
    """Every effect of it that may need a row."""
    triggers = (*ability.triggers, *(ability.lasting.triggers if ability.lasting else ()))
    for effect in (each for activity in (ability, *triggers) for each in activity.effects):
        rolled = effect.damage if isinstance(effect, MakeAttack) else effect
        if isinstance(rolled, RolledEffect):
            yield rolled


def has_row(play: SwordPlay, owner: Fighter, effect: RolledEffect) -> bool:
    if effect.power is None or effect.power_row is not None:
        return True
    return effect.power in owner.power_rows or str(effect.power) in play.content.section("power_table")
