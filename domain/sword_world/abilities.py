"""Sword World's side of the ability language (S26): its words, its distances, and how it rolls and wounds."""

from typing import ClassVar

from ransen.domain.kernel.abilities.checking import NOT_ONE_OF
from ransen.domain.kernel.abilities.scene import AbilityStat
from ransen.domain.kernel.abilities.soundness import NEEDS, unread
from ransen.domain.kernel.base.names import did_you_mean
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.board.footprints import Footprint, Line
from ransen.domain.kernel.engine.ability_rules import AbilityRules
from ransen.domain.kernel.model.abilities.ability import Activity
from ransen.domain.kernel.model.abilities.effects import (
    USUAL_CRITICAL,
    Damage,
    Effect,
    GrantRecovery,
    MakeAttack,
)
from ransen.domain.kernel.model.abilities.uses import Aim, Body, Cause, Moment, Target, Use, Wound
from ransen.domain.sword_world.actions.using import UseAbility
from ransen.domain.sword_world.combat import damage, falling, spell_effects
from ransen.domain.sword_world.combat.casting import Release, users_check
from ransen.domain.sword_world.combat.checks import Check, Stat
from ransen.domain.sword_world.combat.resisting import RESISTANCES
from ransen.domain.sword_world.melee.melee_areas import areas_holding
from ransen.domain.sword_world.model import reach
from ransen.domain.sword_world.model.content import Item, Usable
from ransen.domain.sword_world.model.parts import bodies_of, felled, part_of, require_part, with_hp
from ransen.domain.sword_world.model.sheet import NEVER_CRITICAL
from ransen.domain.sword_world.model.state import Fighter, Pace, SwordDraft, SwordPlay

CHECKS = (Stat.MAGIC_POWER, Stat.CRAFT, Stat.ACCURACY, Stat.EVASION, *RESISTANCES, Stat.LORE, Stat.INITIATIVE)
CREATURE_TAGS = ("undead", "construct", "animal", "plant", "demon", "fairy", "barbarous", "flying")
WEAPON_TAGS = ("blade", "blunt", "unarmed", "two_handed", "gun", "silver")
# A formula never crits, so these would be ignored beside one.
_CHOSEN_CRITICALS = frozenset(range(NEVER_CRITICAL)) - {USUAL_CRITICAL}

NOTHING_TO_BEAT = Refusal.declare(
    "bad_ability",
    "A target that resists needs a total to beat. Give `fixed_total`, or a `check` such as `magic_power`.",
    "抵抗には目標値が必要です。`fixed_total` か、`magic_power` などの `check` を指定してください。",
)
ALWAYS_AN_ACTION = Refusal.declare(
    "bad_ability",
    "A spell or an item is an action, so it needs `effects`. Put anything else in `abilities`.",
    "魔法とアイテムは行動なので、`effects` が必要です。それ以外は `abilities` に入れてください。",
)


