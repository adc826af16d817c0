"""What a table carries from one fight to the next, on a real server."""

from tests.domain.given import only
from tests.domain.sword_world.board import HIT, MONSTER, PC, ROW, event
from tests.support.client import ok

MIRA = {**PC, "id": "mira", "position": [0, 0]}
IMP = {**MONSTER, "id": "imp", "position": [1, 0], "kind": "marsh-imp", "fame": 8, "weakness_value": 11}
INITIATIVE = [3, 3]


def new_fight(table, *combatants):
    return table.fight("sword-world", list(combatants or (MIRA, IMP)), dice="supplied")


def test_monster_knowledge_lasts_for_the_play_session(table):
    player = table.seat()
    new_fight(table).do("StartFight", faces=[4, 4, *INITIATIVE])
    second = new_fight(table)
    assessed = event(second.do("StartFight", faces=INITIATIVE)["events"], "KindAssessed")
    assert (assessed["level"], assessed["recalled"]) == ("identified", True)
    assert second.read(by=player)["combatants"][1]["hp"] == 16

    ok(table.gm.post(f"{table.path}/play-sessions", {}))
    third = new_fight(table)
    assert len(only(third.do("StartFight", faces=[1, 2, *INITIATIVE])["events"], "LoreChecked")) == 1
    assert third.read(by=player)["combatants"][1]["hp"] is None


def test_the_party_enters_the_next_fight_as_it_left_the_last(table):
    player = table.seat()
    mira = {**MIRA, "seat": player.id, "mp": 9, "spells": ["held-breath"]}
    first = new_fight(table, mira, {**IMP, "hp": 1, "loot": [{"item": "pearl"}]})
    first.do("StartFight", skip_lore=["mira"], faces=INITIATIVE)
    first.do("SetHp", combatant="mira", hp=11, reason="a fall")
    first.do("SetCondition", combatant="mira", condition="mired", reason="a bog")
    first.do("CastSpell", by=player, actor="mira", spell="held-breath")
    first.do("DeclareAttack", by=player, actor="mira", target="imp", faces=[*HIT, 3, 3])
    first.do("Loot", by=player, actor="mira", faces=[3, 3])

    second = new_fight(table, {"from_fight": first.id, "id": "mira", "position": [5, 5]}, IMP)
    seen = second.read(by=player)["combatants"][0]
    assert [seen[each] for each in ("hp", "max_hp", "mp", "seat", "position")] == [
        11,
        20,
        7,
        player.id,
        [5, 5],
    ]
    assert (seen["conditions"][0]["id"], seen["pack"][0]["item"]) == ("mired", "pearl")


def test_a_power_is_refused_by_name_until_the_gm_loads_its_row_as_csv(table):
    fight = new_fight(table, IMP)
    join = {"type": "Join", "combatant": {**MIRA, "weapons": [{"id": "axe", "accuracy": 4, "power": 20}]}}
    problem = fight.send(join).json()
    assert (problem["code"], problem["rule"]) == ("missing_power_row", "S22") and "power 20" in problem[
        "detail"
    ]
    csv = "20," + ",".join(map(str, ROW))
    ok(table.gm.request("PUT", f"{table.path}/content/sword-world/power-table", content=csv))
    ok(fight.send(join))
    fight.do("StartFight", skip_lore=["mira"], faces=INITIATIVE)
    events = fight.do("DeclareAttack", actor="mira", target="imp", faces=[*HIT, 3, 3])["events"]
    assert event(events, "PowerRolled")["row"] == ROW
    assert fight.read("/grid")["melee_areas"][0]["grows_at"] == 6
