"""Taking, postponing and ending a turn (E8 to E10, E13, E22, E26)."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from ransen.domain.elona.combat.checks import suffer
from ransen.domain.elona.combat.recovery import Occasion, TryRecovery, due
from ransen.domain.elona.model.state import TURN_COST, ElonaDraft, ElonaPlay, Fighter, Stage
from ransen.domain.kernel.abilities.grants import grant_for, grants_of, spend_grant
from ransen.domain.kernel.abilities.moments import announce
from ransen.domain.kernel.abilities.tags import GRANTED
from ransen.domain.kernel.base.invalid import InvalidValue
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import OWNERS, MaybeWho, Mentions, Public, Who
from ransen.domain.kernel.engine.messages import Action, Event, Step
from ransen.domain.kernel.mechanics.expiry import expire_with_turn
from ransen.domain.kernel.model.abilities.active import NEW_TURN
from ransen.domain.kernel.model.abilities.uses import Target
from ransen.domain.kernel.model.abilities.when import On

T = TypeVar("T")

NOT_YOUR_TURN = Refusal.declare(
    "not_your_turn", "It is not the turn of {actor:who}.", "今は{actor:who}の手番ではありません。", rule="E9"
)
BEGIN_TURN_FIRST = Refusal.declare(
    "begin_turn_first",
    "{actor:who} has a condition or an action under way, so send BeginTurn first.",
    "{actor:who}には状態異常か継続中の行動があります。先に手番を開始してください。",
    rule="E9",
)
ACTION_SPENT = Refusal.declare(
    "action_spent",
    "{actor:who} has used this turn's normal action. Take a free action, or send EndTurn.",
    "{actor:who}は、この手番の通常行動をもう使っています。手番を使わない行動をするか、"
    "手番を終了してください。",
    rule="E26",
)
TURN_BEGUN = Refusal.declare(
    "turn_begun",
    "The turn of {actor:who} has already begun.",
    "{actor:who}の手番はもう始まっています。",
    rule="E9",
)


class TurnEnding(StrEnum):
    FINISHED = "finished"
    FORFEITED = "forfeited"
    OUT = "out"


class TurnOffered(Event[ElonaPlay], frozen=True, tag="TurnOffered"):
    """Players are not told of an offer that changed only for the hidden, of whom `unseen` is one."""

    actors: Mentions
    unseen: MaybeWho
    rule: Public[str] = "E9"

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        return replace(play, offered=self.actors)


class TurnBegan(Event[ElonaPlay], frozen=True, tag="TurnBegan"):
    """`checks` are the conditions that get a recovery check now."""

    combatant: Who
    count: Annotated[int, OWNERS]
    checks: Public[tuple[str, ...]]
    rule: Public[str] = "E8"

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        checked = play.checked
        if self.checks:
            checked = {**checked, self.combatant: checked.get(self.combatant, ()) + self.checks}
        return replace(
            play,
            holder=self.combatant,
            offered=(),
            stage=Stage.OPEN,
            checked=checked,
            moved_m=0,
            this_turn=play.postponed.get(self.combatant, NEW_TURN),
            postponed=without(play.postponed, self.combatant),
        )


class ActionTaken(Event[ElonaPlay], frozen=True, tag="ActionTaken"):
    """The turn's normal action is spent."""

    combatant: Who
    action: Public[str]
    keeps_turn: Public[bool]
    rule: Public[str] = "E26"

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        # Only a move goes on from where it stopped.
        moved_m = play.moved_m if self.action in ("Move", "Run") else 0
        return replace(
            play, stage=Stage.ACTED if self.keeps_turn else Stage.DONE, idle=False, moved_m=moved_m
        )


class TurnEnded(Event[ElonaPlay], frozen=True, tag="TurnEnded"):
    combatant: Who
    ending: Public[TurnEnding]
    count: Annotated[int, OWNERS]
    rule: Public[str]

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        return replace(
            play,
            holder=None,
            this_turn=NEW_TURN,
            counts={**play.counts, self.combatant: self.count},
            checked=without(play.checked, self.combatant),
            idle=play.idle and self.ending is TurnEnding.FORFEITED,
        )


