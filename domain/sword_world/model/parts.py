"""S25: a monster's parts, each with its own HP, evasion and defense. Anyone else is one part, with no id."""

from typing import NamedTuple

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.sword_world.model.state import Fighter, SwordPlay

UNKNOWN_PART = Refusal.declare(
    "unknown_part",
    "{combatant:who} has no part '{part}'. Use one of: {choices}.",
    "{combatant:who}に部位「{part}」はありません。次から選んでください：{choices:term}。",
    rule="S25",
)
HAS_NO_PARTS = Refusal.declare(
    "unknown_part",
    "{combatant:who} has no part '{part}'. Leave the part out.",
    "{combatant:who}に部位はありません。部位の指定を外してください。",
    rule="S25",
)


class BodyPart(NamedTuple):
    id: str | None
    name: str
    hp: int
    max_hp: int
    evasion: int
    defense: int
    core: bool


def parts_of(who: Fighter) -> list[BodyPart]:
    sheet, main = who.sheet, who.sheet.main_part
    main_id = main.id if sheet.parts else None
    found = [BodyPart(main_id, main.name, who.hp, who.max_hp, sheet.evasion, sheet.defense, main.core)]
    for part in sheet.parts:
        max_hp = part.hp if part.max_hp is None else part.max_hp
        hp = min(who.part_hp.get(part.id, part.hp), max_hp)
        found.append(BodyPart(part.id, part.name, hp, max_hp, part.evasion, part.defense, part.core))
    return found


def part_of(who: Fighter, part_id: str | None) -> BodyPart:
    """The one named, or else the first that has HP left."""
    parts = parts_of(who)
    if len(parts) == 1:
        return parts[0]
    fitting = [part for part in parts if part.id == part_id] or [part for part in parts if part.hp > 0]
    return (fitting or parts)[0]


def require_part(who: Fighter, part_id: str | None) -> None:
    if part_id is not None and part_id not in (ids := [part.id for part in parts_of(who)]):
        if not who.sheet.parts:
            raise HAS_NO_PARTS(combatant=who.id, part=part_id)
        raise UNKNOWN_PART(combatant=who.id, part=part_id, choices=ids)


def felled(who: Fighter) -> bool:
    """Whether a core part, or every part, is out of HP."""
    if not who.sheet.parts:
        return who.hp <= 0
    parts = parts_of(who)
    return any(part.core and part.hp <= 0 for part in parts) or all(part.hp <= 0 for part in parts)


def with_hp(play: SwordPlay, combatant_id: str, part_id: str | None, hp: int) -> SwordPlay:
    who = play.combatants[combatant_id]
    if part_id is None or part_id == who.sheet.main_part.id:
        return play.change(combatant_id, hp=hp)
    return play.change(combatant_id, part_hp={**who.part_hp, part_id: hp})
