"""The commands that use an ability, a spell or an item, and the GM's improvised action."""

from msgspec.structs import replace

from ransen.domain.kernel.abilities.resources import change_resource
from ransen.domain.kernel.abilities.scene import ITEM, Scene
from ransen.domain.kernel.abilities.targeting import targets_of
from ransen.domain.kernel.abilities.using import ranked, require_usable, take_offer
from ransen.domain.kernel.base.names import did_you_mean
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Cell, FightStatus, Id, Ids
from ransen.domain.kernel.engine.admission import NOT_STARTED, PROMPT_OPEN
from ransen.domain.kernel.engine.messages import UNTIL_CLOSED, Action
from ransen.domain.kernel.model.abilities.ability import Rank, Usage, ref_of
from ransen.domain.kernel.model.abilities.kit import Owned
from ransen.domain.kernel.model.abilities.uses import Aim, Feats, Target, Targets
from ransen.domain.kernel.model.forecast import Forecast
from ransen.domain.kernel.rulings.improvise import Improvise
from ransen.domain.sword_world.actions.starting import (
    AbilityUsed,
    ActionImprovised,
    ItemUsed,
    Plan,
    SpellCast,
    Started,
    start,
)
from ransen.domain.sword_world.model.content import Spell
from ransen.domain.sword_world.model.state import Fighter, SwordDraft
from ransen.domain.sword_world.turns.major_actions import major_action
from ransen.domain.sword_world.turns.rounds import able
from ransen.domain.sword_world.turns.turns import FinishTurn, TurnAction, take_turn_to_act

CANNOT_ACT = Refusal.declare(
    "cannot_act", "{actor:who} is unable to act.", "{actor:who}は行動できない状態です。", rule="S5"
)
UNKNOWN_SPELL = Refusal.declare(
    "unknown_spell",
    "The sheet of {actor:who} has no spell {spell:name}. {hint}",
    "{actor:who}のシートに魔法「{spell:name}」はありません。{hint}",
    rule="S23",
)
UNKNOWN_ABILITY = Refusal.declare(
    "unknown_ability",
    "The sheet of {actor:who} has no ability {ability:name}. {hint}",
    "{actor:who}のシートに能力「{ability:name}」はありません。{hint}",
    rule="S26",
)
WHICH_ABILITY = Refusal.declare(
    "unknown_ability",
    "Name the `ability` to use, or the `prompt` to answer.",
    "使う能力（`ability`）か、答える確認（`prompt`）を指定してください。",
)
NOT_IN_PACK = Refusal.declare(
    "not_in_pack",
    "{actor:who} carries no {item:name}. {hint}",
    "{actor:who}は{item:name}を持っていません。{hint}",
)


class Use(TurnAction, frozen=True, kw_only=True):
    """Once the fight has ended, whatever is not hostile can be used without a turn.

    `pay_from` is an item that holds MP, and `spare` are those whom an area leaves out, if a feat allows it.
    """

    statuses = UNTIL_CLOSED

    targets: Targets = ()
    at: Cell | None = None
    part: Id | None = None
    with_part: Id | None = None
    feats: Feats = ()
    rank: Rank | None = None
    pay_from: Id | None = None
    spare: Ids = ()

    def use(self, draft: SwordDraft, actor: Fighter) -> Started:
        raise NotImplementedError

    def decide(self, draft: SwordDraft) -> None:
        self._started(draft).queue(draft)
        if self.end_turn:
            draft.then(FinishTurn(self.actor))

    def forecast(self, draft: SwordDraft) -> Forecast | None:
        return self._started(draft).forecast(draft)

    def _started(self, draft: SwordDraft) -> Started:
        if draft.play.status is FightStatus.RUNNING:
            return self.use(draft, take_turn_to_act(draft, self.actor))
        if not able(draft.play, actor := draft.play.combatants[self.actor]):
            raise CANNOT_ACT(actor=self.actor)
        return self.use(draft, actor)

    def _plan(self, draft: SwordDraft, actor: Fighter, held: list[Owned]) -> Plan:
        """Of several parts that have the ability, the one named uses it, or else the
        first that is free to.
        """
        if draft.play.status is FightStatus.SETUP and held[0].ability.usage is not Usage.OPENING:
            raise NOT_STARTED(command=self.tag())
        fitting = [each for each in held if each.part in (None, self.with_part or each.part)] or held
        owned = min(fitting, key=lambda each: not _ready(draft, actor, each)) if fitting[1:] else fitting[0]
        part, listed = self.part, self.targets
        if part is not None and not listed and self.at is None:
            listed = (actor.id,)
        aim = Aim(targets_of(listed, part), self.at, self.spare)
        return Plan(ranked(owned, self.rank), aim, self.with_part, self.feats, self.pay_from)


