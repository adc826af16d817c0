"""The base classes of commands, steps and events. Each is a tagged struct that holds its own logic."""

from typing import TYPE_CHECKING, Annotated, ClassVar, Generic, TypeVar

from msgspec import Meta, Struct

from ransen.domain.kernel.base.values import ONE_LINE, FightStatus, Id, Name, Number, Plain, Situational
from ransen.domain.kernel.dice.formula import MAX_SIDES
from ransen.domain.kernel.engine.context import Need
from ransen.domain.kernel.model.state import Play, Record

if TYPE_CHECKING:
    from ransen.domain.kernel.engine.draft import Draft
    from ransen.domain.kernel.model.forecast import Forecast

P = TypeVar("P", bound=Play)

Faces = Annotated[tuple[Annotated[int, Meta(ge=1, le=MAX_SIDES)], ...], Meta(max_length=20_000)]
# 0 stands for the `00` of a D100, or the `0` of a D10.
TypedFaces = Annotated[tuple[Annotated[int, Meta(ge=0, le=MAX_SIDES)], ...], Meta(max_length=20_000)]
Situationals = Annotated[tuple[Situational, ...], Meta(max_length=50)]

RUNNING = frozenset({FightStatus.RUNNING})
UNTIL_CLOSED = frozenset({FightStatus.SETUP, FightStatus.RUNNING, FightStatus.ENDED})
ALWAYS = frozenset(FightStatus)


class Claim(Plain, frozen=True):
    """A modifier that a player takes for one action of their own combatant. Everyone reads the `reason`."""

    stat: Id
    value: Number
    reason: Annotated[str, Meta(min_length=1, max_length=120, pattern=ONE_LINE)]


def _untagged(_class_name: str) -> str:
    """Stops msgspec from using the class name as the tag, so that a rename changes nothing stored."""
    return ""


class Message(Struct, frozen=True, gc=False, tag_field="type", tag=_untagged):
    @classmethod
    def tag(cls) -> str:
        return str(cls.__struct_config__.tag)


class Event(Message, Generic[P], frozen=True):
    """An outcome. `evolve` neither rolls nor judges, so no later change of a rule alters a stored fight."""

    def evolve(self, play: P) -> P:
        return play


class RecordEvent(Event[Play], frozen=True):
    """An event that also changes the `Record`, the part of the state that a rewind keeps."""

    def note(self, record: Record) -> Record:
        raise NotImplementedError


class Step(Message, Generic[P], frozen=True):
    """A piece of work on the agenda. It may roll, but must not refuse for a rule, which could reveal a die.

    A step can wait behind a prompt while the GM changes the fight. So it holds ids and not objects, and
    checks that they are still valid when it runs.
    """

    def run(self, draft: "Draft[P]") -> None:
        raise NotImplementedError

    def is_harmless(self, play: P) -> bool:
        """True only if it cannot lead to a hit or to damage, so that a preview may stop before it."""
        return False


class Command(Message, Generic[P], frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """`decide` validates, emits, and puts steps on the agenda. It cannot roll."""

    gm_only: ClassVar[bool] = True
    statuses: ClassVar[frozenset[FightStatus]] = UNTIL_CLOSED
    during_prompt: ClassVar[bool] = False
    # True if it only sets values. It can then be part of a Batch, and is refused if it would change nothing.
    is_edit: ClassVar[bool] = False
    # It only moves its actor, so TakeBackMove can undo it.
    is_move: ClassVar[bool] = False
    needs: ClassVar[frozenset[Need]] = frozenset()

    faces: TypedFaces | None = None
    entropy: Name | None = None
    modifiers: Situationals = ()
    claims: Annotated[tuple[Claim, ...], Meta(max_length=10)] = ()

    def decide(self, draft: "Draft[P]") -> None:
        raise NotImplementedError

    def forecast(self, draft: "Draft[P]") -> "Forecast | None":
        """What the command would do. It is asked only of one that `decide` accepts."""
        return None

    def looks_back(self) -> bool:
        """Whether the command goes back to an earlier version, and so needs `Context.earlier`."""
        return False


class Action(Command[P], frozen=True):
    """A command for one combatant, from its seat or the GM. The kernel has checked that `actor` exists."""

    gm_only = False
    statuses = RUNNING

    actor: Id
