"""Simulating from the library: repeatability, what is counted, replays, variants and balance."""

import json

import pytest

import ransen
from ransen.domain.explain.usual_reasons import reason_in
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.rulesets import RULESETS
from ransen.services.base.errors import Failure
from tests.services.simulation.fights import SIMPLE, fight, hero, imp

SHARDS = {"abilities": [{"id": "shard", "template": "shards", "with": {"hp": 5, "per": 5}}]}


def demo(ruleset):
    made = ransen.Fight(json.loads(RULESETS[ruleset].demo.creation), seed=1)
    for command in RULESETS[ruleset].demo.opening:
        made.send(json.loads(command))
    return made


def code_of(work, **request):
    with pytest.raises((Failure, ransen.Refusal)) as raised:
        work(**request)
    return raised.value.code


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_same_seed_gives_the_same_answer_with_any_number_of_workers(ruleset):
    alone, shared = (demo(ruleset).simulate(runs=9, seed="a", workers=count) for count in (1, 3))
    assert alone == shared
    assert alone["combatants"] != demo(ruleset).simulate(runs=9, seed="b")["combatants"]
    assert "mp" in [each["resource"] for who in alone["combatants"] for each in who["spent"]]


def test_the_fights_own_dice_are_neither_used_nor_changed():
    first, second, untouched = (fight(hero(), imp(), seed=seed) for seed in (1, 2, 1))
    assert first.simulate(runs=30, seed=1) == second.simulate(runs=30, seed=1)
    assert first.send({"type": "StartFight"}) == untouched.send({"type": "StartFight"})


def test_a_fight_that_does_not_end_in_time_counts_as_none():
    result = fight(hero(hp=900), imp(hp=900)).simulate(runs=3, max_rounds=4, tactics=SIMPLE)
    assert (result["wins"], result["cut_off"]) == ({"friendly": 0, "hostile": 0, "none": 3}, 3)
    assert (result["rounds"]["value"], result["stalled"]) == (4, 0)
    assert [each["hindrance"] for each in result["left_standing"]] == ["none", "none"]


def test_each_part_that_has_an_ability_uses_it():
    spit = {"id": "spit", "range_m": 9, "cost_mp": 2, "limit": {"uses": 1, "per": "fight"}}
    spit["effects"] = [{"type": "damage", "formula": "7"}]
    heads = [{"id": "spit", "part": each} for each in ("left", "right")]
    body = {"main_part": {"id": "left"}, "parts": [{"id": "right", "hp": 9, "mp": 2}], "mp": 2}
    lair = fight(
        hero(hp=30, weapons=[]), imp(weapons=[], abilities=heads, **body), content={"abilities": [spit]}
    )
    hound = lair.simulate(runs=1, seed=1, max_rounds=1)["combatants"][1]
    assert hound["damage_dealt"]["value"] == 14
    assert {it["resource"]: it["amount"]["value"] for it in hound["spent"]} == {"ability:spit": 2, "mp": 4}


def test_reminders_are_listed_with_their_owners():
    howl = {"id": "howl", "name": "Howl", "template": "remind", "with": {"text": "Scare", "on": "turn_start"}}
    mixed = {"id": "hide", "modifiers": [{"stat": "defense", "value": 1}]}
    mixed["triggers"] = [{"on": "was_hit", "effects": [{"type": "remind", "text": "It sheds"}]}]
    plain = {"id": "quick", "modifiers": [{"stat": "evasion", "value": 1}]}
    pack = fight(
        hero(), imp(abilities=["howl", "hide", "quick"]), content={"abilities": [howl, mixed, plain]}
    )
    assert pack.simulate(runs=1)["reminders"] == [
        {"id": "howl", "name": "Howl", "partly": False, "combatants": ["imp1"]},
        {"id": "hide", "name": "hide", "partly": True, "combatants": ["imp1"]},
    ]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_run_replays_as_it_was_simulated_and_verifies(ruleset):
    original = demo(ruleset)
    result = original.simulate(runs=4, seed=3, variants=[{"adjust": {"by": "count", "value": 7}}])
    for variant, report in ((None, result), (1, result["variants"][0])):
        example = report["examples"]["worst"]
        view = ransen.Fight.load(original.replay_run(result, example["run"], variant=variant).export()).view()
        assert (view["winner"], view["round"]) == (example["winner"], example["rounds"])
        assert (
            sum(each["state"] == "dead" for each in view["combatants"] if each["sheet"].get("pc"))
            == example["pcs_dead"]
        )


def test_a_fight_with_physical_dice_is_simulated_and_replayed_too():
    original = fight(hero(hp=30, seat="ann"), imp(hp=30), dice="supplied")
    result = original.simulate(runs=1, seed=5)
    view = ransen.Fight.load(original.replay_run(result, 1).export()).view()
    assert view["round"] == result["rounds"]["value"]
    assert [30 - each["hp"] for each in view["combatants"]] == [
        it["damage_taken"]["value"] for it in result["combatants"]
    ]


def test_a_finished_fight_is_simulated_from_its_set_up():
    played = fight(hero(), imp())
    played.send({"type": "StartFight"})
    played.send({"type": "EndFight", "reason": "Dawn"})
    assert played.simulate(runs=1)["at"] == played.simulate(runs=1, at="setup")["at"] == 1
    assert played.simulate(runs=1, at=2)["at"] == 2
    assert code_of(played.simulate, at=3) == "fight_over"
    assert code_of(played.simulate, at=4) == "no_such_version"