class Waited(Event[ElonaPlay], frozen=True, tag="Waited"):
    """With `lost`, the count is down to 0 or less, and the turn does not resume."""

    combatant: Who
    amount: Public[int]
    count: Annotated[int, OWNERS]
    lost: Annotated[bool, OWNERS]
    rule: Public[str] = "E13"

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        counts = {**play.counts, self.combatant: self.count}
        checked = without(play.checked, self.combatant) if self.lost else play.checked
        postponed = play.postponed if self.lost else {**play.postponed, self.combatant: play.this_turn}
        return replace(
            play,
            holder=None,
            counts=counts,
            checked=checked,
            idle=False,
            postponed=postponed,
            this_turn=NEW_TURN,
        )


def without(by_id: Mapping[str, T], combatant_id: str) -> Mapping[str, T]:
    if combatant_id not in by_id:
        return by_id
    return {each: value for each, value in by_id.items() if each != combatant_id}


def begin_turn(draft: ElonaDraft, fighter: Fighter) -> None:
    """E22: one check for each condition; E13: but not for those checked before it waited."""
    resumed = fighter.id in draft.play.postponed
    if not resumed:
        expire_with_turn(draft, fighter.id, "E14")
    play = draft.play
    fighter = play.combatants[fighter.id]
    checks: tuple[str, ...] = ()
    if fighter.conditions:
        done = set(play.checked.get(fighter.id, ()))
        # E23: what a condition eased into in this turn waits for the next.
        done |= {each.improves_to for each in play.content.conditions if each.id in done and each.improves_to}
        checks = tuple(each for each in due(play, fighter) if each not in done)
        draft.then(*(TryRecovery(fighter.id, condition, Occasion.TURN) for condition in checks))
    draft.emit(TurnBegan(fighter.id, play.counts[fighter.id], checks))
    if not resumed:
        announce(draft, On.TURN_START, fighter)


def end_turn(draft: ElonaDraft, combatant_id: str, ending: TurnEnding) -> None:
    """E8: a turn costs 10. E10: so does one that is forfeited."""
    rule = "E10" if ending is TurnEnding.FORFEITED else "E8"
    draft.emit(TurnEnded(combatant_id, ending, draft.play.counts[combatant_id] - TURN_COST, rule))
    announce(draft, On.TURN_END, draft.play.combatants[combatant_id])


def _require_turn(play: ElonaPlay, actor: str) -> None:
    """That the actor holds the turn, or may take it."""
    if play.holder != actor and (play.holder is not None or actor not in play.offered):
        raise NOT_YOUR_TURN(actor=actor)


def take_turn(draft: ElonaDraft, actor: str) -> Fighter:
    """E9: one who is offered the turn takes it by acting, unless something must come first."""
    _require_turn(draft.play, actor)
    fighter = draft.play.combatants[actor]
    if draft.play.holder is None:
        if fighter.conditions or fighter.long_action:
            raise BEGIN_TURN_FIRST(actor=actor)
        begin_turn(draft, fighter)
    return draft.play.combatants[actor]


def take_open_turn(draft: ElonaDraft, actor: str) -> Fighter:
    fighter = take_turn(draft, actor)
    if draft.play.stage is not Stage.OPEN:
        raise ACTION_SPENT(actor=actor)
    return fighter


def after_action(
    draft: ElonaDraft,
    fighter: Fighter,
    tags: tuple[str, ...],
    aimed: Target | None = None,
    others: tuple[str, ...] = (),
) -> None:
    """For a normal action. E21: overload, for one, hurts after each."""
    announce(draft, On.ACTION_DONE, draft.play.combatants[fighter.id], None, aimed, tags, others=others)
    for affliction in draft.play.afflictions(fighter) if fighter.conditions else ():
        suffer(draft, fighter.id, affliction.id, affliction.after_action, "E21")


