"""Reads what an ability does from the sentences that describe it. A sentence in doubt is left unread."""

import re

from ransen.services.imports.abilities import figures
from ransen.services.imports.abilities.draft import AbilityDraft, Json, normal
from ransen.services.imports.abilities.terms import ELEMENTS, STATS, element_of

_ELEMENT = "|".join(words.ja for words in ELEMENTS.values()) + "|水|氷"
_DICE = r"[0-9]{1,2}[dD]6?(?: ?[+-] ?[0-9]{1,4}){0,3}"
_AFTER_POWER = r" ?[/(]? ?C値? ?(?:[0-9]{1,2}|なし)\)?| ?\+ ?(?:魔力|[0-9]{1,3})"
_POWER = rf"威力 ?(?P<power>[0-9]{{1,3}})(?P<tail>(?:{_AFTER_POWER}){{0,3}})"
# Digits, letters or signs just before it mean that it is the end of a longer formula.
AMOUNT = rf"(?<![0-9A-Za-z+\-*/×÷])(?:{_POWER}|(?P<formula>{_DICE}|[0-9]{{1,4}}(?=」?点)))」?"
DAMAGE = re.compile(
    rf"{AMOUNT}(?:点?の|点|で)?、?(?:(?P<element>{_ELEMENT})(?:属性)?の?)?(?P<kind>物理|魔法|確定)?ダメージ"
)
_HEALING = re.compile(rf"{AMOUNT}(?:点|で)?分?(?:だけ)?、?の?(?:(?:HP|MP)[をが]?)?回復")
_STAT = "命中力?|回避力?|防護点|打撃点|生命・精神抵抗力?|生命抵抗力?|精神抵抗力?"
_MODIFIER = re.compile(
    rf"((?:(?:{_STAT})(?:判定)?[・と、]?){{1,6}})[にがをへ]?、?「?([+-]) ?([0-9]{{1,3}})(?![0-9dD])"
)
_REACH = re.compile(r"射程(?:/形状)?[: ]?([^」。]{1,30})")
_COST = re.compile(r"MP[をが]?「?([0-9]{1,3})」?点?を?消費")
_PER_DAY = re.compile(r"1日に?([0-9]{1,2})回")
_NOT_TWICE_RUNNING = re.compile("連続した(?:手番|ラウンド)")
_FAILED_RESISTANCE = re.compile(r"(?:抵抗|判定)に?(?:失敗|できなかっ)[^、]{0,8}、?")
# These make an effect depend on something, or turn it round.
_DOUBT = re.compile(
    "場合|とき|時に|なら|たび|ごと|毎|際|限り|ると|たら|れば|ません|ない|以下|以上|軽減|減少|代わり|または|終了時|開始時"
)


def sentences(text: str) -> list[str]:
    return [each.strip() for each in re.findall(r"[^。\n]+。?", text) if each.strip()]


def read_action(
    draft: AbilityDraft, prose: str, rounds: int | None = None, element: str | None = None
) -> None:
    """`rounds` and `element` are those of a spell's heading, for effects whose sentence gives none."""
    for sentence in sentences(prose):
        text = normal(sentence)
        framed = [read(draft, text) for read in (_read_reach, _read_limits)]
        certain = not in_doubt(text)
        effects = [
            certain and _read_damage(draft, text, element),
            certain and _read_healing(draft, text),
            certain and _read_modifiers(draft, text, figures.rounds_in(text) or rounds),
        ]
        if not any(effects) and (not any(framed) or re.search("ダメージ|回復|修正|状態|させ", text)):
            draft.unread.append(sentence)


def in_doubt(text: str) -> bool:
    return bool(_DOUBT.search(_FAILED_RESISTANCE.sub("", text)))


def modifiers_in(text: str) -> list[tuple[str, int]]:
    """Each stat with its change, from such as 命中力・回避力判定に-2."""
    return [
        (stat, int(sign + size))
        for names, sign, size in _MODIFIER.findall(text)
        for stat, words in STATS.items()
        if words.ja[:2] in names
    ]


