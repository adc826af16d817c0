"""A sample fight of our own invention. Two melee areas form; one grows, and merges with the other."""

import msgspec

from ransen.domain.kernel.base.values import Cell, Side, Stack, StatModifier
from ransen.domain.kernel.board.grid import Door, DoorState, Map
from ransen.domain.kernel.engine.messages import Command
from ransen.domain.kernel.engine.ruleset import Demo
from ransen.domain.kernel.model.abilities.ability import AbilityRef
from ransen.domain.kernel.rulings.setup import CreateFight
from ransen.domain.sword_world.actions.attacking import DeclareAttack
from ransen.domain.sword_world.actions.movement import Move
from ransen.domain.sword_world.model.sheet import (
    DeclaredFeat,
    Feat,
    LootRow,
    MainPart,
    Part,
    SwordSheet,
    Weakness,
    Weapon,
    WeaponKind,
)
from ransen.domain.sword_world.model.state import SwordPlay
from ransen.domain.sword_world.turns.opening import StartFight
from ransen.domain.sword_world.turns.turns import EndSideTurn

_MILL = Map(
    16,
    12,
    walls=(*(((x, 8), (x, 9)) for x in (0, 1, 3)), *(((3, y), (4, y)) for y in (9, 10, 11))),
    doors=(Door("mill-door", ((2, 8), (2, 9)), DoorState.OPEN),),
)

# fmt: off
_PARTY = (
    SwordSheet(
        id="mira", name="ミラ", side=Side.FRIENDLY, pc=True, position=(2, 4), hp=22, move_m=15,
        evasion=4, defense=3, initiative=6, lore=2, fortitude=5, willpower=5, feats=(Feat.TARGETING,),
        weapons=(Weapon(
            id="bow", name="Yew bow", kind=WeaponKind.RANGED, range_m=30, accuracy=5, bonus=4,
            power_row=(1, 2, 2, 3, 4, 5, 5, 7, 7, 9),
        ),),
        pack=(Stack("nettle-salve", 2),),
    ),
    SwordSheet(
        id="gant", name="ガント", side=Side.FRIENDLY, pc=True, position=(5, 3), hp=36, move_m=12,
        evasion=4, defense=6, initiative=2, fortitude=7, willpower=5,
        weapons=(Weapon(
            id="maul", name="Mill maul", accuracy=6, bonus=5, critical=13,
            power_row=(2, 3, 4, 5, 6, 7, 8, 9, 10, 11),
        ),),
        abilities=("sure-footing",),
        declared_feats=(DeclaredFeat(
            id="shoulder-in", name="Shoulder In",
            attack=(StatModifier("damage", 3),), until_next_turn=(StatModifier("evasion", -3),),
        ),),
    ),
    SwordSheet(
        id="suzu", name="スズ", side=Side.FRIENDLY, pc=True, position=(5, 7), hp=27, move_m=18,
        evasion=6, defense=3, initiative=5, fortitude=5, willpower=5, loot_bonus=1,
        weapons=(
            Weapon(
                id="sickle", name="Reed sickle", accuracy=6, bonus=4, critical=9,
                power_row=(1, 1, 2, 2, 3, 4, 4, 5, 6, 6),
            ),
            Weapon(id="kick", name="Kick", accuracy=7, damage="1D6+3"),
        ),
        abilities=("extra_attack",),
        pack=(Stack("pitch-pot"), Stack("vinegar-rag")),
    ),
    SwordSheet(
        id="oren", name="オーレン", side=Side.FRIENDLY, pc=True, position=(3, 6), hp=21, mp=30, move_m=10,
        evasion=2, defense=2, lore=6, fortitude=4, willpower=7, magic_power=5,
        spells=("flint-dart", "hail-ring", "moth-hum", "knit", "morning-bell"),
        weapons=(Weapon(id="pole", name="Ferry pole", accuracy=2, damage="1D6+1"),),
        abilities=("more_targets",),
        pack=(Stack("bitter-tea"),),
    ),
)

