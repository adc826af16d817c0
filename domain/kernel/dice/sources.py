"""Where the dice of one command come from, and the list of those that it used."""

from collections.abc import Callable, Hashable, Sequence
from enum import StrEnum

from ransen.domain.kernel.base.values import Plain, RollRequest
from ransen.domain.kernel.dice.formula import Dice


class Source(StrEnum):
    OPEN = "open"
    SECRET = "secret"
    SUPPLIED = "supplied"
    REDO = "redo"


class Roll(Plain, frozen=True):
    """`index` is that of the first die in its seed's sequence. Players do not see a `secret` roll."""

    purpose: str
    combatant: str | None
    sides: int
    faces: tuple[int, ...]
    source: Source
    index: int | None
    secret: bool

    def answers(self, purpose: str, combatant: str | None, count: int, sides: int) -> bool:
        same_dice = len(self.faces) == count and self.sides == sides
        return same_dice and self.purpose == purpose and self.combatant == combatant


class RollAwaited(Exception):
    """The command has no faces for this roll, so its step must wait behind a prompt."""

    def __init__(self, request: RollRequest) -> None:
        self.request = request


# The face of a die, given whether its seed is the secret one, its index and its sides.
Draw = Callable[[bool, int, int], int]

# Given whether a throw is the first, and the sum of its dice: what it scores, and whether to throw again.
Scoring = Callable[[bool, int], tuple[int, bool]]

# Given the sum of a roll: what comes of it, such as success or failure.
Verdict = Callable[[int], Hashable]


class DiceSource:
    """Gives a command its dice, and lists them in `rolls`.

    `carried` are rolls that a paused step made in an earlier commit, and `kept` those that a redo reuses.
    `used` are the rolls of the step that is running.
    """

    __slots__ = ("carried", "drawn", "kept", "rolls", "used")

    def __init__(self, drawn: tuple[int, int]) -> None:
        self.drawn = drawn
        self.rolls: list[Roll] = []
        self.used: list[Roll] = []
        self.carried: list[Roll] = []
        self.kept: list[Roll] = []

    def roll(self, purpose: str, combatant: str | None, count: int, sides: int, secret: bool) -> Roll:
        roll = _take(self.carried, purpose, combatant, count, sides) if self.carried else None
        if roll is None:
            kept = _take(self.kept, purpose, combatant, count, sides) if self.kept else None
            if kept is None:
                roll = self.fresh(purpose, combatant, count, sides, secret)
            else:
                roll = Roll(purpose, combatant, sides, kept.faces, Source.REDO, None, secret)
            self.rolls.append(roll)
        self.used.append(roll)
        return roll

    def roll_judged(
        self, purpose: str, combatant: str | None, count: int, sides: int, secret: bool, verdict: Verdict
    ) -> Roll:
        """Real dice ignore the `verdict`. Previews and tactics use it to treat like rolls as one."""
        return self.roll(purpose, combatant, count, sides, secret)

    def roll_terms(
        self, purpose: str, combatant: str | None, terms: tuple[Dice, ...], secret: bool
    ) -> Sequence[tuple[int, ...]]:
        """The faces of each term of a formula."""
        return [self.roll(purpose, combatant, each.count, each.sides, secret).faces for each in terms]

    def roll_exploding(
        self, purpose: str, combatant: str | None, count: int, sides: int, secret: bool, score: Scoring
    ) -> list[tuple[int, ...]]:
        throws = [self.roll(purpose, combatant, count, sides, secret).faces]
        while score(len(throws) == 1, sum(throws[-1]))[1]:
            throws.append(self.roll(purpose, combatant, count, sides, secret).faces)
        return throws

    def fresh(self, purpose: str, combatant: str | None, count: int, sides: int, secret: bool) -> Roll:
        raise AssertionError("Only a step may roll, so that a command is validated before its first die.")

    def leftover(self) -> tuple[int, ...]:
        """The supplied faces that no roll has used. They are refused where a refusal tells no secret."""
        return ()


def _take(rolls: list[Roll], purpose: str, combatant: str | None, count: int, sides: int) -> Roll | None:
    for place, roll in enumerate(rolls):
        if roll.answers(purpose, combatant, count, sides):
            return rolls.pop(place)
    return None


class SeededDice(DiceSource):
    __slots__ = ("draw",)

    def __init__(self, drawn: tuple[int, int], draw: Draw) -> None:
        super().__init__(drawn)
        self.draw = draw

    def fresh(self, purpose: str, combatant: str | None, count: int, sides: int, secret: bool) -> Roll:
        opens, secrets = self.drawn
        if secret:
            source, first, self.drawn = Source.SECRET, secrets, (opens, secrets + count)
        else:
            source, first, self.drawn = Source.OPEN, opens, (opens + count, secrets)
        faces: tuple[int, ...] = ()
        for index in range(first, first + count):
            faces += (self.draw(secret, index, sides),)
        return Roll(purpose, combatant, sides, faces, source, first, secret)
