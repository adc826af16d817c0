"""Each effect and modifier as one clause."""

from ransen.domain.explain.abilities.wording import Wording
from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.model.abilities import effects as kinds
from ransen.domain.kernel.model.abilities.ability import Bonus

_DEALS = Words("deals {kind}", "{kind}を与える")
_DAMAGE = Words("damage", "ダメージ")
_PHYSICAL = Words("physical damage", "物理ダメージ")
_MAGIC = Words("magic damage", "魔法ダメージ")
_PURE = Words("damage that no armour reduces", "防護で減らないダメージ")
_POWER = Words("power {power}", "威力{power}")
_OWN_ROW = Words("its own power row", "専用の威力表")
_CRITICAL = Words("critical on {value}", "C値{value}")
_HEALS = Words("restores {resource}", "{resource}を回復する")
_WAKES = Words("raises one who is down", "倒れた者を起こす")
_INFLICTS = Words("inflicts {name}", "{name}を与える")
_CURES = Words("cures {name}", "{name}を治す")
_RECOVERY = Words("allows a recovery check", "治癒判定を行わせる")
_ATTACHES = Words("leaves its effect", "効果を残す")
_ENDS = Words("ends the effect", "効果を終わらせる")
_ATTACKS = Words("attacks", "攻撃する")
_GRANTS = Words("gives one more action", "行動を1回追加する")
_REDIRECTS = Words("takes it in the target's place", "対象の代わりに受ける")
_CANCELS = Words("cancels it", "それを打ち消す")
_DICE = {
    kinds.DiceChange.TURN_OVER: Words("turns the dice over", "出目を裏返す"),
    kinds.DiceChange.REROLL: Words("rolls the dice again", "ダイスを振り直す"),
}
_AMOUNT = Words("changes the amount: {changes}", "値を変える：{changes}")
_MOVES = {
    kinds.Movement.PUSH: Words("pushes away", "押しやる"),
    kinds.Movement.PULL: Words("pulls closer", "引き寄せる"),
    kinds.Movement.TELEPORT: Words("teleports", "テレポートさせる"),
    kinds.Movement.SWAP: Words("swaps places", "位置を入れ替える"),
}
_SUMMONS = Words("summons {count} × {name}", "{name}を{count}体召喚する")
_REMINDS = Words("shows a reminder", "説明を表示する")
_FROM = Words("taken from {name}", "{name}から移す")
_ON_USER = Words("on the user", "自分に")
_ROUND = Words("for 1 round", "1ラウンド")
_ROUNDS = Words("for {rounds} rounds", "{rounds}ラウンド")
_UNTIL = Words("until {end}", "{end}まで")
_FOR_THE_FIGHT = Words("for the fight", "戦闘中ずっと")
_WHILE_PART = Words("while {part} has HP", "{part}にHPがある間")
_USES = Words("uses: {uses}", "{uses}回まで")


def modifier_clause(wording: Wording, bonus: Bonus) -> str:
    """Empty for one that adds nothing, as a template leaves where a parameter is 0."""
    if bonus.value is not None and wording.constant(bonus.value) == 0:
        return ""
    change = _percent(wording, bonus.percent or 0) if bonus.value is None else wording.signed(bonus.value)
    return wording.noted(f"{wording.number_name(bonus.stat)} {change}", wording.only_if(bonus.when))


def effect_clause(wording: Wording, effect: kinds.Effect) -> str:
    text, *notes = _clause(wording, effect)
    if isinstance(effect, kinds.Timed):
        notes += _duration(wording, effect)
    on_user = effect.to is kinds.Recipient.SELF and wording.say(_ON_USER)
    return wording.noted(str(text), *notes, on_user, wording.only_if(effect.when))


