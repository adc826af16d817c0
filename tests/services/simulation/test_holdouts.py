"""Fights that would not end by themselves: hidden enemies, walls, and blows that do nothing."""

import pytest

import ransen
from tests.domain.elona.party import aria, goblin
from tests.domain.tactics.turns import wall
from tests.services.simulation.fights import fight, hero, imp
from tests.services.simulation.test_simulating import SHARDS

WALLED = {"width": 8, "height": 8, "walls": wall(5, range(8))}
FAR = [7, 7]
BOLT = {"id": "bolt", "range_m": 30, "effects": [{"type": "damage", "formula": "10"}]}


def sword_world(*others, **fields):
    """Whatever the dice, the hero outlasts all who come at it."""
    return fight(hero(hp=900, accuracy=20), imp(), *[imp(2) | each for each in others], **fields)


def elona(*others, **fields):
    sheets = [
        aria(hp=900, seat=None),
        goblin("imp1", hp=1),
        *[goblin("imp2", hp=1, speed=9, **each) for each in others],
    ]
    return fight(*sheets, ruleset="elona", **fields)


BOTH = pytest.mark.parametrize("lair", [sword_world, elona])


def simulate(made, **request):
    return made.simulate(runs=4, seed=1, **request)


def named(result, field):
    return {each["id"]: each["hindrance"] for each in result[field]}


def test_a_hidden_enemy_with_no_weapon_changes_nothing_and_is_named():
    result = simulate(sword_world({"hidden": True, "weapons": [], "position": FAR}))
    assert (result["wins"]["friendly"], result["rounds"]) == (4, simulate(sword_world())["rounds"])
    assert result["left_out"] == [
        {"id": "imp2", "name": "Imp 2", "side": "hostile", "hindrance": "no_attack", "runs": 4}
    ]


@BOTH
def test_a_hidden_enemy_that_can_fight_comes_out_by_itself(lair):
    result = simulate(lair({"hidden": True, "position": FAR}))
    assert (result["wins"]["friendly"], result["left_out"], result["revealed"]) == (4, [], [])
    assert result["combatants"][2]["falls"]["value"] == 1


@BOTH
def test_a_hidden_enemy_that_lies_in_wait_is_revealed_and_fought(lair):
    result = simulate(lair({"hidden": True, "position": FAR, "temperament": "hold_position"}))
    assert (result["wins"]["friendly"], named(result, "revealed")) == (4, {"imp2": "stays_put"})
    assert result["combatants"][2]["falls"]["value"] == 1


@BOTH
def test_a_hidden_enemy_that_is_walled_off_is_left_out_also_in_a_replay(lair):
    made = lair({"hidden": True, "position": FAR}, map=WALLED)
    result = simulate(made)
    assert (result["wins"]["friendly"], named(result, "left_out")) == (4, {"imp2": "out_of_reach"})
    example = result["examples"]["typical"]
    view = ransen.Fight.load(made.replay_run(result, example["run"]).export()).view()
    assert (view["winner"], view["round"]) == ("friendly", example["rounds"])


@pytest.mark.parametrize("by", ["count", "shards"])
def test_the_balancer_passes_over_hidden_enemies_that_cannot_fight(by):
    props = [imp(number, name="Statue", hp=200, hidden=True, weapons=[]) for number in (2, 3)]
    result = simulate(fight(hero(), imp(), *props, content=SHARDS), balance={"chance": 0.5, "by": by})
    assert result["balance"]["combatants"] == ["imp1"]


def test_nobody_wins_if_both_sides_are_hidden_and_unarmed():
    result = simulate(fight(hero(hidden=True, weapons=[]), imp(hidden=True, weapons=[])))
    assert (result["stalled"], named(result, "left_standing")) == (4, {"hero": "hidden", "imp1": "hidden"})


@BOTH
def test_a_foe_in_sight_that_is_walled_off_stops_the_run_early(lair):
    result = simulate(lair({"position": FAR}, map=WALLED), max_rounds=1000)
    assert (result["wins"]["none"], result["cut_off"], result["stalled"]) == (4, 4, 4)
    assert set(named(result, "left_standing").values()) == {"out_of_reach"}
    assert result["rounds"]["value"] < 12


HOLDS = {"temperament": "hold_position"}


@pytest.mark.parametrize(
    ("pc", "foe", "hindrances"),
    [
        ({"defense": 99}, {"defense": 99}, ["cannot_harm", "cannot_harm"]),
        ({"weapons": []}, {"weapons": []}, ["no_attack", "no_attack"]),
        (HOLDS, HOLDS | {"position": FAR}, ["stays_put", "stays_put"]),
        ({"weapons": [], "spells": ["bolt"], "max_mp": 5}, {"weapons": []}, ["idle", "no_attack"]),
    ],
)
def test_a_standstill_stops_the_run_early_and_is_explained(pc, foe, hindrances):
    result = simulate(fight(hero(**pc), imp() | foe, content={"spells": [BOLT | {"cost_mp": 5}]}))
    assert (result["stalled"], result["rounds"]["value"]) == (4, 3)
    assert list(named(result, "left_standing").values()) == hindrances


@pytest.mark.parametrize(
    ("pc", "ability"),
    [
        ({"conditions": ["asleep"], "condition_rounds": {"asleep": 8}}, {}),
        ({}, {"limit": {"cooldown": 6}}),
        ({}, {"when": {"test": "({round} - 1) * ({round} - 9) >= 0"}}),
    ],
)
def test_a_run_that_waits_for_a_later_round_is_not_stopped(pc, ability):
    sleep = {"id": "asleep", "cannot_act": True}
    content = {"abilities": [BOLT | ability], "conditions": [sleep]}
    made = fight(hero(weapons=[], abilities=["bolt"], **pc), imp(hp=20, weapons=[]), content=content)
    assert simulate(made)["wins"]["friendly"] == 4


def test_a_run_in_which_only_a_rare_roll_wounds_is_not_stopped():
    result = simulate(fight(hero(), imp(weapons=[], evasion=99)), max_rounds=1000)
    assert (result["wins"]["friendly"], result["stalled"]) == (4, 0)


def test_added_monsters_are_numbered_with_no_gap_for_the_hidden():
    lurker = imp(2) | {"id": "imp-a", "name": "Imp A", "hidden": True}
    adjust = {"by": "count", "value": 6, "combatants": ["imp1", "imp-a"]}
    [variant] = simulate(fight(hero(), imp(), lurker), variants=[{"name": "More", "adjust": adjust}])[
        "variants"
    ]
    joined = [(each["combatant"]["id"], each["combatant"]["name"]) for each in variant["changes"]]
    assert joined == [("imp2", "Imp 2"), ("imp-b", "Imp B"), ("imp3", "Imp 3"), ("imp-c", "Imp C")]
