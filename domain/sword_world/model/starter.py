"""A few conditions, spells, items and abilities to begin with, all of our own invention."""

from ransen.domain.kernel.base.values import StatModifier
from ransen.domain.kernel.model.abilities.ability import Ability, Affects, Limit, Resisted, Shape, Usage
from ransen.domain.kernel.model.abilities.effects import (
    AddCondition,
    AddModifier,
    CureCondition,
    Damage,
    Heal,
    RestoreMp,
    Wake,
)
from ransen.domain.kernel.model.content import ConditionRule
from ransen.domain.sword_world.model.content import Item, Spell, SwordContent

_SLIGHT = (1, 1, 2, 2, 3, 3, 4, 4, 5, 5)
_STRONG = (2, 3, 3, 4, 5, 6, 6, 7, 8, 9)

_CONDITIONS = (
    ConditionRule(id="drowsing", name="Drowsing", name_ja="まどろみ", cannot_act=True, ends_on_damage=True),
    ConditionRule(
        id="mired",
        name="Mired",
        name_ja="ぬかるみ",
        cannot_move=True,
        modifiers=(StatModifier("evasion", -1),),
    ),
    ConditionRule(
        id="dazzled",
        name="Dazzled",
        name_ja="目くらみ",
        modifiers=(StatModifier("accuracy", -2), StatModifier("evasion", -1)),
    ),
    ConditionRule(
        id="toppled",
        name="Toppled",
        name_ja="ひっくり返り",
        modifiers=(StatModifier("accuracy", -1), StatModifier("evasion", -3)),
    ),
)

_SPELLS = (
    Spell(
        id="flint-dart",
        name="Flint Dart",
        name_ja="火打ちの矢",
        cost_mp=3,
        shape=Shape.SHOT,
        range_m=24,
        resist="willpower",
        resisted=Resisted.HALVED,
        effects=(Damage(power_row=_SLIGHT, element="fire"),),
    ),
    Spell(
        id="hail-ring",
        name="Hail Ring",
        name_ja="雹の輪",
        cost_mp=7,
        range_m=18,
        radius_m=3,
        resist="fortitude",
        resisted=Resisted.HALVED,
        effects=(Damage(power_row=_STRONG, critical=11, element="ice"),),
    ),
    Spell(
        id="moth-hum",
        name="Moth Hum",
        name_ja="蛾の羽音",
        cost_mp=4,
        range_m=12,
        resist="willpower",
        effects=(AddCondition(condition="drowsing", rounds=2),),
    ),
    Spell(
        id="sucking-mud",
        name="Sucking Mud",
        name_ja="吸いつく泥",
        cost_mp=3,
        range_m=15,
        max_targets=2,
        resist="fortitude",
        effects=(AddCondition(condition="mired", rounds=2),),
    ),
    Spell(
        id="lantern-flare",
        name="Lantern Flare",
        name_ja="提灯の閃き",
        cost_mp=4,
        shape=Shape.SELF,
        radius_m=6,
        affects=Affects.OPPONENTS,
        resist="fortitude",
        effects=(AddCondition(condition="dazzled", rounds=2),),
    ),
    Spell(id="knit", name="Knit", name_ja="繕い", cost_mp=3, range_m=9, effects=(Heal(power_row=_SLIGHT),)),
    Spell(
        id="morning-bell",
        name="Morning Bell",
        name_ja="朝の鐘",
        cost_mp=5,
        shape=Shape.TOUCH,
        effects=(Heal(power_row=_SLIGHT), Wake(), CureCondition(condition="drowsing")),
    ),
    Spell(
        id="reed-mantle",
        name="Reed Mantle",
        name_ja="葦の外套",
        cost_mp=4,
        range_m=12,
        radius_m=3,
        affects=Affects.ALLIES,
        effects=(AddModifier(stat="defense", value=2, rounds=3),),
    ),
    Spell(
        id="held-breath",
        name="Held Breath",
        name_ja="息止め",
        cost_mp=2,
        shape=Shape.SELF,
        minor=True,
        fixed_total=0,
        effects=(AddModifier(stat="accuracy", value=1, rounds=1),),
    ),
)

_ITEMS = (
    Item(id="nettle-salve", name="Nettle Salve", name_ja="イラクサの軟膏", effects=(Heal(formula="1D6+4"),)),
    Item(id="bitter-tea", name="Bitter Tea", name_ja="苦い茶", effects=(RestoreMp(formula="1D6+1"),)),
    Item(
        id="vinegar-rag",
        name="Vinegar Rag",
        name_ja="酢の布",
        effects=(Wake(), CureCondition(condition="drowsing")),
    ),
    Item(
        id="pitch-pot",
        name="Pitch Pot",
        name_ja="松脂の壺",
        shape=Shape.POINT,
        range_m=9,
        radius_m=3,
        effects=(Damage(formula="1D6+2", element="fire"),),
    ),
)

# None is made from a template, or a sheet that names that template would get these invented numbers.
_ABILITIES = (
    Ability(
        id="sure-footing",
        name="Sure Footing",
        name_ja="踏ん張り",
        text="A minor action raises defense for two rounds, once a fight.",
        text_ja="補助動作で、2ラウンドの間、防護点を上げる。1回の戦闘に1回。",
        use=Usage.MINOR,
        limit=Limit(uses=1),
        effects=(AddModifier(stat="defense", value=2, rounds=2),),
    ),
    Ability(
        id="brine-jet",
        name="Brine Jet",
        name_ja="潮吹き",
        text="A jet of water strikes everyone on its line, and needs two rounds to come back.",
        text_ja="水流が直線上の全員を打つ。再使用まで2ラウンドかかる。",
        shape=Shape.LINE,
        range_m=12,
        fixed_total=12,
        resist="fortitude",
        resisted=Resisted.HALVED,
        limit=Limit(cooldown=2),
        effects=(Damage(formula="1D6+3", element="ice"),),
    ),
)

STARTER = SwordContent(abilities=_ABILITIES, conditions=_CONDITIONS, spells=_SPELLS, items=_ITEMS)
