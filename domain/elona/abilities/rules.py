"""What the ability interpreter asks of Elona (E30): its words, its distances, and how it rolls and wounds."""

from typing import ClassVar, get_args

from msgspec.structs import replace

from ransen.domain.elona.abilities.attacks import formula_for, make_attack, weapon_for
from ransen.domain.elona.abilities.feats import OfferFeat, feat_question, oppose_curse
from ransen.domain.elona.actions.casting import UseAbility
from ransen.domain.elona.combat.evasion import shield_of
from ransen.domain.elona.combat.harm import (
    Harm,
    element_of,
    is_fatal,
    lose_hp,
    roll_damage,
    roll_healing,
    roll_mp,
    set_hp,
)
from ransen.domain.elona.combat.powers import Release, users_check
from ransen.domain.elona.combat.recovery import Occasion, TryRecovery, curable
from ransen.domain.elona.model.content import (
    CURSE,
    PHYSICAL,
    Affliction,
    Fumble,
    Item,
    Power,
    Purpose,
    is_area,
)
from ransen.domain.elona.model.reach import ADJACENT_M, require_reach
from ransen.domain.elona.model.sheet import UNARMED, Feat, Weapon
from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Fighter, Spent
from ransen.domain.elona.model.stats import terms
from ransen.domain.kernel.abilities.moments import NextTrigger
from ransen.domain.kernel.abilities.scene import AbilityStat, scene_of
from ransen.domain.kernel.abilities.soundness import unread
from ransen.domain.kernel.abilities.tags import damage_tags
from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.values import total
from ransen.domain.kernel.board.footprints import Footprint, Line, best_line, reaches
from ransen.domain.kernel.engine.ability_rules import AbilityRules
from ransen.domain.kernel.mechanics.modifiers import timed_on
from ransen.domain.kernel.mechanics.vitals import MpChanged
from ransen.domain.kernel.model.abilities.ability import Activity, Shape, Trigger, Usage
from ransen.domain.kernel.model.abilities.effects import (
    CHANGES_MOMENT,
    USUAL_CRITICAL,
    Attach,
    Damage,
    Effect,
    Effects,
    GrantAction,
    GrantRecovery,
    Heal,
    MakeAttack,
    RestoreMp,
    Wake,
)
from ransen.domain.kernel.model.abilities.uses import Aim, Cause, Moment, Target, Use, Wound
from ransen.domain.kernel.model.abilities.when import On

CREATURE_TAGS = ("undead", "dragon", "god", "metal", "flying", "pet", "owner", "ran", "two_weapons")
OWN_ACTION_TAGS = (CURSE, "skill", "shield", "thrown", UNARMED, "blade", "blunt", "bow", "gun")

_HARDER_TO_RESIST = Words(
    "A target rolls under its own skill. Use `resist_modifier`.",
    "対象は自分の技能で判定します。`resist_modifier` を使ってください。",
)
_ONLY_FORMULAS = Words(
    "Elona has no power table. Use `formula`.", "Elona に威力表はありません。`formula` を使ってください。"
)
_NO_PARTS = Words("Elona's combatants have no parts.", "Elona には部位がありません。")
_PLAIN_NUMBERS = Words(
    "An item in hand gives plain numbers, with no `when`.",
    "手に持つアイテムの修正は、条件のない数値で指定します。",
)
_ONLY_IN_ABILITIES = Words("Put it in an entry of `abilities`.", "`abilities` の項目に入れてください。")
# The fields of the language that these rules do not read, and why.
_UNREAD = {
    "fixed_total": _HARDER_TO_RESIST,
    "power": _ONLY_FORMULAS,
    "power_row": _ONLY_FORMULAS,
    "whole_body": _NO_PARTS,
    "while_part": _NO_PARTS,
    "steady": None,
}


def check_bare_effects(effects: Effects) -> None:
    """Those of a weapon, a condition or a fumble, which belong to no ability."""
    for effect in effects:
        if isinstance(effect, (Attach, MakeAttack, GrantAction, *CHANGES_MOMENT)):
            raise unread(str(effect.__struct_config__.tag), _ONLY_IN_ABILITIES)


