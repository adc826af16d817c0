"""Reads an Elona spell or ability from the boxes of a spreadsheet's row. What is in doubt is left unread."""

import re
from collections.abc import Callable, Mapping

from ransen.domain.elona.model.content import PHYSICAL, ElonaContent
from ransen.domain.elona.model.stats import STATS
from ransen.domain.elona.ruleset import ELONA
from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.names import Spellings
from ransen.domain.kernel.engine.names import glossary_of
from ransen.services.imports.abilities import figures
from ransen.services.imports.abilities.draft import AbilityDraft, normal
from ransen.services.imports.abilities.prose import in_doubt, sentences
from ransen.services.imports.abilities.reminders import reminder_for
from ransen.services.imports.abilities.spells import INSTANT, NO_RESISTANCE, read_cost, read_user, with_unit
from ransen.services.imports.typed import Unclear, is_blank, number, quoted

_DICE = r"[0-9]{1,3}[dD][0-9]{1,4}(?: ?[+-] ?[0-9]{1,4}(?:[dD][0-9]{1,4})?){0,3}"
# Digits, letters or signs beside it mean that it is a piece of a longer formula.
_AMOUNT = rf"(?<![0-9A-Za-z+\-*/×÷])(?P<formula>{_DICE}|[0-9]{{1,4}})(?![0-9dD+\-*/×÷])」?"
_DAMAGE = re.compile(
    rf"{_AMOUNT}点?の? ?(?P<element>[^\s\d、。の]{{0,12}}?)(?:属性)?の? ?(?:ダメージ|damage)"
)
_HEALING = re.compile(rf"{_AMOUNT}点?(?:だけ)?(?:HPを)?回復")
# These make a roll depend on something, add it to another, or give it to someone other than the target.
_DOUBT = re.compile(
    r"自分|自身|術者|反動|追加|全員|全体|周囲|\b(?:if|when|unless|each|every|per|not?|or|instead|less|reduc\w+"
    r"|extra|all|you|caster|user|self)\b",
    re.IGNORECASE,
)
# A sheet may have skills that the rules do not know.
_OWN_SKILL = re.compile(r"(?!.*(?:で|半減|短縮))[^\W\d]{2,20}(?: [A-Za-z]{2,20})?")
_MODIFIER = re.compile(r"(.+?) ?([+-]) ?([0-9]{1,4})")
_LIST = re.compile(r"[;、,・/\n]")
_HALVED = re.compile(r"[ /(]*(?:で?半減|halve[sd]|half)\)?$", re.IGNORECASE)
_NEGATED = re.compile(r"[ /(]*(?:で?消滅|で?無効|negate[sd])\)?$", re.IGNORECASE)
_PASSIVE = re.compile("常時|パッシブ|passive", re.IGNORECASE)
_USES = {
    "major": (re.compile("主|通常|major|normal", re.IGNORECASE), Words("normal action", "通常行動")),
    "minor": (
        re.compile("補|フリー|自由|minor|free", re.IGNORECASE),
        Words("free action", "フリーアクション"),
    ),
}


