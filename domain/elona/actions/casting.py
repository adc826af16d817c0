"""The actions that use a power (E27): spells, abilities, skills, potions, wands, scrolls, the GM's own."""

from typing import ClassVar

from msgspec.structs import replace

from ransen.domain.elona.combat.forecasts import forecast_use
from ransen.domain.elona.combat.powers import Release
from ransen.domain.elona.items.gear import Change, regear, swapped, take_one
from ransen.domain.elona.model.content import Item, ItemKind, Power
from ransen.domain.elona.model.reach import require_reach, require_target
from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Fighter, LongAction, Use
from ransen.domain.elona.turns.long_actions import LongActionBegan
from ransen.domain.elona.turns.turns import ActionTaken, NormalAction, after_action, take_open_turn
from ransen.domain.kernel.abilities.targeting import targets_of
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import Mentions, Public, Who
from ransen.domain.kernel.base.values import Cell, FightStatus, Id, Ids, Stack
from ransen.domain.kernel.board.footprints import Footprint
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.mechanics.hiding import reveal
from ransen.domain.kernel.mechanics.vitals import MpChanged, PackChanged
from ransen.domain.kernel.model.abilities.uses import Aim
from ransen.domain.kernel.model.content import lookup, require
from ransen.domain.kernel.model.forecast import Forecast
from ransen.domain.kernel.rulings.improvise import Improvise

NEEDS_A_CELL = Refusal.declare(
    "bad_target",
    "{power:name} covers an area. Give `at`, and no `targets`.",
    "{power:name}は範囲効果です。対象ではなくマスを指定してください。",
    rule="E30",
)
NEEDS_TARGETS = Refusal.declare(
    "bad_target",
    "{power:name} covers no area. Give `targets`, and no `at`.",
    "{power:name}は範囲効果ではありません。マスではなく対象を指定してください。",
    rule="E30",
)
NOT_ENOUGH_MP = Refusal.declare(
    "not_enough_mp",
    "{actor:who} has too little MP for {power:name}.",
    "{actor:who}には{power:name}に必要な MP がありません。",
    rule="E27",
)
TARGET_NEEDED = Refusal.declare(
    "target_needed",
    "{power:name} does harm, so aim it with `{field}`.",
    "{power:name}は相手を害する効果です。狙う先を指定してください。",
    rule="E30",
)
TOO_MANY_TARGETS = Refusal.declare(
    "too_many_targets",
    "{power:name} takes at most {max_targets} targets.",
    "{power:name}の対象は {max_targets} 体までです。",
    rule="E30",
)
NOT_LEARNT = Refusal.declare(
    "not_learnt",
    "The sheet of {actor:who} does not list {name:name}.",
    "{actor:who}は{name:name}を習得していません。",
    rule="E27",
)
WRONG_KIND_OF_ITEM = Refusal.declare(
    "wrong_item",
    "{item:name} is a {kind:term}, and not a {wanted:term}.",
    "{item:name}は「{kind:term}」で、「{wanted:term}」ではありません。",
    rule="E27",
)
NO_CHARGES = Refusal.declare(
    "no_charges", "{item:name} has no charge left.", "{item:name}の使用回数が残っていません。", rule="E27"
)
NO_TURNS_OUT_OF_COMBAT = Refusal.declare(
    "not_your_turn",
    "There are no turns out of combat. Send it with `free`.",
    "戦闘の外に手番はありません。手番を使わない行動として行ってください。",
    rule="E26",
)


class PowerUsed(Event[ElonaPlay], frozen=True, tag="PowerUsed"):
    """`power` is the id of the spell, ability, skill or item. Used on oneself, it lists no `targets`."""

    actor: Who
    action: Public[str]
    power: Public[str]
    targets: Mentions
    at: Public[Cell | None]
    rule: Public[str] = "E27"


def aimed(actor: Fighter, power: Power, targets: tuple[str, ...], at: Cell | None) -> Use:
    """Aimed at nothing, a power falls on its user."""
    if power.radius_m is not None:
        if targets:
            raise NEEDS_A_CELL(power=power.id)
        return Use(power, (), at or actor.position)
    if at is not None:
        raise NEEDS_TARGETS(power=power.id)
    return Use(power, tuple(dict.fromkeys(targets)) or (actor.id,))


def set_off(draft: ElonaDraft, actor: Fighter, use: Use, action: str, *, at_once: bool = False) -> None:
    power = use.power
    if power.mp > actor.mp:
        raise NOT_ENOUGH_MP(actor=actor.id, power=power.id)
    named = [draft.play.combatants[each] for each in use.targets]
    # Only what the hidden do among themselves goes unseen.
    if use.at is not None or any(not each.hidden for each in named):
        reveal(draft, actor.id, "E27")
    targets = () if use.targets == (actor.id,) else use.targets
    draft.emit(PowerUsed(actor.id, action, power.id, targets, use.at))
    if power.mp:
        draft.emit(MpChanged(actor.id, actor.mp, actor.mp - power.mp, "E27"))
    if power.rounds == 1 or at_once:
        draft.then(Release(actor.id, use))
    else:
        # E14: the round of use is the first.
        done_in_round = draft.play.round + power.rounds - 1
        draft.emit(LongActionBegan(actor.id, done_in_round, LongAction(use, done_in_round)))


