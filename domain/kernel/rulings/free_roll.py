"""A roll that no rule asked for. It uses the fight's dice, so it can be verified like any other."""

from contextlib import suppress

from ransen.domain.kernel.base.refusal import NotAllowed, Refusal
from ransen.domain.kernel.base.secrecy import Public
from ransen.domain.kernel.base.values import Name
from ransen.domain.kernel.dice.arithmetic import BadNotation
from ransen.domain.kernel.dice.formula import FormulaText
from ransen.domain.kernel.dice.notation import USUAL, Dialect, Notation, RollOutcome, parse
from ransen.domain.kernel.dice.power_notation import PowerRows
from ransen.domain.kernel.engine.context import Need
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Command, Event, Step
from ransen.domain.kernel.model.content import Content
from ransen.domain.kernel.model.state import Play

SECRET_ROLL = NotAllowed.declare(
    "forbidden", "Only the GM rolls in secret.", "シークレットダイスを振れるのは GM だけです。"
)
BAD_FORMULA = Refusal.declare(
    "bad_formula",
    "'{formula}' cannot be rolled: {cause}. Write one such as 2D6+1, 2D6+3>=10 or K20+5@10.",
    "「{formula}」は振れません（{cause}）。2D6+1、2D6+3>=10、K20+5@10 のように書いてください。",
)
NO_POWER_ROW = Refusal.declare(
    "missing_power_row",
    "'{formula}' needs the row for power {power}, and the table's content has none. The GM can load a "
    "power table as CSV, in a ruleset that has one.",
    "「{formula}」に必要な威力 {power} の行が、卓のデータにありません。威力表のあるシステムなら、"
    "GM が CSV で読み込めます。",
)


class DiceRolled(Event[Play], frozen=True, tag="DiceRolled"):
    """`total` is null for an automatic failure. `values` are what a power roll's throws read on the table."""

    label: Public[str]
    formula: Public[str]
    faces: Public[tuple[int, ...]]
    total: Public[int | None]
    outcome: Public[RollOutcome | None] = None
    values: Public[tuple[int, ...]] = ()


class DiceRolledInSecret(Event[Play], frozen=True, tag="DiceRolledInSecret"):
    label: str
    formula: str
    faces: tuple[int, ...]
    total: int | None
    outcome: RollOutcome | None = None
    values: tuple[int, ...] = ()


class FreeRoll(Step[Play], frozen=True, tag="FreeRoll"):
    label: str
    formula: str
    secret: bool

    def run(self, draft: Draft[Play]) -> None:
        faces: list[int] = []

        def roll(count: int, sides: int) -> tuple[int, ...]:
            faces.extend(thrown := draft.roll("free", None, count, sides, secret=self.secret))
            return thrown

        rolled = _read(draft, self.formula).roll(roll, draft.context.facts.power_rows)
        event = DiceRolledInSecret if self.secret else DiceRolled
        draft.emit(event(self.label, self.formula, tuple(faces), *rolled))


class RollDice(Command[Play], frozen=True, tag="RollDice"):
    """Roll a formula in BCDice's notation, such as `2D6+1` or `K20+5@10`. Only the GM rolls in `secret`."""

    gm_only = False
    during_prompt = True

    formula: FormulaText
    label: Name = ""
    secret: bool = False

    @property
    def needs(self) -> frozenset[Need]:  # type: ignore[override]
        return frozenset({Need.TABLE} if self._powers() else ())

    def power_rows(self, table: Content) -> PowerRows:
        """Those that it may read. They are stored with its commit, so the fight's content stays as it is."""
        return {str(power): row for power in self._powers() if (row := table.power_row(power))}

    def _powers(self) -> tuple[int, ...]:
        with suppress(BadNotation):
            return parse(self.formula).powers
        return ()

    def decide(self, draft: Draft[Play]) -> None:
        notation = _read(draft, self.formula)
        secret = self.secret or notation.secret
        if secret and not draft.context.sender.is_gm:
            raise SECRET_ROLL()
        for power in notation.powers:
            if str(power) not in draft.context.facts.power_rows:
                raise NO_POWER_ROW(formula=notation.formula, power=power)
        label = " ".join(filter(None, [self.label, *notation.label.split()]))
        draft.then(FreeRoll(label, notation.formula, secret))


def _read(draft: Draft[Play], formula: str) -> Notation:
    ruleset = draft.ruleset
    try:
        return parse(formula, Dialect(ruleset.default_sides or USUAL.default_sides, ruleset.doubles_decide))
    except BadNotation as error:
        raise BAD_FORMULA(formula=formula, cause=error.cause) from None
