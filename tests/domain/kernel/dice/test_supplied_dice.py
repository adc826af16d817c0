import pytest

from ransen.domain.kernel.base.refusal import Refusal
from tests.domain.given import PLAYER, plain


def test_a_command_with_too_few_faces_is_told_the_next_roll(system):
    fight = system.prompted()

    refusal = fight.refused("Evade", actor="foe", prompt=fight.prompt.id, faces=system.failed_evade)

    assert refusal.code == "dice_needed"
    assert plain(refusal.roll) == {"purpose": "damage", "combatant": "hero", "count": 2, "sides": 6}


@pytest.mark.parametrize(("faces", "code"), [([3, 4, 5], "too_many_faces"), ([3, 7], "impossible_face")])
def test_faces_that_do_not_fit_are_refused(system, faces, code):
    fight = system.prompted()

    assert fight.refused("Decline", actor="foe", prompt=fight.prompt.id, faces=faces).code == code


def test_a_roll_that_is_not_the_players_waits_for_the_gm(system):
    fight = system.running()

    fight.send("DeclareAttack", PLAYER, actor="hero", target="foe", faces=system.hit)

    assert (fight.prompt.kind, fight.prompt.roll.purpose, fight.prompt.combatant) == ("roll", "evade", "foe")
    assert fight.refused("SupplyDice", PLAYER, prompt=fight.prompt.id, faces=[1]).code == "forbidden"

    fight.send("SupplyDice", prompt=fight.prompt.id, faces=[*system.failed_evade, 3, 4])

    assert fight["foe"].hp == 23
    assert [roll["purpose"] for roll in fight.full["rolls"]] == ["evade", "damage"]


def test_a_fight_with_server_dice_refuses_faces(system):
    assert system.given(dice="server").refused("StartFight", faces=system.opening).code == "faces_refused"


def test_a_fight_with_supplied_dice_has_no_deadlines_and_no_seeds(system):
    assert system.given().refused("RotateSeed").code == "no_seeds"
    with pytest.raises(Refusal, match="deadline"):
        system.given(options={"prompt_deadline_s": 30})