class SwordAbilities(AbilityRules):
    rule = "S26"
    cell_m = reach.CELL_M
    wounds_matter = False
    tags = (*CREATURE_TAGS, *WEAPON_TAGS, "first_side", "in_melee", "moved", "moved_far")
    numbers = ("level", Stat.DEFENSE, Stat.MOVE, *CHECKS)
    rolls = ("hit", "evade", "casting", "resist", "death", "lore", "initiative", "loot")
    rolled_stats: ClassVar = {
        "AccuracyChecked": (("actor", "modifiers", Stat.ACCURACY),),
        "EvasionChecked": (("combatant", "modifiers", Stat.EVASION),),
        "CastingChecked": (("actor", "modifiers", Stat.MAGIC_POWER),),
        "ResistanceChecked": (("combatant", "modifiers", Stat.WILLPOWER),),
        "DeathChecked": (("combatant", "modifiers", Stat.FORTITUDE),),
        "PowerRolled": (("actor", "modifiers", Stat.DAMAGE),),
        "FormulaRolled": (("actor", "modifiers", Stat.DAMAGE),),
        "DamageDealt": (
            ("target", "defense", Stat.DEFENSE),
            ("target", "adjustments", AbilityStat.DAMAGE_TAKEN),
        ),
    }

    def check_entry(self, value: Activity | Effect) -> None:
        if isinstance(value, GrantRecovery):
            raise unread("recovery_check")
        if isinstance(value, Damage) and value.formula is not None and value.critical in _CHOSEN_CRITICALS:
            raise NEEDS(field="critical", needed="`power`")
        if not isinstance(value, Activity):
            return
        for name, choices in ((value.check, CHECKS), (value.resist, RESISTANCES)):
            if name is not None and name not in choices:
                raise NOT_ONE_OF(name=name, choices=choices, hint=did_you_mean(name, choices))
        if value.resist is not None and value.activity.check is None and value.fixed_total is None:
            raise NOTHING_TO_BEAT()
        is_store = isinstance(value, Item) and value.stores_mp
        if isinstance(value, Usable) and (
            value.always_on or value.declared_on or not (value.effects or is_store)
        ):
            raise ALWAYS_AN_ACTION()

    def base_number(self, play: SwordPlay, who: Fighter, part: str | None, name: str) -> int:
        return spell_effects.base_of(who, part, name)

    def has_tag(self, play: SwordPlay, who: Fighter, tag: str, seen_by: Fighter) -> bool:
        pace = play.turn.pace if play.holder == who.id else None
        match tag:
            case "first_side":
                return who.side is play.first_side
            case "in_melee":
                return bool(areas_holding(play, who))
            case "moved":
                return pace is not None
            case "moved_far":
                return pace in (Pace.NORMAL, Pace.FULL)
        return False

    def bodies(self, who: Fighter) -> list[Body]:
        return bodies_of(who)

    def require_part(self, who: Fighter, part: str | None) -> None:
        require_part(who, part)

    def present(self, who: Fighter) -> bool:
        return who.present

    def in_reach(self, play: SwordPlay, user: Footprint, target: Footprint, range_m: int | None) -> bool:
        return reach.in_reach(play.map, user, target, range_m)

    def require_reach(self, play: SwordPlay, user: Footprint, target: Footprint, range_m: int | None) -> None:
        reach.require_reach(play.map, user, target, range_m)

    def line_to(self, play: SwordPlay, user: Footprint, target: Footprint) -> Line:
        return reach.line_to(play.map, user, target)

    def require_possible(self, draft: SwordDraft, use: Use, target: Target) -> None:
        for effect in use.activity.effects:
            if isinstance(effect, MakeAttack) and not use.activity.spreads:
                spell_effects.require_attack(draft, use, effect, target, use.targets)

    def release(self, draft: SwordDraft, use: Use, aim: Aim) -> None:
        draft.then(Release(use, aim, engages=False))

    def passes(self, draft: SwordDraft, use: Use, moment: Moment) -> bool:
        """It must beat the moment's amount, such as the total of the spell that it opposes."""
        return users_check(draft, use, moment.other).beats(Check((), moment.amount))

    def apply(
        self, draft: SwordDraft, use: Use, effect: Effect, target: Target, cause: Cause, halved: bool
    ) -> None:
        spell_effects.apply(draft, use, effect, target, cause, halved)

    def is_fatal(self, who: Fighter, part: str | None, amount: int) -> bool:
        struck = part_of(who, part)
        alone = with_hp(SwordPlay(combatants={who.id: who}), who.id, struck.id, struck.hp - amount)
        return who.standing and felled(alone.combatants[who.id])

    def lose_hp(self, draft: SwordDraft, wound: Wound) -> None:
        damage.lose_hp(draft, wound)

    def gain_hp(self, draft: SwordDraft, target: Target, amount: int, rule: str) -> None:
        spell_effects.gain_hp(draft, target, amount, rule)

    def set_hp(self, draft: SwordDraft, target: Target, hp: int, rule: str) -> None:
        falling.set_hp(draft, target, hp, rule)

    def set_mp(self, draft: SwordDraft, target: Target, mp: int, rule: str) -> None:
        falling.set_mp(draft, target, mp, rule)

    def answer(self, actor: str, prompt_id: str) -> UseAbility:
        return UseAbility(actor, prompt=prompt_id)