def amount_of(found: re.Match[str]) -> tuple[Json, str, str]:
    """The fields of a roll, and its words in English and Japanese."""
    if found["power"] is None:
        formula = re.sub("[dD]6?", "D6", found["formula"].replace(" ", ""))
        return {"formula": formula}, formula, formula
    power, tail = int(found["power"]), found["tail"]
    bonus = sum(map(int, re.findall(r"\+ ?([0-9]+)", tail)))
    added = f"{bonus:+}" if bonus else ""
    return {"power": power, "bonus": bonus or None}, f"power {power}{added}", f"威力{power}{added}"


def _read_reach(draft: AbilityDraft, text: str) -> bool:
    reach = _REACH.search(text)
    ranged = reach is not None and figures.read_range(draft, reach[1])
    shaped = figures.read_shape(draft, text) if reach or "形状" in text else False
    return figures.read_target(draft, text) or ranged or shaped


def _read_limits(draft: AbilityDraft, text: str) -> bool:
    limit = draft.fields.get("limit", {})
    if cost := _COST.search(text):
        draft.set(f"costs {cost[1]} MP", f"MP{cost[1]}を消費", cost_mp=int(cost[1]))
    if daily := _PER_DAY.search(text):
        limit = limit | {"uses": int(daily[1]), "per": "day"}
        draft.set(f"{daily[1]} a day", f"1日に{daily[1]}回", limit=limit)
    if resting := _NOT_TWICE_RUNNING.search(text):
        draft.set("not two rounds running", "連続した手番には使えない", limit=limit | {"cooldown": 1})
    return bool(cost or daily or resting)


def _read_damage(draft: AbilityDraft, text: str, usual_element: str | None) -> bool:
    matches = list(DAMAGE.finditer(text))
    for found in matches:
        roll, en, ja = amount_of(found)
        element = element_of(found["element"]) if found["element"] else usual_element
        kind = found["kind"] or "魔法"
        if critical := re.search(r"C値? ?([0-9]+|なし)", found["tail"] or ""):
            roll["critical"] = 13 if critical[1] == "なし" else int(critical[1])
        words = ELEMENTS.get(element or "")
        kind_en = {"物理": "physical", "魔法": "magic", "確定": "pure"}[kind]
        draft.add_effect(
            f"{en} {words.en + ' ' if words else ''}{kind_en} damage",
            f"{ja}の{words.ja + '属性' if words else ''}{kind}ダメージ",
            type="damage",
            element=element,
            physical=kind == "物理" or None,
            pure=kind == "確定" or None,
            **roll,
        )
    return bool(matches)


def _read_healing(draft: AbilityDraft, text: str) -> bool:
    found = _HEALING.search(text)
    if found is None:
        return False
    roll, en, ja = amount_of(found)
    resource, kind = ("MP", "restore_mp") if "MP" in text and "HP" not in text else ("HP", "heal")
    to_user = draft.effects and re.search("自身|術者|自分", text)
    draft.add_effect(
        f"restores {en} {resource}",
        f"{resource}を{ja}回復",
        type=kind,
        to="self" if to_user else None,
        **roll,
    )
    return True


def _read_modifiers(draft: AbilityDraft, text: str, rounds: int | None) -> bool:
    """With no duration anywhere, it is not known when they end."""
    changes = modifiers_in(text) if rounds else []
    to_user = draft.effects and re.search("自身|術者|自分", text)
    for stat, value in changes:
        draft.add_effect(
            f"{stat} {value:+} for {rounds} rounds",
            f"{STATS[stat].ja}{value:+}（{rounds}ラウンド）",
            type="modifier",
            to="self" if to_user else None,
            stat=stat,
            value=value,
            rounds=rounds,
        )
    return bool(changes)