def _clause(wording: Wording, effect: kinds.Effect) -> tuple[object, ...]:
    """The clause, and then its notes. Those that do not apply are empty."""
    say, entry = wording.say, wording.entry
    match effect:
        case kinds.Damage():
            return _damage(wording, effect)
        case kinds.Heal() | kinds.RestoreMp():
            resource = "HP" if isinstance(effect, kinds.Heal) else "MP"
            return say(_HEALS, resource=resource), _rolled(wording, effect)
        case kinds.Wake():
            return (say(_WAKES),)
        case kinds.AddCondition():
            return (say(_INFLICTS, name=entry("condition", effect.condition)),)
        case kinds.CureCondition():
            return (say(_CURES, name=entry("condition", effect.condition)),)
        case kinds.GrantRecovery():
            return say(_RECOVERY), effect.condition and entry("condition", effect.condition)
        case kinds.AddModifier():
            return (f"{wording.number_name(effect.stat)} {wording.signed(effect.value)}",)
        case kinds.Attach():
            return (say(_ATTACHES),)
        case kinds.EndEffect():
            named = effect.ability and entry("ability", effect.ability)
            return say(_ENDS), named, effect.tagged and wording.tag(effect.tagged)
        case kinds.MakeAttack():
            damage = effect.damage and effect_clause(wording, effect.damage)
            weapon = effect.weapon and wording.tag(effect.weapon)
            return say(_ATTACKS), weapon, *_flags(wording, effect, "ranged", "sure_hit"), damage
        case kinds.ChangeResource():
            source = effect.taken_from and say(_FROM, name=wording.number_name(effect.taken_from))
            return f"{wording.number_name(effect.resource)} {wording.signed(effect.by)}", source
        case kinds.GrantAction():
            flags = _flags(wording, effect, "same_target", "other_weapon")
            return say(_GRANTS), wording.tags(effect.tags), *flags
        case kinds.Redirect():
            return say(_REDIRECTS), *_flags(wording, effect, "sure_hit")
        case kinds.Cancel():
            return (say(_CANCELS),)
        case kinds.ChangeDice():
            return (say(_DICE[effect.how]),)
        case kinds.ChangeAmount():
            added = effect.by and wording.signed(effect.by)
            scaled = effect.percent != 100 and _percent(wording, effect.percent)
            return (say(_AMOUNT, changes=wording.listed([added, scaled])),)
        case kinds.MoveTarget():
            return say(_MOVES[effect.how]), effect.distance_m and f"{wording.operand(effect.distance_m)} m"
        case kinds.Summon():
            return (say(_SUMMONS, count=effect.count, name=entry("creature", effect.creature)),)
        case kinds.Remind():
            return say(_REMINDS), effect.text
    # An effect of a ruleset's own goes by its term.
    return (wording.term(str(effect.__struct_config__.tag)),)


def _damage(wording: Wording, damage: kinds.Damage) -> tuple[object, ...]:
    # In a ruleset that sorts damage by element alone, the element says all.
    by_element = "magic_power" not in wording.ruleset.stats and not damage.physical
    kind = wording.say(
        _PURE if damage.pure else _DAMAGE if by_element else _PHYSICAL if damage.physical else _MAGIC
    )
    unusual = damage.critical != kinds.USUAL_CRITICAL
    return (
        wording.say(_DEALS, kind=kind),
        _rolled(wording, damage),
        damage.element and wording.term(damage.element, "element"),
        unusual and wording.say(_CRITICAL, value=damage.critical),
    )


def _rolled(wording: Wording, effect: kinds.Rolled) -> str:
    if effect.formula is not None:
        amount = wording.quantity(effect.formula)
    else:
        amount = wording.say(_OWN_ROW if effect.power is None else _POWER, power=effect.power)
    return f"{amount} {wording.signed(effect.bonus)}" if effect.bonus else amount


def _percent(wording: Wording, percent: int | str) -> str:
    return f"×{wording.operand(percent)}%"


def _flags(wording: Wording, effect: kinds.Effect, *fields: str) -> list[str]:
    return [wording.term(field) for field in fields if getattr(effect, field)]


def _duration(wording: Wording, effect: kinds.Timed) -> list[object]:
    say = wording.say
    if effect.rounds is not None:
        span = say(_ROUND if effect.rounds == 1 else _ROUNDS, rounds=wording.operand(effect.rounds))
    elif effect.until is not None:
        span = say(_UNTIL, end=wording.term(effect.until, "until"))
    else:
        # A condition has its own ways to end, such as a recovery check.
        span = "" if effect.while_part or isinstance(effect, kinds.AddCondition) else say(_FOR_THE_FIGHT)
    notes: list[object] = [span, effect.while_part and say(_WHILE_PART, part=effect.while_part)]
    if isinstance(effect, kinds.Stacked):
        stacks = effect.stacking is not kinds.Stacking.LATER_END
        notes += [effect.uses and say(_USES, uses=effect.uses), stacks and wording.term(effect.stacking)]
    return [*notes, *_flags(wording, effect, "whole_body")]
