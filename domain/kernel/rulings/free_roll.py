"""A roll that no rule asked for. It uses the fight's dice, so it can be verified like any other."""

from ransen.domain.kernel.base.refusal import NotAllowed, Refusal
from ransen.domain.kernel.base.secrecy import Public
from ransen.domain.kernel.base.values import Name
from ransen.domain.kernel.dice.formula import FormulaText, parse
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Command, Event, Step
from ransen.domain.kernel.model.state import Play

SECRET_ROLL = NotAllowed.declare(
    "forbidden", "Only the GM rolls in secret.", "シークレットダイスを振れるのは GM だけです。"
)
BAD_FORMULA = Refusal.declare(
    "bad_formula",
    "'{formula}' cannot be rolled: {cause}.",
    "「{formula}」は振れません。2D6+1 のように、ダイス 100 個・1,000 面までの式を書いてください。",
)


class DiceRolled(Event[Play], frozen=True, tag="DiceRolled"):
    label: Public[str]
    formula: Public[str]
    faces: Public[tuple[int, ...]]
    total: Public[int]


class DiceRolledInSecret(Event[Play], frozen=True, tag="DiceRolledInSecret"):
    label: str
    formula: str
    faces: tuple[int, ...]
    total: int


class FreeRoll(Step[Play], frozen=True, tag="FreeRoll"):
    label: str
    formula: str
    secret: bool

    def run(self, draft: Draft[Play]) -> None:
        faces, total = draft.roll_formula("free", None, parse(self.formula), secret=self.secret)
        rolled = DiceRolledInSecret if self.secret else DiceRolled
        draft.emit(rolled(self.label, self.formula, faces, total))


class RollDice(Command[Play], frozen=True, tag="RollDice"):
    """Roll a formula such as `2D6+1`. Only the GM rolls in `secret`."""

    gm_only = False
    during_prompt = True

    formula: FormulaText
    label: Name = ""
    secret: bool = False

    def decide(self, draft: Draft[Play]) -> None:
        if self.secret and not draft.context.sender.is_gm:
            raise SECRET_ROLL()
        try:
            formula = parse(self.formula, draft.ruleset.default_sides)
        except ValueError as error:
            raise BAD_FORMULA(
                formula=self.formula, cause=str(error).removeprefix(f"{self.formula!r} ")
            ) from None
        draft.then(FreeRoll(self.label, str(formula), self.secret))
