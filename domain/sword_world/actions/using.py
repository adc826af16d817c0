"""Casting a spell, using an item, and the GM's improvised action: what each costs its user (S5, S10, S23)."""

from enum import StrEnum
from typing import Annotated

from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import ACTORS, Mentions, Public, Who
from ransen.domain.kernel.base.values import MAX_COMBATANTS, Cell, FightStatus, Id, Ids
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.mechanics.conditions import can_act
from ransen.domain.kernel.mechanics.hiding import reveal
from ransen.domain.kernel.mechanics.vitals import PackChanged
from ransen.domain.kernel.model.content import require
from ransen.domain.kernel.model.forecast import Forecast
from ransen.domain.kernel.rulings.improvise import Improvise
from ransen.domain.sword_world.actions.aiming import Aim, checked_aim, require_range
from ransen.domain.sword_world.actions.casting import Release
from ransen.domain.sword_world.combat.power import row_of
from ransen.domain.sword_world.combat.spell_effects import Casting
from ransen.domain.sword_world.model.content import Item, Rolled, Shape, Spell, Usable
from ransen.domain.sword_world.model.state import Fighter, SwordDraft, SwordPlay
from ransen.domain.sword_world.turns.turns import (
    FinishTurn,
    TurnAction,
    require_major,
    require_steady,
    spend_major,
    take_turn_to_act,
)

CANNOT_ACT = Refusal.declare(
    "cannot_act", "{actor:who} is unable to act.", "{actor:who}は行動できない状態です。", rule="S5"
)
NOTHING_HOSTILE = Refusal.declare(
    "fight_ended",
    "The fight has ended, so nothing hostile can be used.",
    "戦闘が終わっているため、相手を害するものは使えません。",
    rule="S6",
)
UNKNOWN_SPELL = Refusal.declare(
    "unknown_spell",
    "The sheet of {actor:who} has no spell {spell:name}.",
    "{actor:who}のシートに魔法「{spell:name}」はありません。",
    rule="S23",
)
NOT_IN_PACK = Refusal.declare(
    "not_in_pack", "{actor:who} carries no {item:name}.", "{actor:who}は{item:name}を持っていません。"
)
NOT_ENOUGH_MP = Refusal.declare(
    "not_enough_mp",
    "{actor:who} has too little MP for {spell:name}.",
    "{actor:who}には{spell:name}に必要な MP がありません。",
    rule="S23",
)


class Cost(StrEnum):
    """What it takes of a turn."""

    MAJOR = "major_action"
    MINOR = "minor_action"
    FREE = "no_action"


class Used(Event[SwordPlay], frozen=True):
    """`steady` is set where the rest of the turn allows no more than a limited move."""

    actor: Who
    entry: Annotated[str, ACTORS]
    name: Annotated[str, ACTORS]
    targets: Mentions
    at: Public[Cell | None]
    cost: Public[Cost]
    with_part: Public[str | None]
    steady: Public[bool]
    cost_mp: Annotated[int, ACTORS]
    mp: Annotated[int, ACTORS]
    rule: Public[str] = "S23"

    def evolve(self, play: SwordPlay) -> SwordPlay:
        if self.cost_mp:
            play = play.change(self.actor, mp=self.mp)
        if self.steady:
            play = replace(play, turn=replace(play.turn, steady=True))
        return spend_major(play, self.with_part) if self.cost is Cost.MAJOR else play


class SpellCast(Used, frozen=True, tag="SpellCast"):
    pass


class ItemUsed(Used, frozen=True, tag="ItemUsed"):
    pass


class ActionImprovised(Used, frozen=True, tag="ActionImprovised"):
    pass


class Use(TurnAction, frozen=True, kw_only=True):
    """Once the fight has ended, whatever is not hostile can be used without a turn."""

    statuses = frozenset({FightStatus.RUNNING, FightStatus.ENDED})

    targets: Ids = ()
    at: Cell | None = None
    part: Id | None = None
    with_part: Id | None = None

    def use(self, draft: SwordDraft, actor: Fighter) -> Release:
        raise NotImplementedError

    def decide(self, draft: SwordDraft) -> None:
        draft.then(self._release(draft))
        if self.end_turn:
            draft.then(FinishTurn(self.actor))

    def forecast(self, draft: SwordDraft) -> Forecast:
        return self._release(draft).forecast(draft)

    def _release(self, draft: SwordDraft) -> Release:
        if draft.play.status is FightStatus.RUNNING:
            return self.use(draft, take_turn_to_act(draft, self.actor))
        if not can_act(draft.play, actor := draft.play.combatants[self.actor]):
            raise CANNOT_ACT(actor=self.actor)
        return self.use(draft, actor)

    def _begin(self, draft: SwordDraft, actor: Fighter, spell: Spell, kind: type[Used]) -> Release:
        in_turn = draft.play.status is FightStatus.RUNNING
        if spell.hostile and not in_turn:
            raise NOTHING_HOSTILE()
        aim = checked_aim(draft, actor, spell, Aim(self.targets, self.at, self.part), spell.max_targets)
        require_range(draft.play, actor, spell, aim)
        return _pay(draft, actor, spell, aim, kind, in_turn, self.with_part)


