"""The actions that use a power (E27): spells, abilities, skills, potions, wands, scrolls, the GM's own."""

from collections.abc import Collection, Iterable
from typing import ClassVar

from msgspec.structs import replace

from ransen.domain.elona.actions.attacking import ids_of
from ransen.domain.elona.actions.starting import Plan, Started, action_tags, start
from ransen.domain.elona.model.content import Power, Skill
from ransen.domain.elona.model.state import ElonaDraft, Fighter
from ransen.domain.elona.turns.turns import (
    ActionTaken,
    FinishTurn,
    NormalAction,
    after_action,
    take_open_turn,
    take_turn,
)
from ransen.domain.kernel.abilities.moments import announce
from ransen.domain.kernel.abilities.targeting import targets_of
from ransen.domain.kernel.abilities.using import ranked, take_offer
from ransen.domain.kernel.base.names import did_you_mean
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Cell, FightStatus, Id, Ids
from ransen.domain.kernel.engine.admission import FIGHT_ENDED, NOT_STARTED, PROMPT_OPEN
from ransen.domain.kernel.engine.messages import UNTIL_CLOSED
from ransen.domain.kernel.engine.spelling import names_of
from ransen.domain.kernel.mechanics.conditions import can_act
from ransen.domain.kernel.model.abilities.ability import Rank, Usage
from ransen.domain.kernel.model.abilities.kit import Owned
from ransen.domain.kernel.model.abilities.uses import Aim, Feats, Target, Targets
from ransen.domain.kernel.model.abilities.when import On
from ransen.domain.kernel.model.content import Entry
from ransen.domain.kernel.model.forecast import Forecast
from ransen.domain.kernel.rulings.improvise import Improvise

SIGHT_M = 256

NOT_LEARNT = Refusal.declare(
    "not_learnt",
    "The sheet of {actor:who} does not list {name:name}. {hint}",
    "{actor:who}は{name:name}を習得していません。{hint}",
    rule="E27",
)


NO_TURNS_OUT_OF_COMBAT = Refusal.declare(
    "not_your_turn",
    "There are no turns out of combat. Send it with `free`.",
    "戦闘の外に手番はありません。手番を使わない行動として行ってください。",
    rule="E26",
)
NOT_AN_ACTION = Refusal.declare(
    "not_an_action",
    "{ability:name} is not used this way. It works by itself, or is declared in `feats`.",
    "{ability:name}は単独では使えません。自動で働くか、ほかの行動に宣言するものです。",
    rule="E30",
)
BEFORE_THE_FIGHT = Refusal.declare(
    "already_running",
    "{ability:name} is used before the fight starts, by one who can act.",
    "{ability:name}は、戦闘が始まる前に、行動できる者が使います。",
    rule="E30",
)
WHICH_ABILITY = Refusal.declare(
    "unknown_ability",
    "Name the `ability` to use, or the `prompt` to answer.",
    "使う能力（`ability`）か、答える確認（`prompt`）を指定してください。",
)


class Using(NormalAction, frozen=True, kw_only=True):
    """It takes the normal action, unless its power says another `use`.

    `feats` names what is declared on it, and `spare` are those whom an area leaves out, if a feat allows it.
    """

    statuses = UNTIL_CLOSED
    action_tag: ClassVar[str]

    targets: Targets = ()
    at: Cell | None = None
    feats: Feats = ()
    rank: Rank | None = None
    spare: Ids = ()

    def owned(self, draft: ElonaDraft, actor: Fighter) -> Owned:
        raise NotImplementedError

    def consume(self, draft: ElonaDraft) -> None:
        """Whatever is used up besides the power's own cost."""

    def decide(self, draft: ElonaDraft) -> None:
        started, is_normal = self._start(draft)
        started.queue(draft)
        self.consume(draft)
        use, aimed = started.release.use, next(iter(started.release.aim.targets), None)
        actor, others = draft.play.combatants[self.actor], started.release.aim.ids[1:]
        if is_normal:
            after_action(draft, actor, use.tags if started.rounds == 1 else (), aimed, others)
            return
        announce(draft, On.ACTION_DONE, actor, None, aimed, use.tags, others=others)
        if self.end_turn:
            draft.then(FinishTurn(self.actor))

    def forecast(self, draft: ElonaDraft) -> Forecast | None:
        return self._start(draft)[0].forecast(draft)

    def _start(self, draft: ElonaDraft) -> tuple[Started, bool]:
        """Also whether it took a normal action."""
        status = draft.play.status
        if status is FightStatus.ENDED:
            raise FIGHT_ENDED(command=self.tag())
        actor = (
            take_turn(draft, self.actor)
            if status is FightStatus.RUNNING
            else draft.play.combatants[self.actor]
        )
        power, _, rank = ranked(self.owned(draft, actor), self.rank)
        assert isinstance(power, Power)
        if power.always_on or power.declared_on:
            raise NOT_AN_ACTION(ability=power.id)
        if power.usage is not Usage.OPENING and status is FightStatus.SETUP:
            raise NOT_STARTED(command=self.tag())
        if power.usage is Usage.OPENING and (status is FightStatus.RUNNING or not can_act(draft.play, actor)):
            raise BEFORE_THE_FIGHT(ability=power.id)
        ids = tuple(dict.fromkeys(ids_of(draft, self.targets)))
        tags, is_normal = action_tags(power, self.action_tag), power.usage is Usage.MAJOR
        if is_normal:
            tags = self.spend_action(draft, tags, ids)
        aim = Aim(tuple(map(Target, ids)), self.at, self.spare)
        return start(draft, actor.id, Plan(self.tag(), power, aim, tags, rank, self.feats)), is_normal


