import pytest

from ransen.domain.elona.ruleset import ELONA
from tests.domain.elona.party import (
    ally,
    aria,
    conditions,
    fight,
    finish_round,
    goblin,
    ground,
    one,
    order,
    pack,
    rule,
    seen,
)
from tests.domain.given import PLAYER, Given, only, types


def test_e31_the_fight_ends_when_a_side_is_empty_whatever_the_neutrals():
    given = fight(aria(), goblin(hp=0), ally("cat", side="neutral"))
    events = given.send("DeclareAttack", actor="aria", target="g1", faces=[1, 1, 1])
    assert events[-1] == {"type": "FightEnded", "winner": "friendly", "rule": "E31"}
    assert given.refused("EndTurn", actor="aria").code == "fight_ended"


def test_e31_a_sleeper_keeps_it_going_and_it_needs_both_sides_to_start():
    assert fight(aria(), goblin(conditions=["sleep"])).fight.status == "running"
    assert Given(ELONA, [aria(), goblin(side="neutral")]).refused("StartFight").rule == "E31"


def test_e31_nobody_wins_if_both_sides_empty_at_once():
    given = fight(aria(hp=0, spells=["hailburst"], skills={"casting": 50}), goblin(hp=0))
    given.send("CastSpell", actor="aria", spell="hailburst", at=[3, 3], faces=[1] * 5)
    assert (given.fight.status, given.play.winner) == ("ended", None)


def test_e31_one_surrenders_in_its_own_turn():
    given = fight(aria(), goblin(), first="g1")
    assert given.refused("Surrender", actor="aria").code == "not_your_turn"
    assert types(given.send("Surrender", actor="g1")) == ["StateChanged", "TurnEnded", "FightEnded"]
    assert given["g1"].state == "surrendered"


def test_e31_one_flees_by_moving_off_the_map():
    given = fight(aria(), goblin())
    assert given.preview("Move", actor="aria", to=[-1, 3])["flees"]
    given.send("Move", actor="aria", to=[-1, 3])
    assert (given["aria"].state, given.play.winner, list(given.grid()["positions"])) == (
        "fled",
        "hostile",
        ["g1"],
    )


def won():
    foes = [goblin(f"g{x}", position=[x, 0], kind="goblin", level=2) for x in (1, 2, 3)]
    given = fight(aria(skills={"anatomy": 50}), ally(), *foes, goblin("rat", kind="rat", level=1))
    for foe, state in {"g1": "dead", "g2": "surrendered", "g3": "fled", "rat": "dead"}.items():
        rule(given, "SetState", combatant=foe, state=state)
    return given


@pytest.mark.parametrize(
    ("targets", "roll", "table", "degree", "items"),
    [
        (["g1"], 50, "scraps", 1, {"coin": 5}),
        (["g2"], 30, "scraps", 3, {"coin": 10, "pelt": 1}),
        (["g1"], 22, "scraps", 6, {"coin": 20, "healing_draught": 1}),
        (["g1"], 51, "scraps", 0, {}),
        (["g1", "g2"], 50, "spoils", 1, {"coin": 25}),
    ],
)
def test_e32_level_picks_the_table_and_degree_the_items(targets, roll, table, degree, items):
    given = won()
    looted = one(given.send("Loot", PLAYER, actor="aria", targets=targets, faces=[roll]), "Looted")
    assert (looted["table"], looted["degree"], pack(given)) == (table, degree, items)
    assert given.refused("Loot", actor="aria", targets=targets[-1:]).code == "nothing_to_loot"


@pytest.mark.parametrize(
    ("actor", "targets", "code"),
    [
        ("aria", ["g3"], "nothing_to_loot"),
        ("aria", ["g1", "rat"], "mixed_kinds"),
        ("ben", ["g1"], "cannot_loot"),
    ],
)
def test_e32_looting_is_refused_by_cause(actor, targets, code):
    assert won().refused("Loot", actor=actor, targets=targets).code == code


def test_e32_a_sleeper_does_not_loot():
    given = won()
    rule(given, "SetCondition", combatant="aria", condition="sleep")
    assert given.refused("Loot", actor="aria", targets=["g1"]).code == "cannot_loot"


def test_e32_loot_that_does_not_fit_the_pack_lies_on_the_ground():
    given = won()
    rule(given, "SetPack", combatant="aria", pack=[{"item": f"thing-{n}"} for n in range(200)])
    given.send("Loot", actor="aria", targets=["g1"], faces=[50])
    assert ground(given) == [("coin", [2, 3])]


def lost():
    given = fight(aria(hp=0, max_hp=24, mp=1, max_mp=6, conditions=["slow"], speed=5), goblin(), first="g1")
    given.send("DeclareAttack", actor="g1", target="aria", faces=[1, 6])
    return given


def test_e20_crawling_up_restores_a_pc_with_its_count_and_the_fight_goes_on():
    given = lost()
    rule(given, "SetPosition", combatant="g1", position=[2, 3])
    events = rule(given, "CrawlUp", combatant="aria")
    assert types(events) == ["RulingMade", "CrawledUp", "Placed", "StateChanged", "FightResumed", "TurnBegan"]
    view = seen(given, "aria")
    assert (view["hp"], view["mp"], view["penalty_points"], view["position"]) == (24, 6, 2, [2, 2])
    assert (conditions(given, "aria"), order(given), given.play.winner) == ({}, "g110 aria2", None)


def test_e20_one_who_crawls_up_in_a_later_round_rolls_as_a_latecomer():
    given = fight(aria(), ally(), goblin())
    rule(given, "SetHp", combatant="ben", hp=-1)
    finish_round(given, 20, 2)
    assert one(rule(given, "CrawlUp", combatant="ben", faces=[3, 3]), "InitiativeRolled")["count"] == 6


def test_e20_a_fight_that_was_won_or_looted_stays_ended():
    given = won()
    rule(given, "SetHp", combatant="ben", hp=-1)
    assert only(rule(given, "CrawlUp", combatant="ben"), "FightResumed") == []
    given.send("Loot", actor="aria", targets=["g1"], faces=[50])
    assert only(rule(given, "CrawlUp", combatant="rat"), "FightResumed") == []


def test_e20_burial_is_recorded_of_the_dead_only():
    given = lost()
    assert given.refused("Bury", combatant="g1", reason="No").code == "not_dead"
    rule(given, "Bury", combatant="aria")
    assert (seen(given, "aria")["buried"], given.fight.status) == (True, "ended")


def test_e33_the_gm_records_the_fate_of_pcs_who_lost():
    given = lost()
    assert types(rule(given, "DecideFate")) == ["RulingMade", "FateDecided", "Buried"]
    assert given.view(PLAYER)["fate"] == "buried"
    assert only(rule(given, "CrawlUp", combatant="aria"), "FightResumed") == []
    assert won().refused("DecideFate", reason="No").code == "not_defeated"
