"""What the GM does, and what players learn, while play waits."""

from tests.domain.given import PLAYER, only


def waiting_for_the_foes_die(system):
    fight = system.running()
    fight.send("Join", combatant=system.sheet("reserve", "hostile", [9, 9]), faces=system.latecomer)
    fight.send("DeclareAttack", PLAYER, actor="hero", target="foe", faces=system.hit)
    return fight


def test_a_roll_prompt_does_not_tell_players_the_dice_of_a_concealed_sheet(system):
    fight = waiting_for_the_foes_die(system)

    assert fight.view()["prompt"]["roll"]["purpose"] == "evade"
    assert (fight.view(PLAYER)["prompt"]["kind"], fight.view(PLAYER)["prompt"]["roll"]) == ("roll", None)
    assert only(fight.public["events"], "PromptOpened")[0]["prompt"]["roll"] is None


def test_a_roll_prompt_lapses_when_its_roller_is_removed(system):
    fight = waiting_for_the_foes_die(system)

    events = fight.send("Remove", combatant="foe")

    assert [each["ending"] for each in only(events, "PromptClosed")] == ["lapsed"]
    assert fight.prompt is None


def test_players_are_not_told_of_a_reaction_that_a_concealed_sheet_lets_pass(system):
    fight = system.running(foe={"reactions": "never"})

    events = fight.send("DeclareAttack", PLAYER, actor="hero", target="foe", faces=[*system.hit, 3, 4])

    assert only(events, "ReactionSettled")[0]["why"] == "order_never"
    assert only(fight.public["events"], "ReactionSettled") == []


def test_one_who_rises_stays_on_its_own_side_of_a_wall(system):
    room = {"width": 6, "height": 6, "walls": [[[x, 1], [x, 2]] for x in range(6)]}
    fight = system.given(system.sheet("fallen", "friendly", [2, 2], state="dead"), map=room)

    fight.send("SetState", combatant="fallen", state="active", reason="A miracle")

    assert fight["fallen"].position == (1, 2)
