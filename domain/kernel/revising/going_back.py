"""What Rewind, Redo and Undo share: finding the earlier fight, and restoring its game and its seats."""

from collections.abc import Callable, Sequence

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.engine.context import Earlier
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Command
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.engine.ruling import Ruling
from ransen.domain.kernel.mechanics.autoplay import pause_autoplay
from ransen.domain.kernel.mechanics.seating import SeatAssigned
from ransen.domain.kernel.model.state import Fight, Play, Record
from ransen.domain.kernel.rulings.disputes import SettleDispute
from ransen.domain.kernel.rulings.rewind import restore_game

NOT_AN_EARLIER_VERSION = Refusal.declare(
    "no_such_version",
    "The fight is at version {version}. Go back to a version before that, from 1.",
    "戦闘は現在#{version}です。#1以降で、それより前の時点を指定してください。",
)
MODIFIERS_UNUSED = Refusal.declare(
    "modifier_unused",
    "{command:term} reads no `modifiers`. Give them in a Redo.",
    "「{command:term}」では修正は使われません。修正は「やり直し」に指定してください。",
)


class GoingBack(Ruling, frozen=True):
    """A ruling that restores an earlier version. Which version that is may take a search of the log."""

    is_edit = False

    def looks_back(self) -> bool:
        return True

    def first_candidate(self, record: Record) -> int:
        """The version at which the search begins."""
        raise NotImplementedError

    def next_candidate(self, ruleset: Ruleset, record: Record, then: Fight, following: bytes) -> int | None:
        """An earlier version to try, or None if `then` is the one. `following` is the commit after it."""
        return None


def ruling_in(command: Command[Play]) -> Command[Play]:
    """A verdict's correction, or else the command itself."""
    if isinstance(command, SettleDispute) and command.correction is not None:
        correction: Command[Play] = command.correction
        return correction
    return command


def find_earlier(
    ruleset: Ruleset, command: Command[Play], fight_at: Callable[[int], Fight], fulls: Sequence[bytes]
) -> Earlier | None:
    """`Context.earlier`, for a fight that is held in memory. `fulls` are all its commits, from the first."""
    ruling = ruling_in(command)
    if not isinstance(ruling, GoingBack):
        return None
    record = fight_at(len(fulls)).record
    version = ruling.first_candidate(record)
    while 1 <= version < record.version:
        then = fight_at(version)
        further = ruling.next_candidate(ruleset, record, then, fulls[version])
        if further is None:
            return Earlier(version, then.play, then.record.seats, fulls[version:])
        version = further
    return None


def require_earlier(draft: Draft[Play]) -> Earlier:
    if draft.context.earlier is None:
        raise NOT_AN_EARLIER_VERSION(version=draft.record.version)
    return draft.context.earlier


def refuse_modifiers(command: Command[Play]) -> None:
    if command.modifiers:
        raise MODIFIERS_UNUSED(command=command.tag())


def go_back(draft: Draft[Play], earlier: Earlier) -> None:
    """Restore the game, and give each combatant back to the seat that commanded it then."""
    restore_game(draft, earlier)
    pause_autoplay(draft)
    for combatant_id in sorted({*draft.record.seats, *earlier.seats}):
        if draft.record.seats.get(combatant_id) != earlier.seats.get(combatant_id):
            draft.emit(SeatAssigned(combatant_id, earlier.seats.get(combatant_id)))