class ElonaAbilities(AbilityRules):
    rule = "E30"
    cell_m = 1
    wounds_matter = False
    tags = (*CREATURE_TAGS, *OWN_ACTION_TAGS)
    numbers = ("level", "speed", "dv", "pv", "skill:")
    rolls = get_args(Purpose)
    rolled_stats: ClassVar = {
        "AttackRolled": (("actor", "own_modifiers", "hit"), ("target", "dv", "dv")),
        "CheckRolled": (("combatant", "modifiers", "check"),),
        "DamageRolled": (
            ("actor", "modifiers", "damage"),
            ("target", "pv", "pv"),
            ("target", "adjustments", AbilityStat.DAMAGE_TAKEN),
        ),
    }

    def check_entry(self, value: Activity | Effect) -> None:
        for field, why in _UNREAD.items():
            if (given := getattr(value, field, None)) is not None and given is not False:
                raise unread(field, why)
        if isinstance(value, Wake):
            raise unread("wake")
        if isinstance(value, Damage) and value.critical != USUAL_CRITICAL:
            raise unread("critical", _ONLY_FORMULAS)
        if isinstance(value, Activity) and value.shape is Shape.SHOT:
            raise unread("shot")
        if isinstance(value, Power) and value.rounds > 1 and value.usage is not Usage.MAJOR:
            raise unread("rounds")
        if isinstance(value, Power) and value.always_on and (value.mp or value.curse):
            raise unread("mp" if value.mp else "curse")
        if isinstance(value, Item) and len(value.held_modifiers) < len(value.modifiers):
            raise unread("modifiers", _PLAIN_NUMBERS)
        after_roll = isinstance(value, Trigger) and value.on is On.AFTER_ROLL
        if after_roll and any(getattr(each, "percent", 100) != 100 for each in getattr(value, "effects", ())):
            raise unread("percent")

    def check_holder(self, value: object) -> None:
        if isinstance(value, Weapon | Fumble):
            check_bare_effects(value.effects)
        elif isinstance(value, Affliction):
            check_bare_effects(value.each_round + value.after_action)

    def base_number(self, play: ElonaPlay, who: Fighter, part: str | None, name: str) -> int:
        skill = name.removeprefix("skill:")
        base: int = getattr(who.sheet, name) if skill == name else who.sheet.skills.get(skill, 0)
        return base + total(timed_on(name, who.gear.modifiers))

    def has_tag(self, play: ElonaPlay, who: Fighter, tag: str, seen_by: Fighter) -> bool:
        match tag:
            case "owner":
                return seen_by.sheet.owner == who.id != seen_by.id
            case "pet":
                return who.sheet.owner == seen_by.id != who.id
            case "ran":
                return play.has_spent(who.id, Spent.RUN)
            case "two_weapons":
                return len(who.gear.arms) > 1
            case "shield":
                return shield_of(who) is not None
        return False

    def present(self, who: Fighter) -> bool:
        return who.standing

    def in_reach(self, play: ElonaPlay, user: Footprint, target: Footprint, range_m: int | None) -> bool:
        return reaches(play.map, user, target, ADJACENT_M if range_m is None else range_m)

    def require_reach(self, play: ElonaPlay, user: Footprint, target: Footprint, range_m: int | None) -> None:
        require_reach(play, user, target, ADJACENT_M if range_m is None else range_m, self.rule)

    def line_to(self, play: ElonaPlay, user: Footprint, target: Footprint) -> Line:
        return best_line(play.map, user, target)

    def require_possible(self, draft: ElonaDraft, use: Use, target: Target) -> None:
        for effect in use.activity.effects:
            if isinstance(effect, MakeAttack) and not is_area(use.activity):
                weapon_for(draft, use, effect, target.id)

    def release(self, draft: ElonaDraft, use: Use, aim: Aim) -> None:
        draft.then(Release(use, aim, anywhere=True))

    def passes(self, draft: ElonaDraft, use: Use, moment: Moment) -> bool:
        if use.activity.id == Feat.SHAMAN:
            return oppose_curse(draft, use, moment)
        needed = users_check(scene_of(draft, use, moment.other), use.activity, "skill")
        return needed.roll(draft, self.rule, use.activity.id).outcome.passed

    def apply(
        self, draft: ElonaDraft, use: Use, effect: Effect, target: Target, cause: Cause, halved: bool
    ) -> None:
        scene, who = scene_of(draft, use, target), draft.play.combatants[target.id]
        match effect:
            case Damage():
                element = element_of(effect)
                physical = (effect.physical or element == PHYSICAL) and not effect.pure
                harm = Harm(formula_for(scene, effect), element, physical, halved=halved)
                tags = damage_tags(cause.tags, element) if effect.pure else harm.tags(cause.tags)
                if "spell" in tags:
                    harm = replace(harm, modifiers=terms(replace(scene, tags=tags), "spell_damage"))
                roll_damage(draft, who, harm, replace(cause, tags=tags))
            case Heal():
                roll_healing(draft, who, formula_for(scene, effect), cause)
            case RestoreMp():
                roll_mp(draft, who, formula_for(scene, effect), cause)
            case GrantRecovery():
                conditions = [each for each in curable(draft.play, who) if effect.condition in (None, each)]
                draft.then(*(TryRecovery(who.id, each, Occasion.GRANTED) for each in conditions))
            case MakeAttack():
                make_attack(scene, use, effect, who.id)

    def is_fatal(self, who: Fighter, part: str | None, amount: int) -> bool:
        return is_fatal(who.hp - amount)

    def lose_hp(self, draft: ElonaDraft, wound: Wound) -> None:
        lose_hp(draft, wound)

    def gain_hp(self, draft: ElonaDraft, target: Target, amount: int, rule: str) -> None:
        who = draft.play.combatants[target.id]
        if (hp := min(who.hp + amount, who.max_hp)) > who.hp:
            set_hp(draft, who, hp, rule)

    def set_hp(self, draft: ElonaDraft, target: Target, hp: int, rule: str) -> None:
        set_hp(draft, draft.play.combatants[target.id], hp, rule)

    def set_mp(self, draft: ElonaDraft, target: Target, mp: int, rule: str) -> None:
        draft.emit(MpChanged(target.id, draft.play.combatants[target.id].mp, mp, rule))

    def answer(self, actor: str, prompt_id: str) -> UseAbility:
        return UseAbility(actor, prompt=prompt_id)

    def own_question(self, turn: NextTrigger) -> OfferFeat | None:
        return feat_question(turn)