# The enemies' initiative is 0, and the party wins a tie, so the opening holds even after four double ones.
_CRAB = SwordSheet(
    id="crab", name="Millstone crab", kind="millstone-crab", side=Side.HOSTILE, position=(8, 3), fixed=True,
    hp=30, move_m=9, evasion=2, defense=5, initiative=0, fortitude=6, willpower=3,
    fame=13, weakness_value=16, weakness=Weakness("magic", 2),
    main_part=MainPart(id="shell", name="Shell", core=True),
    parts=(Part(id="claw", name="Great claw", hp=18, evasion=3, defense=3),),
    weapons=(
        Weapon(id="pinch", name="Pinch", part="claw", accuracy=5, damage="2D6+5"),
        Weapon(id="shove", name="Shove", accuracy=3, damage="2D6"),
    ),
    abilities=(AbilityRef("brine-jet", "shell"),),
    loot=(LootRow(item="crab meat"), LootRow(item="grinding shell", min_roll=9)),
)


def _imp(number: int, position: Cell) -> SwordSheet:
    return SwordSheet(
        id=f"imp{number}", name=f"Marsh imp {number}", kind="marsh-imp", side=Side.HOSTILE, position=position,
        fixed=True, hp=13, move_m=12, evasion=3, defense=2, initiative=0, fortitude=3, willpower=2,
        fame=7, weakness_value=12, weakness=Weakness("fire", 3),
        weapons=(Weapon(id="club", name="Driftwood club", accuracy=4, damage="2D6+1"),),
        loot=(LootRow(item="eel hook", min_roll=5, max_roll=9), LootRow(item="river pearl", min_roll=10)),
    )
# fmt: on


_IMPS = [
    _imp(number, at) for number, at in enumerate([(8, 7), (11, 2), (11, 3), (11, 4), (10, 1), (12, 8)], 1)
]

_OPENING: tuple[Command[SwordPlay], ...] = (
    StartFight(),
    Move("gant", to=(7, 3)),
    DeclareAttack("gant", "crab", end_turn=True),
    Move("suzu", to=(7, 6)),
    DeclareAttack("suzu", "imp1", "kick", end_turn=True),
    EndSideTurn(),
    Move("imp2", to=(9, 2), end_turn=True),
    Move("imp3", to=(9, 3), end_turn=True),
    Move("imp4", to=(9, 4), end_turn=True),
    # The sixth head: the northern area grows, and meets the southern.
    Move("imp5", to=(7, 2)),
    DeclareAttack("imp5", "gant", end_turn=True),
    EndSideTurn(),
)

_JAPANESE = {
    "The ford at Heron Mill": "青鷺の水車小屋の浅瀬",
    "Yew bow": "イチイの弓",
    "Mill maul": "粉ひきの大槌",
    "Shoulder In": "肩からの一撃",
    "Reed sickle": "葦刈り鎌",
    "Kick": "蹴り",
    "Ferry pole": "渡し舟の竿",
    "Millstone crab": "石臼ガニ",
    "millstone-crab": "石臼ガニ",
    "Shell": "甲羅",
    "Great claw": "大バサミ",
    "Pinch": "はさむ",
    "Shove": "体当たり",
    "crab meat": "カニの身",
    "grinding shell": "石臼の甲羅",
    "marsh-imp": "沼の小鬼",
    "Driftwood club": "流木の棍棒",
    "eel hook": "ウナギ針",
    "river pearl": "川真珠",
    **{imp.name: imp.name.replace("Marsh imp ", "沼の小鬼") for imp in _IMPS},
}

DEMO = Demo(
    msgspec.json.encode(
        CreateFight("sword-world", "The ford at Heron Mill", _MILL, (*_PARTY, _CRAB, *_IMPS))
    ),
    tuple(map(msgspec.json.encode, _OPENING)),
    tuple(_JAPANESE.items()),
)