def has_granted_action(play: ElonaPlay, actor: str) -> bool:
    """One against someone who has fallen is of no use."""
    return any(each.target is None or any(map(play.active, each.targets)) for each in grants_of(play, actor))


class NormalAction(Action[ElonaPlay], frozen=True, kw_only=True):
    """E26: one a turn. It ends the turn, unless `keep_turn` leaves room for free actions.

    `end_turn` says the opposite, in the word that every ruleset takes.
    """

    keep_turn: bool = False
    end_turn: bool | None = None

    def validate(self) -> None:
        if self.keep_turn and self.end_turn:
            raise InvalidValue(
                "Give either `keep_turn` or `end_turn`",
                "`keep_turn` か `end_turn` のどちらか一方を指定してください",
            )

    @property
    def keeps_turn(self) -> bool:
        return self.keep_turn or self.end_turn is False

    def perform(self, draft: ElonaDraft, actor: Fighter) -> None:
        raise NotImplementedError

    def decide(self, draft: ElonaDraft) -> None:
        actor = take_turn(draft, self.actor)
        tags = self.spend_action(draft)
        self.perform(draft, actor)
        after_action(draft, actor, tags)

    def spend_action(
        self, draft: ElonaDraft, tags: tuple[str, ...] = (), targets: tuple[str, ...] = ()
    ) -> tuple[str, ...]:
        """Spends the turn's normal action, or else one that an ability granted. Gives the action's tags."""
        if draft.play.stage is not Stage.OPEN:
            if (grant := grant_for(draft.play, self.actor, None, tags, targets)) is None:
                raise ACTION_SPENT(actor=self.actor)
            spend_grant(draft, grant)
            tags = (*tags, GRANTED) if grant.tags else tags
        draft.emit(ActionTaken(self.actor, self.tag(), self.keeps_turn))
        return tags


class FreeAction(Action[ElonaPlay], frozen=True, kw_only=True):
    """E29: any number in one's own turn."""

    end_turn: bool = False

    def perform(self, draft: ElonaDraft, actor: Fighter) -> None:
        raise NotImplementedError

    def decide(self, draft: ElonaDraft) -> None:
        self.perform(draft, take_turn(draft, self.actor))
        if self.end_turn:
            draft.then(FinishTurn(self.actor))


class FinishTurn(Step[ElonaPlay], frozen=True, tag="FinishTurn"):
    actor: str

    def run(self, draft: ElonaDraft) -> None:
        if draft.play.holder == self.actor and draft.play.active(self.actor):
            end_turn(draft, self.actor, TurnEnding.FINISHED)


class BeginTurn(Action[ElonaPlay], frozen=True, tag="BeginTurn"):
    """Take a turn that is offered to several, and make its recovery checks."""

    def decide(self, draft: ElonaDraft) -> None:
        _require_turn(draft.play, self.actor)
        if draft.play.holder is not None:
            raise TURN_BEGUN(actor=self.actor)
        begin_turn(draft, draft.play.combatants[self.actor])


class EndTurn(Action[ElonaPlay], frozen=True, tag="EndTurn"):
    """End the turn, used or not."""

    def decide(self, draft: ElonaDraft) -> None:
        take_turn(draft, self.actor)
        end_turn(draft, self.actor, TurnEnding.FINISHED)


class Wait(Action[ElonaPlay], frozen=True, tag="Wait"):
    """Postpone the turn, by lowering one's count by 1 to 9 in place of 10."""

    amount: Annotated[int, Meta(ge=1, le=9)]

    def decide(self, draft: ElonaDraft) -> None:
        take_open_turn(draft, self.actor)
        count = draft.play.counts[self.actor] - self.amount
        draft.emit(Waited(self.actor, self.amount, count, lost=count <= 0))
        if count <= 0:
            announce(draft, On.TURN_END, draft.play.combatants[self.actor])