@pytest.mark.parametrize(
    ("asked", "code"),
    [
        ({"run": 5}, "malformed"),
        ({"tactics": {"hostile": "clever"}}, "malformed"),
        ({"workers": 0}, "malformed"),
        ({"variants": [{"name": "Same"}]}, "no_change"),
        ({"variants": [{"changes": [{"type": "CloseFight"}]}]}, "not_a_change"),
        ({"variants": [{"changes": [{"type": "Remove", "combatant": "imp1"}]}]}, "one_side"),
        ({"variants": [{"adjust": {"by": "count", "value": 64}}]}, "out_of_range"),
        ({"balance": {"chance": 0.5, "by": "shards"}}, "no_shards"),
        ({"balance": {"chance": 0.5, "combatants": ["imp"]}}, "unknown_combatant"),
        ({"balance": {"chance": 0.5, "combatants": ["imp1", "hero"]}}, "both_sides"),
    ],
)
def test_a_request_that_cannot_be_played_is_refused(asked, code):
    assert code_of(fight(hero(), imp()).simulate, **asked) == code


def test_progress_is_reported_and_can_cancel():
    def cancel(done, total):
        raise KeyboardInterrupt(done, total)

    with pytest.raises(KeyboardInterrupt) as raised:
        fight(hero(), imp()).simulate(runs=1_000_000, workers=2, on_progress=cancel)
    assert raised.value.args[0] < raised.value.args[1] == 1_000_000


@pytest.mark.parametrize(
    ("by", "value", "hp"), [("hp", 150, [15, 9]), ("hp", 50, [5, 3]), ("shards", 2, [20, 6])]
)
def test_an_adjustment_is_commands_that_the_fight_itself_accepts(by, value, hp):
    lair = fight(hero(), imp(hp=10, parts=[{"id": "tail", "hp": 6}]), content=SHARDS)
    for command in lair.simulate(runs=1, variants=[{"adjust": {"by": by, "value": value}}])["variants"][0][
        "changes"
    ]:
        lair.send(command)
    parts = lair.view()["combatants"][1]["parts"]
    assert [each["hp"] for each in parts] == [each["max_hp"] for each in parts] == hp


@pytest.mark.parametrize("by", ["count", "hp", "shards"])
def test_balancing_finds_the_value_whose_risk_is_nearest(by):
    easy = fight(hero(hp=30, accuracy=3), imp(hp=10), content=SHARDS)
    result = easy.simulate(runs=60, seed=1, tactics=SIMPLE, balance={"chance": 0.4, "by": by})
    balance, found = result["balance"], result["variants"][-1]
    assert balance["in_range"]
    assert balance["value"] > balance["was"]
    step = 5 if by == "hp" else 1
    around = [{"adjust": {"by": by, "value": balance["value"] + more}} for more in (0, step)]
    same, harder = easy.simulate(runs=60, seed=1, tactics=SIMPLE, variants=around)["variants"]
    assert found == same
    assert abs(found["risks"]["defeat"]["value"] - 0.4) <= abs(harder["risks"]["defeat"]["value"] - 0.4)


def test_a_risk_that_no_value_reaches_is_said_to_be_out_of_range():
    hopeless = fight(hero(damage="1D1"), imp(accuracy=9, defense=99), imp(2, accuracy=9, defense=99))
    balance = hopeless.simulate(runs=30, seed=1, tactics=SIMPLE, balance={"chance": 0.1})["balance"]
    assert (balance["value"], balance["in_range"], balance["near"]) == (1, False, False)


def test_a_risk_that_jumps_past_the_goal_is_not_near_it():
    """The hero's one blow never misses, and fells an imp of up to 10 HP. Any other fells the hero."""
    sure = fight(hero(accuracy=99, fixed=True), imp(hp=10, accuracy=99, fixed=True))
    balance = sure.simulate(runs=10, seed=1, balance={"chance": 0.4, "by": "hp"})["balance"]
    assert (balance["in_range"], balance["near"]) == (True, False)


@pytest.mark.parametrize(("by", "value"), [("hp", 150), ("shards", 2)])
def test_an_adjustment_gives_the_reason_of_any_other_edit(by, value):
    lair = fight(hero(), imp(hp=10, parts=[{"id": "tail", "hp": 6}]), content=SHARDS)
    (variant,) = lair.simulate(runs=1, variants=[{"adjust": {"by": by, "value": value}}])["variants"]
    assert {each["reason"] for each in variant["changes"]} == {"GM's ruling"}
    assert reason_in(Language.JA, "GM's ruling") == "GM の裁定"


def test_copies_are_numbered_after_their_own_namesakes():
    band = [imp(number, name=name, kind="imp") for number, name in enumerate(("Cutter", "弓兵1", "弓兵3"), 1)]
    result = fight(hero(), *band).simulate(runs=1, variants=[{"adjust": {"by": "count", "value": 7}}])
    names = [each["combatant"]["name"] for each in result["variants"][0]["changes"]]
    assert names == ["Cutter 2", "弓兵4", "弓兵5", "Cutter 3"]