class Using(NormalAction, frozen=True, kw_only=True):
    targets: Ids = ()
    at: Cell | None = None

    def power(self, draft: ElonaDraft, actor: Fighter) -> Power:
        raise NotImplementedError

    def perform(self, draft: ElonaDraft, actor: Fighter) -> None:
        use = aimed(actor, self.power(draft, actor), self.targets, self.at)
        power = use.power
        if power.harmful and power.range_m and not (self.targets or self.at):
            field = "targets" if power.radius_m is None else "at"
            raise TARGET_NEEDED(power=power.id, field=field)
        if len(use.targets) > power.max_targets:
            raise TOO_MANY_TARGETS(power=power.id, max_targets=power.max_targets)
        for target in use.targets:
            require_target(draft, actor, target, power.range_m, "E30")
        if use.at is not None:
            require_reach(draft.play, actor, Footprint(use.at), power.range_m, "E30")
        set_off(draft, actor, use, self.tag())

    def forecast(self, draft: ElonaDraft) -> Forecast:
        actor = draft.play.combatants[self.actor]
        use = aimed(actor, self.power(draft, actor), self.targets, self.at)
        if use.power.rounds > 1:
            draft.then(Release(actor.id, use))
        return forecast_use(draft, actor, use)


def _require_learnt(actor: Fighter, learnt: bool, name: str) -> None:
    if not learnt:
        raise NOT_LEARNT(actor=actor.id, name=name)


class CastSpell(Using, frozen=True, tag="CastSpell"):
    """Spend MP on a spell from the sheet: on `targets`, or if it covers an area, `at` a cell."""

    spell: Id

    def power(self, draft: ElonaDraft, actor: Fighter) -> Power:
        _require_learnt(actor, self.spell in actor.sheet.spells, self.spell)
        return require(draft.play.content.spells, self.spell, "spell")


class UseAbility(Using, frozen=True, tag="UseAbility"):
    """Use an ability from the sheet."""

    ability: Id

    def power(self, draft: ElonaDraft, actor: Fighter) -> Power:
        _require_learnt(actor, self.ability in actor.sheet.abilities, self.ability)
        return require(draft.play.content.abilities, self.ability, "ability")


def skill_power(play: ElonaPlay, skill: str) -> Power:
    """Without an entry in the content it is a bare check, about anyone in sight."""
    return replace(lookup(play.content.skills, skill) or Power(id=skill, range_m=256), check=skill)


class UseSkill(Using, frozen=True, tag="UseSkill"):
    """Make a check on a skill from the sheet, such as `negotiation`. The GM modifies the stat `check`."""

    skill: Id

    def power(self, draft: ElonaDraft, actor: Fighter) -> Power:
        _require_learnt(actor, self.skill in actor.sheet.skills, self.skill)
        return skill_power(draft.play, self.skill)


class UsingItem(Using, frozen=True):
    kind: ClassVar[ItemKind]

    item: Id

    def power(self, draft: ElonaDraft, actor: Fighter) -> Power:
        return self._item(draft, actor).power()

    def _item(self, draft: ElonaDraft, actor: Fighter) -> Item:
        if actor.gear.held(self.item) is None:
            take_one(actor, self.item)
        item = require(draft.play.content.items, self.item, "item")
        if item.kind is not self.kind:
            raise WRONG_KIND_OF_ITEM(item=item.id, kind=item.kind, wanted=self.kind)
        return item

    def perform(self, draft: ElonaDraft, actor: Fighter) -> None:
        super().perform(draft, actor)
        use_up(draft, draft.play.combatants[actor.id], self.item, self._item(draft, actor).charges)


def use_up(draft: ElonaDraft, actor: Fighter, item: str, full_charges: int | None) -> None:
    """E27: from a hand or straight from the pack. It loses a charge, and is gone with its last."""

    def after(charges: int | None) -> int:
        if full_charges is not None and charges == 0:
            raise NO_CHARGES(item=item)
        return 0 if full_charges is None else (charges or full_charges) - 1

    if (held := actor.gear.held(item)) is not None and actor.gear.weapon(item) is None:
        left = after(held.charges)
        gear = swapped(actor.gear, held, replace(held, charges=left) if left else None)
        regear(draft, actor, gear, Change.USED, item, "E27")
        return
    one, pack = take_one(actor, item)
    if left := after(one.charges):
        stack = next(each for each in actor.pack if each.item == item)
        place = actor.pack.index(stack)
        pack = (*actor.pack[:place], Stack(item, stack.count, left), *actor.pack[place + 1 :])
    draft.emit(PackChanged(actor.id, pack, "E27"))


class DrinkPotion(UsingItem, frozen=True, tag="DrinkPotion"):
    """Drink a potion from the pack."""

    kind = ItemKind.POTION

    def power(self, draft: ElonaDraft, actor: Fighter) -> Power:
        # Its range is how far it can be thrown.
        return replace(super().power(draft, actor), range_m=0)


class WaveWand(UsingItem, frozen=True, tag="WaveWand"):
    """Wave a wand from the pack. It loses a charge."""

    kind = ItemKind.WAND


class ReadScroll(UsingItem, frozen=True, tag="ReadScroll"):
    """Read a scroll from the pack."""

    kind = ItemKind.SCROLL


def improvise(draft: ElonaDraft, command: Improvise[Power]) -> None:
    """The GM has judged range and walls. It costs MP and a normal action as a spell would, unless `free`."""
    actor = draft.play.combatants[command.actor]
    use = replace(
        aimed(actor, command.action, Aim(targets_of(command.targets)).ids, command.at), improvised=True
    )
    if use.at is not None:
        draft.play.map.require_cell(use.at)
    if command.free:
        set_off(draft, actor, use, command.tag(), at_once=True)
        return
    if draft.play.status is not FightStatus.RUNNING:
        raise NO_TURNS_OUT_OF_COMBAT()
    take_open_turn(draft, actor.id)
    draft.emit(ActionTaken(actor.id, command.tag(), keeps_turn=False))
    set_off(draft, actor, use, command.tag())
    after_action(draft, actor)