def _require_learnt(actor: Fighter, name: str, learnt: Collection[str], entries: Iterable[Entry]) -> None:
    if name not in learnt:
        names = names_of(entries)
        hint = did_you_mean(name, {each: names.get(each, ()) for each in learnt})
        raise NOT_LEARNT(actor=actor.id, name=name, hint=hint)


class CastSpell(Using, frozen=True, tag="CastSpell"):
    """Spend MP on a spell from the sheet: on `targets`, or if it covers an area, `at` a cell."""

    action_tag = "spell"

    spell: Id

    def owned(self, draft: ElonaDraft, actor: Fighter) -> Owned:
        _require_learnt(actor, self.spell, actor.sheet.spells, draft.play.content.spells)
        return Owned(draft.play.content.require("spells", self.spell, "spell"), None, 1)


class UseAbility(Using, frozen=True, tag="UseAbility"):
    """Use an `ability` of the sheet, or take the one that a `prompt` offers."""

    action_tag = "ability"
    during_prompt = True

    ability: Id | None = None
    prompt: Id | None = None

    def decide(self, draft: ElonaDraft) -> None:
        if self.prompt is not None:
            more = bool(self.targets or self.at or self.feats or self.rank or self.spare or self.keep_turn)
            take_offer(
                draft, self.actor, self.prompt, self.tag(), self.ability, more or self.end_turn is not None
            )
        elif draft.play.prompts:
            raise PROMPT_OPEN()
        else:
            super().decide(draft)

    def forecast(self, draft: ElonaDraft) -> Forecast | None:
        return super().forecast(draft) if self.prompt is None else None

    def owned(self, draft: ElonaDraft, actor: Fighter) -> Owned:
        if self.ability is None:
            raise WHICH_ABILITY()
        owned = draft.play.kit_of(actor).owned
        _require_learnt(actor, self.ability, owned, draft.play.content.abilities)
        return owned[self.ability][0]


class UseSkill(Using, frozen=True, tag="UseSkill"):
    """Make a check on a skill from the sheet, such as `negotiation`. The GM modifies the stat `check`."""

    action_tag = "skill"

    skill: Id

    def owned(self, draft: ElonaDraft, actor: Fighter) -> Owned:
        """Without an entry in the content it is a bare check, about anyone in sight."""
        _require_learnt(actor, self.skill, actor.sheet.skills, draft.play.content.skills)
        entry = draft.play.content.section("skills").get(self.skill)
        return Owned(entry or Skill(id=self.skill, range_m=SIGHT_M), None, 1)


def improvise(draft: ElonaDraft, command: Improvise[Power]) -> None:
    """The GM has judged range and walls. It costs MP and a normal action as a spell would, unless `free`."""
    started = _start_improvised(draft, command)
    started.queue(draft)
    if not command.free:
        use, aim = started.release.use, started.release.aim
        after_action(draft, draft.play.combatants[use.actor], use.tags, next(iter(aim.targets), None))


def forecast_improvised(draft: ElonaDraft, command: Improvise[Power]) -> Forecast:
    return _start_improvised(draft, command).forecast(draft)


def _start_improvised(draft: ElonaDraft, command: Improvise[Power]) -> Started:
    power = replace(command.action, rounds=1) if command.free else command.action
    if power.always_on or power.declared_on:
        raise NOT_AN_ACTION(ability=power.id)
    if not command.free:
        if draft.play.status is not FightStatus.RUNNING:
            raise NO_TURNS_OUT_OF_COMBAT()
        take_open_turn(draft, command.actor)
        draft.emit(ActionTaken(command.actor, command.tag(), keeps_turn=False))
    aim = Aim(tuple(dict.fromkeys(targets_of(command.targets))), command.at)
    return start(
        draft, command.actor, Plan(command.tag(), power, aim, action_tags(power, "ability"), improvised=True)
    )
