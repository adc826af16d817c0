"""Reads the short notations of the books: a range, a shape, a target, a duration, a resistance, a cost.

Each function takes `normal` text, writes what it finds into the draft, and says whether it found anything.
"""

import re

import msgspec

from ransen.domain.kernel.abilities.tags import RESISTED as RESISTED_TAG
from ransen.domain.kernel.abilities.unreachable import idle_resistance
from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.model.abilities.ability import Resisted
from ransen.domain.kernel.model.abilities.effects import Effects
from ransen.domain.sword_world.combat.checks import FIXED_ROLL
from ransen.services.imports.abilities.draft import AbilityDraft
from ransen.services.imports.abilities.terms import STATS

SECONDS_PER_ROUND = 10
SECONDS = {"秒": 1, "分": 60, "時間": 3600, "日": 86_400}
SHAPES = {"射撃": "shot", "起点指定": "point", "貫通": "line"}
RESISTED = {"消滅": "negated", "半減": "halved", "短縮": "shortened"}

_IN_JAPANESE = {key: word for word, key in RESISTED.items()}
_METRES = re.compile(r"([0-9]{1,4}) ?m(?![a-z])", re.IGNORECASE)
_RADIUS = re.compile(r"(?:半径|radius) ?([0-9]{1,3}) ?m?\)?(?: ?/ ?([0-9]{1,3}))?", re.IGNORECASE)
_HEADS = re.compile(r"([0-9]{1,3}) ?体")
_ROUNDS = re.compile(r"([0-9]{1,5}) ?(?:ラウンド|rounds?|r(?![a-z]))", re.IGNORECASE)
_TIME = re.compile(r"([0-9]{1,3}) ?(秒|分|時間|日)(?![にの]?[0-9]{1,3}回)")
_OWN_BODY = re.compile("術者|自身|self", re.IGNORECASE)


def read_range(draft: AbilityDraft, text: str) -> bool:
    """Such as `2(30m)`, `接触` or `術者`."""
    if metres := _METRES.search(text):
        draft.set(f"range {metres[1]} m", f"射程{metres[1]}m", range_m=int(metres[1]))
    elif re.search("接触|touch", text, re.IGNORECASE):
        draft.set("by touch", "接触", shape="touch")
    elif _OWN_BODY.search(text):
        draft.set("from its user", "射程：自身", shape="self")
    elif "無限" in text:
        draft.set("any range", "射程：無限", shape="point")
    else:
        return False
    return True


def read_shape(draft: AbilityDraft, text: str) -> bool:
    for word, shape in SHAPES.items():
        if word in text or shape in text.lower():
            if draft.fields.get("shape") not in ("self", "touch"):
                draft.set(f"shape: {shape}", f"形状：{word}", shape=shape)
            return True
    return False


def read_target(draft: AbilityDraft, text: str) -> bool:
    """Such as `1体` or `1エリア(半径3m)/5`."""
    if area := _RADIUS.search(text):
        draft.set(f"radius {area[1]} m", f"半径{area[1]}m", radius_m=int(area[1]))
        if area[2]:
            draft.set(f"at most {area[2]} targets", f"最大{area[2]}体", area_cap=int(area[2]))
    elif heads := _HEADS.search(text):
        if int(heads[1]) > 1:
            draft.set(f"up to {heads[1]} targets", f"{heads[1]}体まで", max_targets=int(heads[1]))
    else:
        return False
    return True


def rounds_in(text: str) -> int | None:
    """Of `30秒(3ラウンド)`, `3R` or `1時間`."""
    if rounds := _ROUNDS.search(text):
        return int(rounds[1]) or None
    if time := _TIME.search(text):
        return int(time[1]) * SECONDS[time[2]] // SECONDS_PER_ROUND or None
    return None


def read_resistance(draft: AbilityDraft, text: str, usual: str | None = None) -> bool:
    """Such as `生命抵抗力/半減`. `usual` is what resists when the text gives only the outcome."""
    lower = text.lower()
    outcome = next((word for word, key in RESISTED.items() if word in text or key in lower), None)
    named = [
        key for key in ("fortitude", "willpower", "evasion") if STATS[key].ja[:2] in text or key in lower
    ]
    resist = named[0] if named else usual if outcome else None
    if resist is None:
        return False
    draft.set(f"resisted by {resist}", f"{STATS[resist].ja}で抵抗", resist=resist)
    if outcome:
        set_resisted(draft, RESISTED[outcome])
    return True


def set_resisted(draft: AbilityDraft, resisted: str) -> None:
    draft.set(*_if_resisted(resisted), resisted=resisted)


def _if_resisted(resisted: str) -> tuple[str, str]:
    return f"{resisted} if resisted", f"抵抗されると{_IN_JAPANESE[resisted]}"


def settle(draft: AbilityDraft) -> None:
    """Finishes an action: fills in what its text left open, and says so."""
    fields = draft.fields
    if fields.get("resist") == "evasion":
        _as_attack(draft)
    _settle_resistance(draft)
    if draft.unread or not draft.effects:
        draft.add_effect("shows its text when used", "使用時に本文を表示", type="remind", to="self")
    aimed = [each for each in draft.effects if each.get("to") != "self"]
    harms = "resist" in fields or any(each["type"] in ("damage", "attack") for each in aimed)
    if "shape" not in fields and "range_m" not in fields:
        if "radius_m" in fields or not harms:
            draft.set("no range given, so from its user", "射程の記載がないため自身", shape="self")
        else:
            draft.set("no range given, so by touch", "射程の記載がないため接触", shape="touch")
    if harms and fields.get("shape") == "self" and "radius_m" in fields:
        draft.set("spares its user", "自身は対象外", affects="others")
    if "radius_m" in fields or fields.get("shape") in ("self", "shot", "line"):
        fields.pop("max_targets", None)
    if "resist" not in fields:
        fields.pop("fixed_total", None)


def _settle_resistance(draft: AbilityDraft) -> None:
    """If what is to be halved or shortened was not understood, the table settles that by hand."""
    resisted = Resisted(draft.fields.get("resisted", Resisted.NEGATED))
    try:
        effects = msgspec.convert(draft.effects, Effects)
    except msgspec.ValidationError:
        return  # The whole entry is refused later, with the cause.
    if idle_resistance(resisted, effects) is None:
        return
    del draft.fields["resisted"]
    draft.understood.remove(Words(*_if_resisted(resisted)))
    draft.unread.append(_IN_JAPANESE[resisted])
    if resisted is Resisted.SHORTENED and any(each.get("to") != "self" for each in draft.effects):
        # What was understood, such as damage, must still reach a target that resists.
        draft.fields["resisted"] = Resisted.PARTIAL.value
        draft.add_effect(
            "says so when it is resisted",
            "抵抗されたときは、その旨を表示",
            type="remind",
            text=_if_resisted(resisted)[1],
            when={"tags": [RESISTED_TAG]},
        )


def _as_attack(draft: AbilityDraft) -> None:
    """An action that can be dodged becomes an attack. Its accuracy is the total less the fixed 7."""
    del draft.fields["resist"]
    draft.fields.pop("resisted", None)
    if (total := draft.fields.get("fixed_total")) is not None:
        draft.fields["modifiers"] = [{"stat": "accuracy", "value": f"{total - FIXED_ROLL} - {{accuracy}}"}]
    draft.effects = [
        {"type": "attack", "damage": each, "ranged": "range_m" in draft.fields}
        if each["type"] == "damage"
        else each
        for each in draft.effects
    ]
