"""What a player does with their own token: placing it, moving it in steps, and taking a move back."""

import pytest

from tests.domain.given import OTHER_PLAYER, PLAYER, only

ENTRANCE = [[x, y] for x in range(2) for y in range(2)]


def step(fight, to, **fields):
    return fight.send("Move", PLAYER, actor="hero", to=to, **{"end_turn": False, **fields})


def test_a_player_places_only_on_the_cells_that_the_gm_opened(system):
    fight = system.given(foe={"position": [1, 1]})
    assert fight.refused("Place", PLAYER, actor="hero", to=[0, 0]).code == "forbidden"
    fight.send("SetStartingCells", cells=ENTRANCE)
    assert fight.actions("hero", PLAYER)[0]["cells"] == [[0, 0], [0, 1], [1, 0]]
    codes = [fight.refused("Place", PLAYER, actor="hero", to=to).code for to in ([5, 5], [1, 1])]
    assert codes == ["forbidden", "cell_taken"]
    fight.send("Place", PLAYER, actor="hero", to=[0, 1])
    assert fight["hero"].position == (0, 1)
    fight.send("StartFight", faces=system.opening)
    assert fight.refused("Place", PLAYER, actor="hero", to=[0, 0]).code == "already_running"


def test_someone_hidden_on_the_chosen_cell_steps_aside_unseen(system):
    fight = system.given(foe={"position": [1, 1], "hidden": True})
    fight.send("SetStartingCells", cells=ENTRANCE)
    fight.send("Place", PLAYER, actor="hero", to=[1, 1])
    assert (fight["hero"].position, fight["foe"].position) == ((1, 1), (1, 0))
    assert "foe" not in str(fight.public)


def test_end_turn_says_in_both_rulesets_whether_an_action_ends_the_turn(system):
    for end_turn in (True, False):
        events = step(system.running(), [2, 3], end_turn=end_turn)
        assert bool(only(events, "TurnEnded")) == end_turn


def test_a_move_goes_on_in_steps_up_to_the_turns_allowance(system):
    fight = system.running()
    allowance, pace = (5, {}) if system.id == "elona" else (3, {"pace": "normal"})
    step(fight, [2, 3], **pace)
    step(fight, [2, 1 + allowance], **pace)
    assert fight.refused("Move", PLAYER, actor="hero", to=[2, 3 + allowance], **pace).code == "out_of_reach"
    assert [2, 2 + allowance] in [cell for offer in fight.actions("hero", PLAYER) for cell in offer["cells"]]
    step(fight, [2, 2 + allowance], **pace)
    assert fight.view(PLAYER)["combatants"][0]["moved_m"] == (5 if system.id == "elona" else 9)


def test_a_player_takes_back_each_step_and_has_the_whole_turn_again(system):
    fight = system.running()
    before = fight.play
    step(fight, [2, 3])
    step(fight, [2, 4])
    assert fight.refused("TakeBackMove", OTHER_PLAYER, actor="hero").code == "forbidden"
    fight.send("TakeBackMove", PLAYER, actor="hero")
    assert fight["hero"].position == (2, 3)
    fight.send("TakeBackMove", PLAYER, actor="hero")
    assert fight.play == before
    assert fight.refused("TakeBackMove", PLAYER, actor="hero").code == "cannot_take_back"


@pytest.mark.parametrize("since", ["a reveal", "a roll", "a ruling"])
def test_a_move_stays_once_anything_has_been_revealed_rolled_or_ruled(system, since):
    fight = system.running()
    fight.send("Join", combatant=system.sheet("rat", "hostile", [2, 5], hidden=True), faces=system.latecomer)
    step(fight, [2, 5] if since == "a reveal" else [2, 3])
    if since == "a roll":
        fight.send("RollDice", PLAYER, formula="1D6", faces=[3])
    elif since == "a ruling":
        fight.send("SetHp", combatant="hero", hp=9, reason="A trap")
    assert fight.refused("TakeBackMove", PLAYER, actor="hero").code == "cannot_take_back"