class ElonaBoxes:
    def __init__(self, content: ElonaContent) -> None:
        names = {field: each.spellings for each in ELONA.vocabularies(content, ()) for field in each.fields}
        self._skills, self._elements, self._conditions = names["check"], names["element"], names["condition"]
        self._terms = glossary_of(ELONA).terms
        stats = [each for each in STATS if each in self._terms and not each.endswith(":")]
        self._stats = Spellings({each: (self._terms[each].en, self._terms[each].ja) for each in stats})

    def stat(self, word: str) -> str | None:
        """A stat's own name comes before a skill's."""
        skill = self._skills.understood(word)
        return self._stats.understood(word) or (skill and f"skill:{skill}")

    def read(self, draft: AbilityDraft, row: Mapping[str, str], is_spell: bool) -> bool:
        """Fills in the draft. False if it can do no more than show its text. Raises `Unclear`."""
        boxes = {column: normal(cell) for column, cell in row.items()}
        if not is_spell and (
            _PASSIVE.search(boxes.get("use", "")) or boxes.keys() <= {"name", "id", "kind", "text"}
        ):
            return self._passive(draft, boxes)
        self._effects(draft, boxes)
        readers: dict[str, Callable[[AbilityDraft, str], bool]] = {
            "use": _read_use,
            "cost": read_cost,
            "range": lambda draft, text: figures.read_range(draft, with_unit(text, "m")),
            "shape": _read_shape,
            "target": lambda it, text: figures.read_target(it, with_unit(text, "体")) or read_user(it, text),
            "check": self._read_check,
            "resist": self._read_resistance,
            "total": _read_total,
            "casting": _read_casting_time,
        }
        draft.unread += [
            row[it] for it, read in readers.items() if it in boxes and not read(draft, boxes[it])
        ]
        works = bool(draft.effects)
        if "range_m" not in draft.fields and "shape" not in draft.fields and "max_targets" in draft.fields:
            draft.set("no range given, so by touch", "射程の記載がないため接触", shape="touch")
        figures.settle(draft)
        return works

    def _passive(self, draft: AbilityDraft, boxes: Mapping[str, str]) -> bool:
        """Without modifiers, it is a reminder."""
        changes = self._modifiers(draft, boxes.get("modifier", ""))
        read = {"name", "id", "kind", "use", "text", "modifier"}
        draft.unread += [text for column, text in boxes.items() if column not in read]
        if not changes:
            shown = reminder_for(draft.name, draft.name, draft.text, draft.text, otherwise="fight_start")
            draft.fields.pop("use", None)
            draft.fields |= {"template": shown.template, "with": shown.arguments}
        else:
            draft.understood += [self._changed(stat, value) for stat, value in changes]
            draft.fields["modifiers"] = [{"stat": stat, "value": value} for stat, value in changes]
        return bool(changes)

    def _effects(self, draft: AbilityDraft, boxes: Mapping[str, str]) -> None:
        element = None if boxes.get("element", "none").lower() in ("none", "なし", "無") else boxes["element"]
        if "damage" in boxes:
            self._damage(draft, _formula(boxes["damage"]), element)
        if "heal" in boxes:
            _heal(draft, _formula(boxes["heal"]))
        stated = bool(draft.effects)
        duration = boxes.get("duration", "")
        rounds = number(duration) or _rounds_in(duration)
        if duration and not (rounds or INSTANT.fullmatch(duration)):
            draft.unread.append(duration)
        lasts = Words(f" for {rounds} rounds", f"（{rounds}ラウンド）") if rounds else Words("", "")
        for name in _listed(boxes.get("condition", "")):
            condition = self._conditions.understood(name) or name
            effect = {"type": "add_condition", "condition": condition, "rounds": rounds}
            draft.add_effect(f"{condition}{lasts.en}", f"{name}{lasts.ja}", **effect)
        for stat, value in self._modifiers(draft, boxes.get("modifier", "")):
            said = self._changed(stat, value)
            effect = {"type": "modifier", "stat": stat, "value": value, "rounds": rounds}
            draft.add_effect(said.en + lasts.en, said.ja + lasts.ja, **effect)
        for sentence in sentences(draft.text):
            text = normal(sentence)
            rolls = bool(_DAMAGE.search(text) or _HEALING.search(text))
            if (
                in_doubt(text)
                or _DOUBT.search(text)
                or (not (stated and rolls) and not self._read_sentence(draft, text, element))
            ):
                draft.unread.append(sentence)

    def _read_sentence(self, draft: AbilityDraft, text: str, element: str | None) -> bool:
        """False if it says more than its damage or healing, even where those were read."""
        if (found := _DAMAGE.search(text)) is not None:
            named = self._element(found["element"]) if found["element"] else element
            if found["element"] and named is None:
                return False
            self._damage(draft, found["formula"], named)
        elif (found := _HEALING.search(text)) is not None and "MP" not in text:
            _heal(draft, found["formula"])
        else:
            return False
        rest = text[: found.start()] + text[found.end() :]
        return not re.search(r"[0-9、]|状態|させ|\band\b", rest)

    def _element(self, word: str) -> str | None:
        word = word.removesuffix("属性")
        return self._elements.understood(
            {"炎": "fire", "火": "fire", "氷": "cold", "雷": "lightning"}.get(word, word)
        )

    def _damage(self, draft: AbilityDraft, formula: str, element: str | None) -> None:
        element = element and (self._element(element) or element.removesuffix("属性"))
        words = self._terms.get(f"element:{element or PHYSICAL}") or Words(str(element), f"{element}属性")
        said = (f"{formula} {words.en} damage", f"{formula}の{words.ja}ダメージ")
        draft.add_effect(*said, type="damage", formula=formula, element=element)

    def _modifiers(self, draft: AbilityDraft, text: str) -> list[tuple[str, int]]:
        """Such as `速度+5、命中-10`."""
        changes = []
        for each in _listed(text):
            if (found := _MODIFIER.fullmatch(each)) and (stat := self.stat(found[1])):
                changes.append((stat, int(found[2] + found[3])))
            else:
                draft.unread.append(each)
        return changes

    def _changed(self, stat: str, value: int) -> Words:
        name = stat.removeprefix("skill:")
        words = self._terms.get(name) or Words(name, name)
        return Words(f"{words.en} {value:+}", f"{words.ja}{value:+}")

    def _skill(self, name: str) -> str | None:
        is_own = _OWN_SKILL.fullmatch(name) and not NO_RESISTANCE.fullmatch(name)
        return self._skills.understood(name) or (name if is_own else None)

    def _read_check(self, draft: AbilityDraft, text: str) -> bool:
        skill = self._skill(text.removesuffix("判定"))
        if skill is not None:
            draft.set(f"checked with {skill}", f"{text.removesuffix('判定')}で判定", check=skill)
        return skill is not None or bool(NO_RESISTANCE.fullmatch(text))

    def _read_resistance(self, draft: AbilityDraft, text: str) -> bool:
        """A skill, and perhaps that resisting halves the damage, as in `忍耐/半減`."""
        name = _NEGATED.sub("", _HALVED.sub("", text))
        if (skill := self._skill(name)) is None:
            return bool(NO_RESISTANCE.fullmatch(text))
        draft.set(f"resisted by {skill}", f"{name}で抵抗", resist=skill)
        if _HALVED.search(text):
            figures.set_resisted(draft, "halved")
        return True


