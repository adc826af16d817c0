"""S22: the power roll, and the plain formula that monsters roll in its place."""

from collections.abc import Callable, Sequence
from typing import Annotated, NamedTuple

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import ACTORS, Mention, Public, Who
from ransen.domain.kernel.base.values import Modifiers, Plain, total
from ransen.domain.kernel.dice.formula import parse
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.model.content import lookup
from ransen.domain.kernel.model.forecast import Result
from ransen.domain.sword_world.combat.checks import DOUBLE_ONES
from ransen.domain.sword_world.model.content import Rolled, SwordContent
from ransen.domain.sword_world.model.sheet import NEVER_CRITICAL, SIDES, Weapon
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
    """How much of something: a `row` or a `formula`, and what is added once."""

    row: tuple[int, ...] | None = None
    formula: str | None = None
    bonus: Modifiers = ()
    critical: int = NEVER_CRITICAL


class PowerRoll(NamedTuple):
    """`values` is what each 2D6 read on the row. It is empty after double ones on the first."""

    faces: tuple[int, ...]
    values: tuple[int, ...]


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


class FormulaRolled(Event[SwordPlay], frozen=True, tag="FormulaRolled"):
    actor: Mention
    target: Who
    purpose: Public[str]
    formula: Annotated[str, ACTORS]
    faces: Annotated[tuple[int, ...], ACTORS]
    modifiers: Annotated[Modifiers, ACTORS]
    total: Annotated[int, ACTORS]
    rule: Public[str] = "S22"


def read(row: Sequence[int], pips: int) -> int:
    """The row runs from 3 to 12. Double ones read 0."""
    return row[pips - 3] if pips > 2 else 0


def power_roll(row: Sequence[int], critical: int, roll_2d6: Callable[[], tuple[int, ...]]) -> PowerRoll:
    """Each 2D6 that reaches `critical` earns one more."""
    faces = last = roll_2d6()
    if faces == DOUBLE_ONES:
        return PowerRoll(faces, ())
    values = [read(row, sum(last))]
    while sum(last) >= critical:
        last = roll_2d6()
        faces += last
        values.append(read(row, sum(last)))
    return PowerRoll(faces, tuple(values))


def roll_dose(
    draft: SwordDraft, purpose: str, actor: str, target: Fighter, dose: RolledAmount, part: str | None = None
) -> int | None:
    """The total with its bonus, or None after double ones on a power roll, which gives nothing at all."""
    # A die that the actor rolled in the open for a hidden target would show that someone is there.
    roller = target.id if target.hidden else actor
    if dose.row is None:
        formula = parse(dose.formula or "0", SIDES)
        faces, rolled = draft.roll_formula(purpose, roller, formula)
        rolled += total(dose.bonus)
        draft.emit(FormulaRolled(actor, target.id, purpose, str(formula), faces, dose.bonus, rolled))
        return rolled
    secret = not draft.known(roller)
    row = dose.row
    throws = draft.roll_exploding(
        purpose, roller, 2, SIDES, lambda _, pips: (read(row, pips), pips >= dose.critical), secret=secret
    )
    if len(throws) > 1:
        draft.report(Result.CRITICAL, target.id, part)
    faces, values = power_roll(row, dose.critical, iter(throws).__next__)
    rolled = sum(values) + total(dose.bonus) if values else 0
    critical = dose.critical if dose.critical < NEVER_CRITICAL else None
    draft.emit(
        PowerRolled(
            actor=actor,
            target=target.id,
            purpose=purpose,
            faces=faces,
            row=dose.row,
            values=values,
            critical_value=critical,
            criticals=len(faces) // 2 - 1,
            fumbled=not values,
            modifiers=dose.bonus,
            total=rolled,
        )
    )
    return rolled if values else None


def table_row(content: SwordContent, power: int, needed_by: str) -> tuple[int, ...]:
    if (entry := lookup(content.power_table, str(power))) is None:
        raise MISSING_POWER_ROW(needed_by=needed_by, power=power)
    return entry.row


def row_of(play: SwordPlay, owner: Fighter, source: Weapon | Rolled, name: str) -> tuple[int, ...] | None:
    """Its own row, or the one that was copied when its owner joined. None where it rolls a formula."""
    if source.power_row is not None or source.power is None:
        return source.power_row
    return owner.power_rows.get(source.power) or table_row(play.content, source.power, repr(name))
