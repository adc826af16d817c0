"""Who is left on autoplay. It is part of the record, so it outlasts a restart and a rewind."""

from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import Public, Who
from ransen.domain.kernel.base.values import Ids, Side
from ransen.domain.kernel.engine.admission import NOT_YOUR_COMBATANT
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Command, RecordEvent
from ransen.domain.kernel.model.state import Autoplay, Play, Record

WHOM_TO_PLAY = Refusal.declare(
    "bad_target", "Give either `side` or `actors`.", "`side` か `actors` のどちらか一方を指定してください。"
)
AUTOPLAY_UNCHANGED = Refusal.declare(
    "no_change",
    "Nobody's autoplay would change to {state:term}.",
    "自動操作が「{state:term}」に変わる参加者はいません。",
)


class AutoplaySet(RecordEvent, frozen=True, tag="AutoplaySet"):
    combatant: Who
    state: Public[Autoplay]

    def note(self, record: Record) -> Record:
        others = {each: state for each, state in record.autoplay.items() if each != self.combatant}
        if self.state is not Autoplay.OFF:
            others[self.combatant] = self.state
        return replace(record, autoplay=others)


class SetAutoplay(Command[Play], frozen=True, tag="SetAutoplay"):
    """Leave `actors`, or all who are now of a `side`, to play themselves. A player may, for its own."""

    gm_only = False
    during_prompt = True

    actors: Ids = ()
    side: Side | None = None
    state: Autoplay = Autoplay.PLAYING

    def decide(self, draft: Draft[Play]) -> None:
        sender, record = draft.context.sender, draft.record
        chosen = chosen_by(draft, self.actors, self.side)
        for each in () if sender.is_gm else chosen:
            if record.seats.get(each) != sender.seat:
                raise NOT_YOUR_COMBATANT(actor=each)
        changing = [each for each in chosen if record.autoplay.get(each, Autoplay.OFF) is not self.state]
        if not changing:
            raise AUTOPLAY_UNCHANGED(state=self.state)
        for each in changing:
            draft.emit(AutoplaySet(each, self.state))


def chosen_by(draft: Draft[Play], actors: tuple[str, ...], side: Side | None) -> list[str]:
    """A player's side is only the combatants that its seat commands."""
    if (side is None) == (not actors):
        raise WHOM_TO_PLAY()
    for each in actors:
        draft.require(each)
    sender, seats = draft.context.sender, draft.record.seats
    of_side = [each.id for each in draft.play.combatants.values() if each.side is side]
    return list(dict.fromkeys(actors)) or [
        it for it in of_side if sender.is_gm or seats.get(it) == sender.seat
    ]


def pause_autoplay(draft: Draft[Play]) -> None:
    """After going back. Otherwise autoplay would at once play again what has just been taken back."""
    for each, state in draft.record.autoplay.items():
        if state is Autoplay.PLAYING and each in draft.play.combatants:
            draft.emit(AutoplaySet(each, Autoplay.PAUSED))
