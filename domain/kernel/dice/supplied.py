"""Physical dice: the faces that a command carries, and who is asked when they run out."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import RollRequest
from ransen.domain.kernel.dice.sources import DiceSource, Roll, RollAwaited, Source

# These dice show their highest face as 0 or 00.
_NUMBERED_FROM_ZERO = (10, 100)

IMPOSSIBLE_FACE = Refusal.declare(
    "impossible_face",
    "A D{sides}, rolled for {purpose:term}, cannot show {face}.",
    "{purpose:term}の D{sides} で {face} は出ません。",
)
DICE_NEEDED = Refusal.declare(
    "dice_needed",
    "Roll {count}D{sides} for {purpose:term}, add the faces to `faces`, and send it again.",
    "{purpose:term}の {count}D{sides} を振り、出目を入力してください。",
)
TOO_MANY_FACES = Refusal.declare(
    "too_many_faces",
    "The command uses {used} of the {given} faces given. Send only those.",
    "この操作で使う出目は、入力された {given} 個のうち {used} 個です。必要な分だけ入力してください。",
)


def fitted(request: RollRequest, typed: Sequence[int]) -> tuple[int, ...]:
    """The faces of that roll, from the start of `typed`. Refuses too few, or one that the die lacks."""
    purpose, count, sides = request.purpose, request.count, request.sides
    zero = sides if sides in _NUMBERED_FROM_ZERO else 0
    faces = tuple([face or zero for face in typed[:count]])
    if impossible := [face for face in faces if not 1 <= face <= sides]:
        raise IMPOSSIBLE_FACE(sides=sides, purpose=purpose, face=impossible[0])
    if len(faces) < count:
        refusal = DICE_NEEDED(count=count, sides=sides, purpose=purpose)
        refusal.roll = request
        raise refusal
    return faces


class SuppliedDice(DiceSource):
    """`commands` says whether the sender is the one to ask for a combatant's rolls."""

    __slots__ = ("commands", "faces", "taken")

    def __init__(self, faces: Sequence[int], commands: Callable[[str | None], bool]) -> None:
        super().__init__((0, 0))
        self.faces = faces
        self.taken = 0
        self.commands = commands

    def fresh(self, purpose: str, combatant: str | None, count: int, sides: int, secret: bool) -> Roll:
        request = RollRequest(purpose, combatant, count, sides)
        faces = self.accept(request, self.faces[self.taken : self.taken + count])
        self.taken += count
        return Roll(purpose, combatant, sides, faces, Source.SUPPLIED, None, secret)

    def accept(self, request: RollRequest, typed: Sequence[int]) -> tuple[int, ...]:
        raise NotImplementedError

    def leftover(self) -> tuple[int, ...]:
        if self.taken < len(self.faces):
            raise TOO_MANY_FACES(used=self.taken, given=len(self.faces))
        return ()


class GmDice(SuppliedDice):
    """The GM's faces serve for anyone's rolls. Once they run out, a player's roll is asked of that player."""

    __slots__ = ("answering",)

    def __init__(self, faces: Sequence[int], commands: Callable[[str | None], bool], answering: bool) -> None:
        super().__init__(faces, commands)
        self.answering = answering

    def accept(self, request: RollRequest, typed: Sequence[int]) -> tuple[int, ...]:
        in_players_place = self.answering and self.taken == 0
        if not (typed or in_players_place or self.commands(request.combatant)):
            raise RollAwaited(request)
        return fitted(request, typed)


class PlayerDice(SuppliedDice):
    """A refusal would tell a player how the faces came out, so a roll that they do not fit waits instead.

    A free roll has no roller and touches no secret, so it is refused as the GM's is.
    """

    __slots__ = ()

    def accept(self, request: RollRequest, typed: Sequence[int]) -> tuple[int, ...]:
        if request.combatant is None:
            return fitted(request, typed)
        if self.commands(request.combatant):
            with suppress(Refusal):
                return fitted(request, typed)
        raise RollAwaited(request)

    def leftover(self) -> tuple[int, ...]:
        if self.rolls and all(roll.combatant is None for roll in self.rolls):
            return super().leftover()
        return tuple(self.faces[self.taken :])