def _listed(text: str) -> list[str]:
    return [each.strip() for each in _LIST.split(text) if not is_blank(each) and each.strip() != "なし"]


def _formula(text: str) -> str:
    """Refuses words early: the rules check the formula later, but their message would be unclear."""
    if not re.search("[0-9{]", text):
        wrong = quoted([text])
        raise Unclear(
            f"{wrong} is no number or dice formula.", f"{wrong} は数値でもダイスの式でもありません。"
        )
    return text.removesuffix("点").removesuffix(".0")


def _heal(draft: AbilityDraft, formula: str) -> None:
    draft.add_effect(f"restores {formula} HP", f"HPを{formula}回復", type="heal", formula=formula)


def _rounds_in(text: str) -> int | None:
    """Seconds and minutes are not turned into rounds, since that rate is Sword World's."""
    found = re.fullmatch(r"([0-9]{1,5}) ?(?:ラウンド|rounds?|r)", text, re.IGNORECASE)
    return int(found[1]) if found else None


def _read_use(draft: AbilityDraft, text: str) -> bool:
    for use, (pattern, words) in _USES.items():
        if pattern.search(text):
            draft.set(words.en, words.ja, use=use)
            return True
    return False


def _read_shape(draft: AbilityDraft, text: str) -> bool:
    if is_line := bool(re.search("直線|貫通|ボルト|line|bolt", text, re.IGNORECASE)):
        draft.set("shape: line", "形状：直線", shape="line")
    return is_line or bool(re.search("単体|起点指定|point|single", text, re.IGNORECASE))


def _read_total(draft: AbilityDraft, text: str) -> bool:
    """As in the templates, it comes off the target's chance to resist."""
    if (total := number(text)) is None or "resist" not in draft.fields:
        return False
    draft.set(f"{-total:+} to resist", f"抵抗に{-total:+}", resist_modifier=-total)
    return True


def _read_casting_time(draft: AbilityDraft, text: str) -> bool:
    rounds = number(text) or _rounds_in(text)
    if rounds is not None and rounds > 1:
        draft.set(f"takes {rounds} rounds", f"{rounds}ラウンドかかる", rounds=rounds)
    return rounds is not None or bool(INSTANT.fullmatch(text))
