"""S25: a monster's parts, each with its own HP, evasion, defense and perhaps MP. Anyone else is one part."""

from msgspec import Struct

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.engine.ability_rules import HAS_NO_PARTS
from ransen.domain.kernel.model.abilities.uses import Body
from ransen.domain.sword_world.model.sheet import Core
from ransen.domain.sword_world.model.state import Fighter, SwordPlay

UNKNOWN_PART = Refusal.declare(
    "unknown_part",
    "{combatant:who} has no part '{part}'. Use one of: {choices}.",
    "{combatant:who}に部位「{part}」はありません。次から選んでください：{choices:term}。",
    rule="S25",
)


class BodyPart(Struct, frozen=True, gc=False):
    id: str | None
    name: str
    hp: int
    max_hp: int
    evasion: int
    defense: int
    core: Core


def _main_part(who: Fighter) -> BodyPart:
    sheet, main = who.sheet, who.sheet.main_part
    main_id = main.id if sheet.parts else None
    return BodyPart(main_id, main.name, who.hp, who.max_hp, sheet.evasion, sheet.defense, main.core)


def parts_of(who: Fighter) -> list[BodyPart]:
    sheet, found = who.sheet, [_main_part(who)]
    for part in sheet.parts:
        max_hp = part.hp if part.max_hp is None else part.max_hp
        hp = min(who.part_hp.get(part.id, part.hp), max_hp)
        found.append(BodyPart(part.id, part.name, hp, max_hp, part.evasion, part.defense, part.core))
    return found


def part_of(who: Fighter, part_id: str | None) -> BodyPart:
    """The one named, or else the first that has HP left."""
    if not who.sheet.parts:
        return _main_part(who)
    parts = parts_of(who)
    fitting = [part for part in parts if part.id == part_id] or [part for part in parts if part.hp > 0]
    return (fitting or parts)[0]


def require_part(who: Fighter, part_id: str | None) -> None:
    if part_id is not None and part_id not in (ids := [part.id for part in parts_of(who)]):
        if not who.sheet.parts:
            raise HAS_NO_PARTS(combatant=who.id, part=part_id, rule="S25")
        raise UNKNOWN_PART(combatant=who.id, part=part_id, choices=ids)


def felled(who: Fighter) -> bool:
    """Whether a core part, all of a shared core, or every part, is out of HP."""
    if not who.sheet.parts:
        return who.hp <= 0
    parts = parts_of(who)
    shared = [part for part in parts if part.core == "all"] or parts
    return any(part.core is True and part.hp <= 0 for part in parts) or all(part.hp <= 0 for part in shared)


def bodies_of(who: Fighter) -> list[Body]:
    if not who.sheet.parts:
        return [Body(None, who.hp, who.max_hp, who.mp, who.max_mp)]
    return [Body(part.id, part.hp, part.max_hp, *mp_of(who, part.id)) for part in parts_of(who)]


def mp_of(who: Fighter, part_id: str | None) -> tuple[int, int]:
    """What a part can spend, and its maximum."""
    for part in who.sheet.parts:
        if part.id == part_id and part.mp is not None:
            max_mp = part.mp if part.max_mp is None else part.max_mp
            return min(who.part_mp.get(part.id, part.mp), max_mp), max_mp
    return who.mp, who.max_mp


def has_own_mp(who: Fighter, part_id: str | None) -> bool:
    return any(part.id == part_id and part.mp is not None for part in who.sheet.parts)


def with_mp(play: SwordPlay, combatant_id: str, part_id: str | None, mp: int) -> SwordPlay:
    who = play.combatants[combatant_id]
    if part_id is not None and has_own_mp(who, part_id):
        return play.change(combatant_id, part_mp={**who.part_mp, part_id: mp})
    return play.change(combatant_id, mp=mp)


def with_hp(play: SwordPlay, combatant_id: str, part_id: str | None, hp: int) -> SwordPlay:
    who = play.combatants[combatant_id]
    if part_id is None or part_id == who.sheet.main_part.id:
        return play.change(combatant_id, hp=hp)
    return play.change(combatant_id, part_hp={**who.part_hp, part_id: hp})
