"""Reads a monster's passive abilities: an immunity, regeneration, a venom, or a standing bonus."""

import re
from collections.abc import Mapping

from ransen.services.imports.abilities import figures
from ransen.services.imports.abilities.draft import AbilityDraft, Json, normal
from ransen.services.imports.abilities.prose import DAMAGE, in_doubt, modifiers_in, sentences
from ransen.services.imports.abilities.terms import ELEMENTS, STATS, element_of

_IMMUNITY = re.compile(r"(.+?)(?:属性)?無効")
_REGENERATION = re.compile(r"再生 ?[=:]? ?「?([0-9]{1,4})」?点?")
_REGAINS = re.compile(r"終了時.{0,20}HP[をが]、?「?([0-9]{1,4})」?点、?回復")
ON_A_HIT = re.compile("命中し|ダメージを与え[たる]")
EACH_TURN = re.compile("手番(?:の)?終了時")
_LOST_WITH_PART = re.compile("HPが0以下.{0,20}失われ")
_ABOUT_OTHERS = re.compile("対象|相手|敵|キャラクター|に対し|攻撃する")


def read_trait(draft: AbilityDraft, prose: str, parts: Mapping[str, str]) -> bool:
    """Whether it was understood. The draft holds a total and a resistance, if the heading gave them."""
    name, lines = normal(draft.name), sentences(prose)
    if "fixed_total" in draft.fields:
        return _read_venom(draft, lines)
    return (
        _read_immunity(draft, name, lines)
        or _read_regeneration(draft, name, lines)
        or _read_bonuses(draft, lines, parts)
    )


def covers_whole_body(prose: str) -> bool:
    return bool(re.search("(?:すべて|全て)の部位|全部位", prose))


def _use_template(draft: AbilityDraft, en: str, ja: str, template: str, **arguments: int | str) -> bool:
    draft.fields = {"template": template, "with": arguments}
    draft.set(en, ja)
    return True


def _read_immunity(draft: AbilityDraft, name: str, lines: list[str]) -> bool:
    found = _IMMUNITY.fullmatch(name)
    if (element := found and element_of(found[1])) is None:
        return False
    draft.unread += lines
    words = ELEMENTS[element]
    en, ja = f"takes no {words.en} damage", f"{words.ja}属性のダメージを受けない"
    return _use_template(draft, en, ja, "immunity", element=element)


def _read_regeneration(draft: AbilityDraft, name: str, lines: list[str]) -> bool:
    stated = {line: found for line in lines if (found := _REGAINS.search(normal(line)))}
    found = _REGENERATION.fullmatch(name) or next(iter(stated.values()), None)
    if found is None or "再生" not in name:
        return False
    draft.unread += [line for line in lines if line not in stated]
    en, ja = f"regains {found[1]} HP at each round's end", f"ラウンド終了時にHPを{found[1]}回復"
    return _use_template(draft, en, ja, "regeneration", hp=int(found[1]))


def _read_venom(draft: AbilityDraft, lines: list[str]) -> bool:
    text = normal("".join(lines))
    damage, rounds = DAMAGE.search(text), figures.rounds_in(text)
    if not (damage and damage["formula"] and rounds and ON_A_HIT.search(text) and EACH_TURN.search(text)):
        return False
    if (resist := draft.fields.get("resist")) is None:
        return False
    used = (ON_A_HIT, EACH_TURN, DAMAGE)
    draft.unread += [
        line
        for line in lines
        if not (figures.rounds_in(normal(line)) or any(it.search(normal(line)) for it in used))
    ]
    amount = damage["formula"]
    return _use_template(
        draft,
        f"after a hit that wounds, {amount} damage at the end of the victim's turns, for {rounds} rounds",
        f"ダメージを与えた相手に、{rounds}ラウンドの間、手番終了時に{amount}点のダメージ",
        "venom",
        resist=resist,
        total=draft.fields["fixed_total"],
        damage=int(amount) if amount.isdecimal() else amount,
        rounds=rounds,
    )


def _read_bonuses(draft: AbilityDraft, lines: list[str], parts: Mapping[str, str]) -> bool:
    modifiers: list[Json] = []
    losing = [
        line for line in lines if parts and _LOST_WITH_PART.search(normal(line)) and "すべての" not in line
    ]
    for line in lines:
        text = normal(line)
        changes = [] if in_doubt(text) or _ABOUT_OTHERS.search(text) else modifiers_in(text)
        if not changes and line not in losing:
            draft.unread.append(line)
        when: Json = {"tags": ["melee"]} if "近接" in text else {}
        for stat, value in changes:
            needs = when | ({"parts_alive": list(parts)} if losing else {})
            modifiers.append({"stat": stat, "value": value} | ({"when": needs} if needs else {}))
            en, ja = (" in melee", "近接攻撃の") if when else ("", "")
            draft.set(f"{stat} {value:+}{en}", f"{ja}{STATS[stat].ja}{value:+}", modifiers=modifiers)
    if modifiers and losing:
        draft.set(
            f"while {', '.join(parts.values())} has HP", f"{'・'.join(parts.values())}のHPが残っている間"
        )
    return bool(modifiers)
