from datetime import timedelta

from ransen.domain.kernel.engine.context import SERVER
from tests.domain.given import NOON, OTHER_PLAYER, PLAYER, only


def endings(events):
    return [event["ending"] for event in only(events, "PromptClosed")]


def test_nothing_else_is_played_while_a_prompt_is_open(system):
    fight = system.prompted()

    assert fight["foe"].hp == 30
    assert fight.refused("EndTurn", PLAYER, actor="hero").code == "prompt_open"


def test_only_its_owner_or_the_gm_answers_a_prompt(system):
    fight = system.prompted()
    prompt = fight.prompt.id

    assert fight.refused("Decline", OTHER_PLAYER, actor="foe", prompt=prompt).code == "forbidden"
    assert fight.refused("Decline", PLAYER, actor="hero", prompt=prompt).code == "wrong_prompt"
    assert fight.refused("Decline", actor="foe", prompt="p1").code == "no_such_prompt"


def test_a_cancelled_prompt_lets_the_blow_land_unless_it_is_abandoned(system):
    cancelled, abandoned = system.prompted(), system.prompted()

    events = cancelled.send("CancelPrompt", prompt=cancelled.prompt.id, reason="Too slow", faces=[3, 4])
    abandoned.send("CancelPrompt", prompt=abandoned.prompt.id, reason="Wrong target", abandon=True)

    assert endings(events) == ["cancelled"]
    assert (cancelled["foe"].hp, abandoned["foe"].hp, abandoned.prompt) == (23, 30, None)


def test_a_prompt_lapses_when_its_owner_is_removed(system):
    fight = system.prompted()

    events = fight.send("Remove", combatant="foe")

    assert endings(events) == ["lapsed"]
    assert (fight.prompt, fight.view()["winner"]) == (None, "friendly")


def test_a_prompt_waits_through_a_ruling_that_does_not_bar_it(system):
    fight = system.prompted()
    prompt = fight.prompt.id

    fight.send("SetHp", combatant="foe", hp=20, reason="An old wound")
    fight.send("Evade", actor="foe", prompt=prompt, faces=[*system.failed_evade, 3, 4])

    assert fight["foe"].hp == 13


def test_only_the_server_expires_a_prompt_and_it_takes_the_default(system):
    for attempt in range(50):
        fight = system.given(
            foe={"reactions": "ask"}, dice="server", options={"prompt_deadline_s": 30}, key=bytes([attempt])
        )
        fight.send("StartFight")
        if fight.actions("hero"):
            fight.send("DeclareAttack", actor="hero", target="foe")
        if fight.prompt:
            break

    assert fight.prompt.deadline == NOON + timedelta(seconds=2 + 30)
    assert fight.refused("ExpirePrompt", prompt=fight.prompt.id).code == "forbidden"
    assert endings(fight.send("ExpirePrompt", SERVER, prompt=fight.prompt.id)) == ["expired"]
    assert fight.full["rolls"][0]["purpose"] == "evade"