class CastSpell(Use, frozen=True, tag="CastSpell"):
    """Cast a spell that is on the sheet at `targets`; an area is centred on one of them, or `at` a cell."""

    spell: Id

    def use(self, draft: SwordDraft, actor: Fighter) -> Release:
        if self.spell not in actor.sheet.spells:
            raise UNKNOWN_SPELL(actor=actor.id, spell=self.spell)
        return self._begin(draft, actor, require(draft.play.content.spells, self.spell, "spell"), SpellCast)


class UseItem(Use, frozen=True, tag="UseItem"):
    """Use an item from the pack. With nothing to aim at, its user takes it."""

    item: Id

    def use(self, draft: SwordDraft, actor: Fighter) -> Release:
        place = next((place for place, stack in enumerate(actor.pack) if stack.item == self.item), None)
        if place is None:
            raise NOT_IN_PACK(actor=actor.id, item=self.item)
        item = require(draft.play.content.items, self.item, "item")
        aimed = self if self.targets or self.at or item.hostile else replace(self, targets=(actor.id,))
        release = aimed._begin(draft, actor, _as_spell(item), ItemUsed)
        if not item.reusable:
            stack = actor.pack[place]
            left = (replace(stack, count=stack.count - 1),) if stack.count > 1 else ()
            draft.emit(PackChanged(actor.id, actor.pack[:place] + left + actor.pack[place + 1 :], "S23"))
        return release


def _as_spell(item: Item) -> Spell:
    return Spell(**{field: getattr(item, field) for field in Usable.__struct_fields__}, fixed_total=0)


def improvise(draft: SwordDraft, command: Improvise[Spell]) -> None:
    """It takes any number of targets. One that is `free` needs no range, and reveals and engages nobody."""
    spell, in_turn = command.action, not command.free and draft.play.status is FightStatus.RUNNING
    actor = take_turn_to_act(draft, command.actor) if in_turn else draft.play.combatants[command.actor]
    most = 1 if spell.shape is Shape.SHOT else MAX_COMBATANTS
    aim = checked_aim(draft, actor, spell, Aim(command.targets, command.at), most)
    if in_turn:
        require_range(draft.play, actor, spell, aim)
    draft.then(_pay(draft, actor, spell, aim, ActionImprovised, in_turn, None))


def _pay(
    draft: SwordDraft,
    actor: Fighter,
    spell: Spell,
    aim: Aim,
    kind: type[Used],
    in_turn: bool,
    part: str | None,
) -> Release:
    play, first = draft.play, spell.effects[0]
    cost = Cost.FREE
    if in_turn:
        cost = Cost.MINOR if spell.minor else Cost.MAJOR
    with_part = require_major(play.turn, actor, part) if cost is Cost.MAJOR else None
    steady = in_turn and (kind is SpellCast or spell.shape is Shape.SHOT)
    if steady:
        require_steady(play.turn)
    if actor.mp < spell.cost_mp:
        raise NOT_ENOUGH_MP(actor=actor.id, spell=spell.id)
    row = row_of(play, actor, first, spell.id) if isinstance(first, Rolled) else None
    engages = in_turn and spell.hostile
    if engages:
        for each in (actor.id, *aim.targets):
            reveal(draft, each, "S23")
    draft.emit(
        kind(
            actor=actor.id,
            entry=spell.id,
            name=spell.name or spell.name_ja or spell.id,
            targets=aim.targets,
            at=aim.at,
            cost=cost,
            with_part=with_part,
            steady=steady,
            cost_mp=spell.cost_mp,
            mp=actor.mp - spell.cost_mp,
        )
    )
    return Release(Casting(actor.id, spell, row), aim, engages)
