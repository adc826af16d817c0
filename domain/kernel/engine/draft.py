"""The private copy of a fight that a command works on. Each event takes effect in it at once."""

from typing import TYPE_CHECKING, Any, Generic, TypeVar

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Situational
from ransen.domain.kernel.base.wording import message
from ransen.domain.kernel.dice.formula import Formula
from ransen.domain.kernel.dice.sources import DiceSource, Scoring, Verdict
from ransen.domain.kernel.engine.context import Context
from ransen.domain.kernel.engine.messages import Event, RecordEvent, Step
from ransen.domain.kernel.model.forecast import Result
from ransen.domain.kernel.model.state import Play, Record

if TYPE_CHECKING:
    from ransen.domain.kernel.engine.ruleset import Ruleset

P_co = TypeVar("P_co", bound=Play, covariant=True)

# An event or step for any `Play`, the kernel's or a ruleset's.
AnyEvent = Event[Any]
AnyStep = Step[Any]

# A step, an event, this many dice and this many checks each count as one unit of work, since they take about
# as long. A check is one look at a trigger, a modifier, a condition or a named number of an ability.
DICE_PER_UNIT = 4
CHECKS_PER_UNIT = 8
# A command that does more work than this is refused. What follows it automatically is counted separately,
# and is never refused: see `abilities/allowance.py`.
MAX_WORK = 30_000

TOO_MANY_STEPS = Refusal.declare(
    "too_many_steps",
    "The command would take more than {limit} steps. Use fewer combatants, effects or dice at once.",
    "この操作は {limit} 手を超える処理になります。一度に扱う参加者や効果、ダイスを減らしてください。",
)
UNKNOWN_COMBATANT = Refusal.declare(
    "unknown_combatant",
    "The fight has no combatant '{combatant}'. {hint}",
    "参加者「{combatant}」は見つかりません。{hint}",
)
DID_YOU_MEAN = Words("Did you mean the id '{meant}'?", "ID「{meant}」のことですか。")


class Draft(Generic[P_co]):
    """The fight as one command has changed it so far.

    `plays` has the game before the first event, and after each event. `agenda` is a stack, so its last step
    runs next. `situational` has the modifiers that came with the command, and `applied` those of them that a
    rule has read.

    `automatic_from` is the value of `work` when the command's own action ended, or None until then. What
    follows is the turns and rounds that pass by themselves, and the steps that waited behind a prompt.
    """

    __slots__ = (
        "agenda",
        "applied",
        "automatic_from",
        "checks",
        "context",
        "dice",
        "drawn_before",
        "event_bytes",
        "events",
        "events_measured",
        "play",
        "plays",
        "queued",
        "record",
        "ruleset",
        "situational",
        "skips",
        "steps_run",
        "waiting_bytes",
    )

    def __init__(
        self, ruleset: "Ruleset", record: Record, play: P_co, context: Context, dice: DiceSource
    ) -> None:
        self.ruleset = ruleset
        self.record = record
        self.play = play
        self.context = context
        self.dice = dice
        self.events: list[AnyEvent] = []
        self.plays: list[Play] = [play]
        self.agenda: list[AnyStep] = []
        self.queued: list[AnyStep] = []
        self.situational: tuple[Situational, ...] = ()
        self.applied: tuple[Situational, ...] = ()
        self.drawn_before = dice.drawn
        self.automatic_from: int | None = None
        self.start_counting()

    def start_counting(self) -> None:
        self.steps_run = self.checks = self.skips = self.event_bytes = self.waiting_bytes = 0
        self.events_measured: int | None = None

    @property
    def version(self) -> int:
        """The version of the commit being made."""
        return self.record.version + 1

    @property
    def work(self) -> int:
        (opens, secrets), (opens_before, secrets_before) = self.dice.drawn, self.drawn_before
        dice = opens + secrets - opens_before - secrets_before
        return self.steps_run + len(self.events) + dice // DICE_PER_UNIT + self.checks // CHECKS_PER_UNIT

    def end_own_action(self) -> None:
        if self.automatic_from is None:
            self.automatic_from = self.work

    def require_room(self) -> None:
        """Refuses the command if its own action is too much work."""
        if self.automatic_from is None and self.work > MAX_WORK:
            raise TOO_MANY_STEPS(limit=MAX_WORK)

    def emit(self, event: AnyEvent) -> None:
        self.play = play = event.evolve(self.play)
        if isinstance(event, RecordEvent):
            self.record = event.note(self.record)
        self.events.append(event)
        self.plays.append(play)

    def then(self, *steps: AnyStep) -> None:
        """Queue steps to run right after the current command or step, ahead of the rest of the agenda."""
        self.queued += steps

    def report(self, result: Result, target: str, part: str | None = None, amount: int = 1) -> None:
        """Tell a preview what has just happened to a target. Real play ignores it."""

    def report_reading_hp(self, combatant_id: str) -> None:
        """Tell a preview that an ability depends on how much HP this combatant has left."""

    def require(self, combatant_id: str) -> None:
        if combatant_id not in self.play.combatants:
            meant = self.play.meant_by(combatant_id)
            hint = None if meant is None else message(DID_YOU_MEAN, meant=meant)
            raise UNKNOWN_COMBATANT(combatant=combatant_id, hint=hint)

    def known(self, combatant_id: str) -> bool:
        """Whether players may see the numbers on its sheet."""
        combatant = self.play.combatants[combatant_id]
        return not combatant.hidden and (combatant.known or combatant_id in self.record.seats)

    def roll(
        self,
        purpose: str,
        combatant_id: str | None,
        count: int,
        sides: int,
        *,
        secret: bool = False,
        verdict: Verdict | None = None,
    ) -> tuple[int, ...]:
        """Rolls dice and returns their faces. The rolls of a hidden combatant are always secret.

        Pass `verdict` if only the outcome matters, such as hit or miss. A preview then tries one sum for each
        outcome, and not every sum.
        """
        secret = secret or (combatant_id is not None and self.play.combatants[combatant_id].hidden)
        if verdict is None:
            return self.dice.roll(purpose, combatant_id, count, sides, secret).faces
        return self.dice.roll_judged(purpose, combatant_id, count, sides, secret, verdict).faces

    def roll_exploding(
        self, purpose: str, combatant_id: str, count: int, sides: int, score: Scoring, *, secret: bool = False
    ) -> list[tuple[int, ...]]:
        """The faces of each throw, for as long as `score` says to throw again."""
        secret = secret or self.play.combatants[combatant_id].hidden
        return self.dice.roll_exploding(purpose, combatant_id, count, sides, secret, score)

    def roll_formula(
        self, purpose: str, combatant_id: str | None, formula: Formula, *, secret: bool = False
    ) -> tuple[tuple[int, ...], int]:
        """The faces and the total. The dice are secret where they would give away a concealed sheet."""
        secret = secret or (combatant_id is not None and not self.known(combatant_id))
        faces: tuple[int, ...] = ()
        total = formula.bonus
        for place, rolled in enumerate(self.dice.roll_terms(purpose, combatant_id, formula.dice, secret)):
            faces += rolled
            total += formula.dice[place].sign * sum(rolled)
        return faces, total
