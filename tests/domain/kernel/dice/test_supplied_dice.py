import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ransen.domain.kernel.base.refusal import Refusal
from tests.domain.given import GM, OTHER_PLAYER, PLAYER, only, plain
from tests.domain.sword_world.abilities.table import table


def awaited(fight):
    assert fight.prompt.kind == "roll"
    return fight.prompt.combatant, fight.prompt.roll.purpose


def supply(fight, by, faces):
    return fight.send("SupplyDice", by, prompt=fight.prompt.id, faces=faces)


def attack(fight, **fields):
    return fight.send("DeclareAttack", PLAYER, actor="hero", target="foe", **fields)


def test_the_gm_is_told_the_next_roll_of_a_combatant_that_no_player_commands(system):
    fight = system.prompted(hero={"seat": None}, by=GM)
    refusal = fight.refused("Evade", actor="foe", prompt=fight.prompt.id, faces=system.failed_evade)
    assert refusal.code == "dice_needed"
    assert plain(refusal.roll) == {"purpose": "damage", "combatant": "hero", "count": 2, "sides": 6}


@pytest.mark.parametrize(
    ("faces", "code"),
    [([3, 4, 5], "too_many_faces"), ([3, 7], "impossible_face"), ([3], "dice_needed")],
)
def test_the_gms_faces_that_do_not_fit_are_refused(system, faces, code):
    fight = system.prompted()
    assert fight.refused("Decline", actor="foe", prompt=fight.prompt.id, faces=faces).code == code


def test_each_roll_is_asked_of_the_seat_that_commands_its_roller(system):
    fight = system.running()
    attack(fight, faces=system.hit)
    assert awaited(fight) == ("foe", "evade")
    assert fight.refused("SupplyDice", PLAYER, prompt=fight.prompt.id, faces=[1]).code == "forbidden"

    supply(fight, GM, system.failed_evade)
    assert awaited(fight) == ("hero", "damage")
    assert fight.refused("SupplyDice", OTHER_PLAYER, prompt=fight.prompt.id, faces=[3, 4]).code == "forbidden"

    supply(fight, PLAYER, [3, 4])
    assert fight["foe"].hp == 23


def test_the_gm_can_give_a_players_faces_with_its_own(system):
    fight = system.running()
    attack(fight, faces=system.hit)
    supply(fight, GM, [*system.failed_evade, 3, 4])
    assert fight["foe"].hp == 23
    assert [roll["purpose"] for roll in fight.full["rolls"]] == ["evade", "damage"]


@pytest.mark.parametrize("by", [GM, PLAYER])
def test_a_player_rolls_its_own_initiative_or_the_gm_answers_in_its_place(system, by):
    fight = system.given()
    fight.send("StartFight")
    assert awaited(fight) == ("hero", "initiative")
    assert fight.refused("SupplyDice", by, prompt=fight.prompt.id).code == "dice_needed"

    supply(fight, by, system.opening[:2] if by is PLAYER else system.opening)
    if fight.prompt is not None:
        supply(fight, GM, system.opening[2:])
    assert fight.play.actors == ("hero",)


def test_play_goes_on_if_the_gm_removes_the_one_whose_roll_is_awaited(system):
    fight = system.given()
    fight.send("StartFight")
    fight.send("Remove", combatant="hero", faces=system.latecomer)
    assert (fight.prompt, fight.play.winner) == (None, "hostile")


@pytest.mark.parametrize(("faces", "code"), [([], "dice_needed"), ([101, 101], "impossible_face")])
def test_a_player_is_refused_only_for_the_opening_roll(system, faces, code):
    fight = system.running()
    assert fight.refused("DeclareAttack", PLAYER, actor="hero", target="foe", faces=faces).code == code


