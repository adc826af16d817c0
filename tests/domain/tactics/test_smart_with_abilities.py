"""What `smart` makes of Sword World's feats, crafts and gear."""

import pytest

from ransen.domain.kernel.base.glossary import Language
from ransen.domain.tactics.group_orders import GroupOrder
from ransen.domain.tactics.suggesting import plan
from tests.domain.sword_world.board import BOW, ROW, SWORD, next_round
from tests.domain.tactics.test_smart_in_sword_world import CASTER, MELEE, fight
from tests.domain.tactics.turns import action, commands, take_turn

STURDY = {"hp": 90}
CARD = {"card": "green", "stat": "evasion", "value": "0 - {rank}", "rounds": 3, "range_m": 10, "check": 9}


def made(template, parameters, section="abilities"):
    return {section: [{"id": "new", "name": "New", "template": template, "with": parameters}]}


@pytest.mark.parametrize(("held", "rank"), [((1,), None), ((3,), 3), ((2, 4), 2)])
def test_it_plays_a_card_of_a_rank_that_it_holds_and_keeps_the_dearer(held, rank):
    pack = [{"item": f"green-{each}"} for each in held]
    card = made("card", CARD | {"value": "pick({rank}, -1, -2, -3, -3)"})
    given = fight("A a", content=card, a=STURDY, A=MELEE | {"abilities": ["new"], "pack": pack})
    first = commands(given, "A")[0]
    assert (first["ability"], first.get("rank")) == ("new", rank)


@pytest.mark.parametrize(("mp", "payer"), [(20, None), (0, "large"), (2, "small")])
def test_the_smallest_stone_that_is_enough_pays_once_its_own_mp_fall_short(mp, payer):
    stones = [{"id": name, "stores_mp": held} for name, held in (("large", 9), ("small", 2))]
    dart = {"id": "dart", "range_m": 30, "cost_mp": 4, "effects": [{"type": "damage", "formula": "2D6"}]}
    caster = {"mp": mp, "max_mp": 20, "spells": ["dart"], "pack": [{"item": "large"}, {"item": "small"}]}
    given = fight("A . . . . . a", content={"items": stones, "spells": [dart]}, A=CASTER | caster)
    assert action(given, "A").get("pay_from") == payer
    assert "CastSpell" in take_turn(given, "A")


def test_it_shoots_and_reloads_by_turns():
    archer = {"weapons": [BOW | {"ammunition": "counter:loaded"}], "pack": [{"item": "bolt", "count": 9}]}
    reload = made("reload", {"counter": "loaded", "capacity": 1, "item": "bolt"})
    given = fight("A . . . . . a", content=reload, a=STURDY, A=archer | {"abilities": ["new"]})
    sent = []
    for _ in range(3):
        sent.append(take_turn(given, "A")[0])
        next_round(given)
        if given.play.phase == "hostile":
            given.send("EndSideTurn")
    assert sent == ["DeclareAttack", "UseAbility", "DeclareAttack"]


def test_it_declares_what_grants_a_second_action():
    both = {"abilities": ["new"], "weapons": [SWORD, SWORD | {"id": "dagger"}]}
    given = fight("A a", content=made("two_weapons", {"accuracy": -2}), a=STURDY | {"evasion": 0}, A=both)
    assert commands(given, "A")[0]["feats"] == ["new"]
    mixed = CASTER | MELEE | {"abilities": ["multi_action"], "spells": ["flint-dart"]}
    assert commands(fight("A a", a=STURDY, A=mixed), "A")[0]["feats"] == ["multi_action"]


def test_it_spares_its_allies_from_an_area_if_a_feat_lets_it():
    caster = CASTER | {"abilities": ["spell_control"], "spells": ["hail-ring"]}
    given = fight("A . . . . a B b", A=caster)
    cast = action(given, "A")
    assert (cast["feats"], cast["at"], cast["spare"]) == (["spell_control"], [6, 0], ["B"])
    assert "feats" not in action(fight("A . . . . a . b", A=caster), "A")


def test_more_targets_is_not_declared_for_one():
    healer = CASTER | {"abilities": ["more_targets"], "spells": ["knit"], "hp": 3, "max_hp": 20}
    assert "feats" not in action(fight("A . . . . . a", A=healer), "A")


def test_a_bullet_goes_as_far_as_its_gun():
    content = made("bullet", {"power": 20, "cost_mp": 1}, "spells") | {
        "power_table": [{"id": "20", "row": ROW}]
    }
    gunner = CASTER | {"spells": ["new"], "weapons": [BOW | {"tags": ["gun"], "range_m": 9}]}
    given = fight("A . . . a", content=content, A=gunner)
    assert take_turn(given, "A")[:2] == ["Move", "CastSpell"]


def thorny(board, **sheets):
    stab = {"on": "attacked", "target": "other", "effects": [{"type": "damage", "formula": "6"}]}
    content = {"abilities": [{"id": "thorns", "triggers": [stab]}]}
    return fight(board, monsters_act=True, content=content, A=STURDY | {"abilities": ["thorns"]}, **sheets)


def test_a_foe_who_strikes_back_is_attacked_last_but_is_attacked():
    assert action(thorny("A a B"), "a")["target"] == "B"
    assert action(thorny("A a"), "a")["target"] == "A"


def test_an_order_holds_however_much_better_another_target_is():
    given = thorny("A a B", B={"hp": 1, "weapons": [SWORD | {"bonus": 500}]})
    ordered = plan(given.ruleset, given.fight, GroupOrder(actors=("a",), target="A"), Language.EN)
    assert ordered.turns[0].targets == ["A"]
