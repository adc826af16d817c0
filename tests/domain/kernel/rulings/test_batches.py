"""Edits as a tabletop that mirrors the fight sends them."""

import pytest

from tests.domain.given import PLAYER, types


def edit(type, combatant="hero", **fields):
    return {"type": type, "combatant": combatant, "reason": "From the tabletop", **fields}


@pytest.mark.parametrize(
    "command",
    [
        edit("SetHp", hp=30),
        edit("SetMp", mp=0),
        edit("ChangeHp", difference=5),
        edit("SetPack", pack=[]),
        edit("SetSide", side="friendly"),
        edit("SetPosition", position=[2, 2]),
        {"type": "AssignSeat", "combatant": "hero", "seat": PLAYER.seat},
        {"type": "EditMap", "map": {"width": 12, "height": 12}},
        {"type": "SetOrders", "actor": "hero", "orders": {}},
        {"type": "Batch", "commands": [edit("SetHp", hp=30), edit("SetState", state="active")]},
    ],
    ids=lambda command: command["type"],
)
def test_writing_an_unchanged_value_stores_nothing(system, command):
    assert system.running().refused(**command).code == "no_change"


def test_an_echo_of_a_sheet_a_condition_or_a_modifier_stores_nothing(system):
    fight = system.running()
    sheet = fight.view()["combatants"][0]["sheet"]
    assert fight.refused(**edit("EditCombatant", sheet=sheet)).code == "no_change"
    condition = fight.ruleset.starter.conditions[-1].id
    for command in (edit("SetCondition", condition=condition), edit("SetModifier", stat="damage", value=1)):
        fight.send(**command)
        assert fight.refused(**command).code == "no_change"


def test_hp_and_mp_change_by_a_difference_within_their_bounds(system):
    fight = system.running(hero={"mp": 5})
    seen = []
    for by in (-8, 3, 99):
        fight.send("Batch", commands=[edit("ChangeHp", difference=by), edit("ChangeMp", difference=by)])
        seen.append((fight["hero"].hp, fight["hero"].mp))
    assert seen == [(22, 0), (25, 3), (30, 5)]


def test_a_batch_swaps_two_tokens_in_one_commit_and_skips_what_is_unchanged(system):
    fight = system.running()
    swap = [
        edit("SetPosition", position=[3, 2]),
        edit("SetHp", hp=30),
        edit("SetPosition", "foe", position=[2, 2]),
    ]
    assert types(fight.send("Batch", commands=swap)) == ["RulingMade", "Placed"] * 2
    assert (fight["hero"].position, fight["foe"].position) == ((3, 2), (2, 2))


def test_a_batch_is_refused_whole_and_names_the_command_at_fault(system):
    fight = system.running()
    refusal = fight.refused("Batch", commands=[edit("SetHp", hp=1), edit("SetHp", "foe", hp=99)])
    assert (refusal.code, refusal.params["place"], fight["hero"].hp) == ("over_maximum", 1, 30)
    assert fight.refused("Batch", commands=[edit("SetPosition", position=[3, 2])]).code == "cell_taken"
    assert fight.refused("Batch", PLAYER, commands=[edit("SetHp", hp=1)]).code == "forbidden"


def test_one_undo_takes_back_a_whole_batch(system):
    fight = system.running()
    fight.send("Batch", commands=[edit("SetHp", hp=1), edit("SetHp", "foe", hp=2)])
    fight.send("Undo")
    assert (fight["hero"].hp, fight["foe"].hp) == (30, 30)


def test_the_view_says_whose_input_is_awaited(system):
    def awaited(fight):
        return [tuple(each.values()) for each in fight.view(PLAYER)["awaiting"]]

    assert awaited(system.given()) == [(None, None, "gm")]
    assert awaited(system.running()) == [("hero", PLAYER.seat, "turn")]
    fight = system.prompted()
    assert awaited(fight) == [("foe", None, "evade")]
    fight.send("Hide", combatant="foe")
    assert awaited(fight) == [(None, None, "gm")]
    fight.send("CloseFight")
    assert awaited(fight) == []
