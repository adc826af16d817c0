"""A player's claimed modifier. The scripted blow rolls 7 for damage, on a foe with 30 HP."""

import pytest

from ransen.domain.kernel.engine.context import SERVER
from tests.domain.given import PLAYER, only, types

CLAIM = {"stat": "damage", "value": 2, "reason": "From above"}
ATTACK = {"actor": "hero", "target": "foe", "claims": [CLAIM]}


def running(system, **options):
    return system.running(foe={"reactions": "never"}, options=options)


def test_a_claim_counts_at_once_and_is_logged_as_the_players(system):
    fight = running(system)
    fight.send("DeclareAttack", PLAYER, **ATTACK, faces=[*system.hit, 3, 4])
    assert fight["foe"].hp == 21
    assert fight.public["by"]["seat"] == PLAYER.seat
    assert fight.public["events"][0] == {"type": "ModifierClaimed", "combatant": "hero", **CLAIM}


def test_a_preview_counts_the_claim(system):
    fight = running(system, open_sheets=True)
    plain, claimed = (
        fight.preview("DeclareAttack", PLAYER, **ATTACK | {"claims": claims})["targets"][0]["odds"]
        for claims in ([], [CLAIM])
    )
    assert claimed["expected_damage"] == pytest.approx(plain["expected_damage"] + 2 * plain["hit"])


def test_the_gm_vetoes_a_claim_on_the_same_dice_and_a_later_redo_keeps_the_veto(system):
    fight = running(system)
    fight.send("DeclareAttack", PLAYER, **ATTACK, faces=[*system.hit, 3, 4])
    attack = fight.version
    fight.send("Redo", version=attack, veto_claims=True, reason="It is level ground")
    assert fight["foe"].hp == 23
    fight.send("Redo", version=attack, modifiers=[{"stat": "damage", "value": 5}], reason="A blessing")
    assert fight["foe"].hp == 18
    assert fight.refused("Redo", version=attack, veto_claims=True, reason="Again").code == "no_change"


@pytest.mark.parametrize(("answer", "hp"), [("ApproveClaims", 21), ("VetoClaims", 23)])
def test_where_approval_is_needed_the_action_waits_for_the_gm_before_any_roll(system, answer, hp):
    fight = running(system, player_claims="approve")
    fight.send("DeclareAttack", PLAYER, **ATTACK)
    assert (fight.prompt.kind, fight.full["rolls"], fight.actions("hero", PLAYER)) == ("claim", [], [])
    assert fight.refused("ApproveClaims", PLAYER, actor="hero", prompt=fight.prompt.id).code == "forbidden"
    fight.answer(answer, faces=[*system.hit, 3, 4])
    assert fight["foe"].hp == hp


def test_the_gms_verdict_leaves_the_roll_to_the_player(system):
    fight = running(system, player_claims="approve")
    fight.send("DeclareAttack", PLAYER, **ATTACK)
    fight.answer("ApproveClaims")
    assert (fight.prompt.kind, fight.prompt.combatant) == ("roll", "hero")


def test_a_deadline_vetoes(system):
    fight = system.given(dice="server", options={"player_claims": "approve", "prompt_deadline_s": 9})
    fight.send("StartFight")
    while "hero" not in fight.play.actors:
        fight.send("EndTurn", actor="foe")
    fight.send("DeclareAttack", PLAYER, **ATTACK)
    events = fight.send("ExpirePrompt", SERVER, prompt=fight.prompt.id)
    assert only(events, "ClaimsJudged")[0]["approved"] is False


def test_a_claim_on_an_answer_modifies_the_reaction(system):
    fight = system.running(hero={"reactions": "ask"})
    while "foe" not in fight.play.actors:
        fight.send("EndTurn", actor="hero")
    fight.send("DeclareAttack", actor="foe", target="hero", faces=system.hit)
    claim = {"stat": "evade" if system.id == "elona" else "evasion", "value": 65, "reason": "Behind a pillar"}
    events = fight.answer("Evade", PLAYER, claims=[claim], faces=system.failed_evade)
    assert fight["hero"].hp == 30 and "PromptOpened" not in types(events)


@pytest.mark.parametrize(
    ("change", "code"),
    [({"value": 0}, "bad_claim"), ({"reason": " "}, "bad_claim"), ({"stat": "luck"}, "unknown_stat")],
)
def test_a_claim_that_could_do_nothing_is_refused(system, change, code):
    refused = running(system).refused("DeclareAttack", PLAYER, **ATTACK | {"claims": [CLAIM | change]})
    assert refused.code == code


def test_a_claim_needs_an_action_that_rolls_and_a_fight_that_allows_it(system):
    assert (
        running(system).refused("Move", PLAYER, actor="hero", to=[1, 2], claims=[CLAIM]).code == "bad_claim"
    )
    assert (
        running(system, player_claims="forbid").refused("DeclareAttack", PLAYER, **ATTACK).code == "forbidden"
    )