@pytest.mark.parametrize("more", [[], [3], [3, 4], [3, 99], [3, 4, 5, 6, 1]])
@pytest.mark.parametrize("hits", [True, False])
def test_once_a_players_face_is_used_the_command_is_stored_whatever_follows(system, hits, more):
    fight = system.running(foe={"reactions": "never"})
    miss = [98] if system.id == "elona" else [1, 1]
    events = attack(fight, faces=[*(system.hit if hits else miss), *more])

    rolled_damage = hits and more[:2] == [3, 4]
    assert fight["foe"].hp == (23 if rolled_damage else 30)
    assert (fight.prompt is not None) == (hits and not rolled_damage)
    unused = [face for each in only(events, "FacesUnused") for face in each["faces"]]
    assert unused == (more[2:] if rolled_damage else more)


def test_a_player_cannot_find_the_prompt_of_a_hidden_combatant_by_guessing_its_id(system):
    fight = system.prompted()
    fight.send("Hide", combatant="foe")
    assert fight.refused("SupplyDice", PLAYER, prompt=fight.prompt.id).code == "no_such_prompt"


def test_a_players_free_roll_takes_exactly_its_faces(system):
    fight = system.given()
    assert fight.refused("RollDice", PLAYER, formula="1d6+1d4", faces=[3]).code == "dice_needed"
    assert fight.refused("RollDice", PLAYER, formula="1d6", faces=[3, 3]).code == "too_many_faces"


def test_a_fight_with_server_dice_refuses_faces(system):
    assert system.given(dice="server").refused("StartFight", faces=system.opening).code == "faces_refused"


def test_a_fight_with_supplied_dice_has_no_deadlines_and_no_seeds(system):
    assert system.given().refused("RotateSeed").code == "no_seeds"
    with pytest.raises(Refusal, match="deadline"):
        system.given(options={"prompt_deadline_s": 30})


def test_a_gm_who_acts_for_a_players_combatant_is_asked_for_its_rolls(system):
    refusal = system.running().refused("DeclareAttack", actor="hero", target="foe")
    assert (refusal.code, refusal.roll.combatant) == ("dice_needed", "hero")


def test_00_on_a_d100_is_100_and_0_on_a_d10_is_10(system):
    fight = system.given()
    assert only(fight.send("RollDice", formula="1d100+1d10", faces=[0, 0]), "DiceRolled")[0]["total"] == 110
    assert fight.refused("RollDice", formula="1d6", faces=[0]).code == "impossible_face"


@given(st.lists(st.integers(0, 12), max_size=6), st.sampled_from(["DeclareAttack", "Move", "EndTurn"]))
@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
def test_a_players_refusal_is_the_same_whatever_is_concealed_or_hidden(system, faces, type):
    fields = {"DeclareAttack": {"target": "foe"}, "Move": {"to": [2, 5]}, "EndTurn": {}}[type]
    nimble = {"dv": 999} if system.id == "elona" else {"fixed": True, "evasion": 99}
    lurker = system.sheet("lurker", "hostile", [2, 4], hidden=True, kind="imp")
    answers = set()
    for foe, hidden in [({"reactions": "never"}, False), (nimble, False), ({"reactions": "ask"}, True)]:
        fight = system.running(foe=foe)
        if hidden:
            fight.send("Join", combatant=lurker, faces=system.latecomer)
        try:
            fight.send(type, PLAYER, actor="hero", faces=faces, **fields)
            answers.add("stored")
        except Refusal as refusal:
            answers.add(refusal.detail)
    assert len(answers) == 1


def test_a_players_opening_faces_outlast_a_hidden_roll_that_comes_first():
    chill = {"type": "damage", "formula": "1d6"}
    trigger = {"on": "turn_start", "whose": "opponent", "target": "subject", "effects": [chill]}
    lurker = {"hidden": True, "abilities": ["chill"]}
    fight = table("A a . b", {"id": "chill", "triggers": [trigger]}, b=lurker)

    events = fight.send("DeclareAttack", PLAYER, actor="A", target="a", faces=[6, 5])
    assert only(events, "FacesUnused") == []
    assert awaited(fight) == ("b", "damage")

    (accuracy,) = only(supply(fight, GM, [2]), "AccuracyChecked")
    assert accuracy["faces"] == [6, 5]
