"""Counts: rolling them (E7), the order that they give (E8, E9), and their changes in mid-round (E12)."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from ransen.domain.elona.model.state import TURN_COST, ElonaDraft, ElonaPlay, Fighter
from ransen.domain.elona.model.stats import lasting, lasting_speed, terms
from ransen.domain.kernel.abilities.scene import Scene, may_modify
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import OWNERS, MaybeWho, Public, Who
from ransen.domain.kernel.base.values import Modifier, Modifiers, Side, term, total
from ransen.domain.kernel.engine.messages import RUNNING, Event, Step
from ransen.domain.kernel.engine.ruling import BY_GM, CombatantRuling
from ransen.domain.kernel.model.combatant import ACTIVE
from ransen.domain.kernel.model.views import Turn

SURPRISE_PENALTY = -20
# Whatever the modifiers, a round stays short enough to play and to list.
MAX_COUNT = 999
TIE_ORDER = {Side.FRIENDLY: 0, Side.NEUTRAL: 1, Side.HOSTILE: 2}
_TEMPO = ("speed", "initiative")

NO_COUNT = Refusal.declare(
    "no_count",
    "{combatant:who} has rolled no initiative for this round.",
    "{combatant:who}は、このラウンドのイニシアチブをまだ振っていません。",
)


class InitiativeRolled(Event[ElonaPlay], frozen=True, tag="InitiativeRolled"):
    """The `CountsSet` that follows puts the count into play."""

    combatant: Who
    faces: Public[tuple[int, ...]]
    modifiers: Annotated[Modifiers, OWNERS]
    count: Annotated[int, OWNERS]
    rule: Public[str]


class CountsSet(Event[ElonaPlay], frozen=True, tag="CountsSet"):
    """All the counts just rolled, at once, so that a large round starts in linear time."""

    counts: Mapping[str, int]
    latecomer: MaybeWho

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        return replace(play, counts={**play.counts, **self.counts})


class CountChanged(Event[ElonaPlay], frozen=True, tag="CountChanged"):
    combatant: Who
    before: Annotated[int, OWNERS]
    count: Annotated[int, OWNERS]
    rule: Public[str]

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        return replace(play, counts={**play.counts, self.combatant: self.count})


def roll_initiative(draft: ElonaDraft, fighters: Iterable[Fighter], latecomer: str | None = None) -> None:
    """E7: 2D10 + speed + modifiers, even for those unable to act. E6: 20 less for the surprised."""
    surprised, rule = set(draft.play.surprised), "E7" if latecomer is None else "E15"
    counts = {}
    for fighter in fighters:
        faces = draft.roll("initiative", fighter.id, 2, 10)
        scene = Scene(draft, fighter)
        modifiers = terms(scene, "speed", (Modifier("speed", fighter.sheet.speed),))
        if (speed := total(modifiers)) < 0:
            modifiers += (Modifier("speed_floor", -speed),)
        modifiers += terms(scene, "initiative")
        if fighter.id in surprised:
            modifiers += term("surprised", SURPRISE_PENALTY)
        counts[fighter.id] = min(sum(faces) + total(modifiers), MAX_COUNT)
        draft.emit(InitiativeRolled(fighter.id, faces, modifiers, counts[fighter.id], rule))
    draft.emit(CountsSet(counts, latecomer))


class RollLatecomer(Step[ElonaPlay], frozen=True, tag="RollLatecomer"):
    combatant: str

    def run(self, draft: ElonaDraft) -> None:
        fighter = draft.play.active(self.combatant)
        if fighter is not None and fighter.id not in draft.play.counts:
            roll_initiative(draft, [fighter], latecomer=fighter.id)


def shift_count(draft: ElonaDraft, before: Fighter, after: Fighter) -> None:
    """E12: a change of speed, or of a modifier on initiative, moves the current count by as much."""
    play = draft.play
    same_base = before.sheet is after.sheet and before.gear is after.gear
    if same_base and not (may_modify(draft, before, None, _TEMPO) or may_modify(draft, after, None, _TEMPO)):
        return

    def tempo(fighter: Fighter) -> int:
        return lasting_speed(draft, fighter) + lasting(draft, fighter, "initiative")

    if after.id in play.counts and (shift := tempo(after) - tempo(before)):
        count = play.counts[after.id]
        draft.emit(CountChanged(after.id, count, min(count + shift, MAX_COUNT), "E12"))


class SetCount(CombatantRuling[ElonaPlay], frozen=True, tag="SetCount"):
    """Set an initiative count. Whoever holds the turn keeps it."""

    statuses = RUNNING

    count: Annotated[int, Meta(ge=-MAX_COUNT, le=MAX_COUNT)]

    def enact(self, draft: ElonaDraft) -> None:
        if draft.play.between_rounds or self.combatant not in draft.play.counts:
            raise NO_COUNT(combatant=self.combatant)
        draft.emit(CountChanged(self.combatant, draft.play.counts[self.combatant], self.count, BY_GM))


def next_up(play: ElonaPlay) -> list[Fighter]:
    """E8: those with the highest count above 0. E9: of them, the earliest side. They are in joining order."""
    tied: list[Fighter] = []
    top, counts = 1, play.counts
    for combatant_id, fighter in play.combatants.items():
        count = counts.get(combatant_id, 0)
        if count >= top and fighter.state is ACTIVE:
            if count > top:
                top, tied = count, []
            tied.append(fighter)
    if len(tied) < 2:
        return tied
    side = min({fighter.side for fighter in tied}, key=TIE_ORDER.__getitem__)
    return [fighter for fighter in tied if fighter.side is side]


def turns(play: ElonaPlay) -> list[Turn]:
    """Every turn that this round has yet to finish, in order."""
    if play.between_rounds:
        return []
    current, coming = [], []
    for place, fighter in enumerate(play.combatants.values()):
        count = play.counts.get(fighter.id, 0)
        if fighter.id == play.holder:
            current.append(Turn(fighter.id, count))
            count -= TURN_COST
        if fighter.standing:
            side = TIE_ORDER[fighter.side]
            coming += [(-each, side, place, fighter.id) for each in range(count, 0, -TURN_COST)]
    return current + [Turn(combatant_id, -negated) for negated, _, _, combatant_id in sorted(coming)]