def _ready(draft: SwordDraft, actor: Fighter, owned: Owned) -> bool:
    try:
        require_usable(Scene(draft, actor), owned)
    except Refusal:
        return False
    return owned.ability.usage is not Usage.MAJOR or major_action(draft.play, actor, owned.part) is not None


class CastSpell(Use, frozen=True, tag="CastSpell"):
    """Cast a spell that is on the sheet at `targets`; an area is centred on one of them, or `at` a cell."""

    spell: Id

    def use(self, draft: SwordDraft, actor: Fighter) -> Started:
        listed = actor.sheet.spells
        refs = [ref_of(each) for each in listed if (each if isinstance(each, str) else each.id) == self.spell]
        if not refs:
            hint = did_you_mean(self.spell, [ref_of(each).id for each in listed])
            raise UNKNOWN_SPELL(actor=actor.id, spell=self.spell, hint=hint)
        spell = draft.play.content.require("spells", self.spell, "spell")
        held = [Owned(spell, each.part, each.rank) for each in refs]
        return start(draft, actor, self._plan(draft, actor, held), SpellCast)


class UseItem(Use, frozen=True, tag="UseItem"):
    """Use an item from the pack. With nothing to aim at, its user takes it."""

    item: Id

    def use(self, draft: SwordDraft, actor: Fighter) -> Started:
        if not any(stack.item == self.item for stack in actor.pack):
            hint = did_you_mean(self.item, [stack.item for stack in actor.pack])
            raise NOT_IN_PACK(actor=actor.id, item=self.item, hint=hint)
        item = draft.play.content.require("items", self.item, "item")
        aimed = self if self.targets or self.at or item.hostile else replace(self, targets=(actor.id,))
        started = start(draft, actor, aimed._plan(draft, actor, [Owned(item, None, 1)]), ItemUsed)
        if not item.reusable:
            change_resource(draft, Target(actor.id), ITEM + item.id, -1, "S23")
        return started


class UseAbility(Use, frozen=True, tag="UseAbility"):
    """Use an `ability` of the sheet, or take the one that a `prompt` offers."""

    during_prompt = True

    ability: Id | None = None
    prompt: Id | None = None

    def decide(self, draft: SwordDraft) -> None:
        if self.prompt is not None:
            more = any(getattr(self, field) for field in _OF_AN_ACTION)
            take_offer(draft, self.actor, self.prompt, self.tag(), self.ability, more)
        elif draft.play.prompts:
            raise PROMPT_OPEN()
        else:
            super().decide(draft)

    def forecast(self, draft: SwordDraft) -> Forecast | None:
        return super().forecast(draft) if self.prompt is None else None

    def use(self, draft: SwordDraft, actor: Fighter) -> Started:
        if self.ability is None:
            raise WHICH_ABILITY()
        owned = draft.play.kit_of(actor).owned
        if self.ability not in owned:
            names = {key: (each[0].ability.name, each[0].ability.name_ja) for key, each in owned.items()}
            raise UNKNOWN_ABILITY(
                actor=actor.id, ability=self.ability, hint=did_you_mean(self.ability, names)
            )
        return start(draft, actor, self._plan(draft, actor, owned[self.ability]), AbilityUsed)


_OF_AN_ACTION = [field for field in Use.__struct_fields__ if field not in Action.__struct_fields__]


def improvise(draft: SwordDraft, command: Improvise[Spell]) -> None:
    _improvised(draft, command).queue(draft)


def forecast_improvised(draft: SwordDraft, command: Improvise[Spell]) -> Forecast:
    return _improvised(draft, command).forecast(draft)


def _improvised(draft: SwordDraft, command: Improvise[Spell]) -> Started:
    """It takes any number of targets. One that is `free` needs no range, and reveals and engages nobody."""
    in_turn = not command.free and draft.play.status is FightStatus.RUNNING
    actor = take_turn_to_act(draft, command.actor) if in_turn else draft.play.combatants[command.actor]
    aim = Aim(targets_of(command.targets, command.part), command.at)
    plan = Plan(Owned(command.action, None, 1), aim, command.with_part, free=not in_turn)
    return start(draft, actor, plan, ActionImprovised)
