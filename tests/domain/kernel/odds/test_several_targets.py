"""Odds where a command has several targets, several rolls of damage, or too many outcomes to count."""

import pytest

from tests.domain.elona.party import aria, fight, goblin
from tests.domain.given import PLAYER
from tests.domain.sword_world import board


def odds_of(spell, *goblins, **aim):
    given = fight(
        aria(spells=["spell"]), *goblins, content={"spells": [{"id": "spell", "range_m": 9, **spell}]}
    )
    preview = given.preview("CastSpell", actor="aria", spell="spell", **aim)
    return [each["odds"] for each in preview["targets"]]


def fire(formula):
    return {"type": "damage", "formula": formula, "element": "fire"}


def test_a_shaman_who_covers_two_has_one_try_for_the_first():
    shaman = goblin(feats=["shaman"], skills={"casting": 80})
    curse = {"curse": True, "max_targets": 2, "effects": [fire("1")]}

    first, second = odds_of(curse, shaman, goblin("g2", position=[5, 3]), targets=["g1", "g2"])

    assert (first["hit"], second["hit"]) == (0.2, 1)


def test_a_pet_whom_an_area_kills_first_cannot_save_its_owner():
    curse = {"radius_m": 1, "effects": [fire("1D2")]}
    master, pet = (
        goblin("g2", position=[6, 3], hp=0),
        goblin(position=[5, 3], hp=1, owner="g2", feats=["lay_hands"]),
    )

    of_pet, of_master = odds_of(curse, pet, master, at=[5, 3])

    assert (of_pet["fell"], of_master["fell"]) == (0.5, 0.5)


def test_an_area_on_nine_is_counted_exactly():
    goblins = [goblin(f"g{n + 1}", position=[6 + n % 3, 2 + n // 3], hp=n + 2) for n in range(9)]

    odds = odds_of({"radius_m": 1, "effects": [fire("2D6")]}, *goblins, at=[7, 3])

    assert [round(each["fell"] * 36, 9) for each in odds] == [35, 33, 30, 26, 21, 15, 10, 6, 3]
    assert all(each["expected_damage"] == 7 and "samples" not in each for each in odds)


def test_a_second_roll_of_damage_meets_what_the_first_has_left():
    (odds,) = odds_of({"effects": [fire("1D6"), fire("1D6")]}, goblin(hp=6), targets=["g1"])

    assert odds == {"hit": 1, "critical": 0, "fell": round(21 / 36, 12), "expected_damage": 7}


@pytest.mark.parametrize(
    ("trigger", "fell", "damage"),
    [
        ({"effects": [fire("2")]}, 2 / 6, 5.5),
        ({"effects": [fire("9")], "when": {"test": "{hp} < 3"}}, 3 / 6, 8),
        ({"effects": [{"type": "resource", "resource": "hp", "by": -3}]}, 3 / 6, 3.5),
        ({"effects": [fire("2")], "target": "other"}, 0, 3.5),
    ],
)
def test_a_trigger_after_the_blow_meets_the_hp_that_is_left(trigger, fell, damage):
    brittle = {"id": "brittle", "triggers": [{"on": "attacked", **trigger}]}
    attacker = aria(weapons=[{"id": "club", "damage": "1D6"}], skills={"tactics": 200})
    given = fight(attacker, goblin(hp=6, pv=0, abilities=["brittle"]), content={"abilities": [brittle]})

    (target,) = given.preview("DeclareAttack", actor="aria", target="g1", critical_die=0)["targets"]

    assert (target["odds"]["fell"], target["odds"]["expected_damage"]) == pytest.approx((fell, damage))


def test_a_spell_of_several_rounds_has_the_odds_of_its_release():
    (odds,) = odds_of({"rounds": 3, "effects": [fire("1D6")]}, goblin(hp=3), targets=["g1"])

    assert (odds["hit"], odds["fell"]) == (1, 0.5)


def test_too_many_outcomes_are_sampled_and_the_answer_says_so():
    (odds,) = odds_of({"effects": [fire("30D1000")]}, goblin(hp=15_000), targets=["g1"])

    assert odds["samples"] >= 500
    assert odds["expected_damage"] == pytest.approx(15_015, rel=0.02)
    assert odds["fell"] == pytest.approx(0.5, abs=0.07)


def test_a_players_odds_do_not_tell_of_a_concealed_shaman():
    curse = {"id": "spell", "range_m": 9, "curse": True, "effects": [fire("1")]}
    shaman = goblin("g2", position=[5, 3], feats=["shaman"], skills={"casting": 80})
    given = fight(aria(spells=["spell"]), goblin(), shaman, content={"spells": [curse]})
    given.send("Reveal", combatant="g1", sheet=True)
    cast = {"actor": "aria", "spell": "spell", "targets": ["g1"]}

    assert given.preview("CastSpell", PLAYER, **cast)["targets"][0]["odds"]["hit"] == 1
    assert given.preview("CastSpell", **cast)["targets"][0]["odds"]["hit"] == 0.2


def test_an_area_on_a_monster_of_three_parts_is_counted_exactly_for_each():
    burst = {"id": "burst", "range_m": 30, "radius_m": 3, "affects": "others"}
    burst["effects"] = [{"type": "damage", "formula": "3D6"}]
    parts = [{"id": name, "hp": hp} for name, hp in (("head", 18), ("wing", 11), ("tail", 4))]
    given = board.fight("A . . a", content={"spells": [burst]}, A={"spells": ["burst"]}, a={"parts": parts})

    _, *struck = given.preview("CastSpell", actor="A", spell="burst", at=[3, 0])["targets"]

    cast = 35 / 36
    assert [each["odds"]["fell"] for each in struck] == pytest.approx(
        [cast / 216, cast / 2, cast * 215 / 216]
    )
    assert all("samples" not in each["odds"] for each in struck)
