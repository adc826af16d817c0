"""A redo takes a whole action, keeps its dice, and builds on earlier redos."""

import pytest

from tests.domain.given import PLAYER, only, types
from tests.domain.kernel.revising.test_going_back import struck
from tests.services.audit.logs import export, verified

REASON = {"reason": "Forgotten"}
# What turns the scripted hit into a miss.
MISS = {"elona": {"stat": "hit", "value": -50}, "sword-world": {"stat": "accuracy", "value": -20}}


def damage(value):
    return [{"stat": "damage", "value": value}]


def faces(fight):
    return [face for roll in fight.full["rolls"] for face in roll["faces"]]


@pytest.mark.parametrize("version", [3, 4], ids=["the attack", "the answer"])
def test_either_commit_of_an_action_redoes_all_of_it_with_all_its_dice(system, version):
    fight = struck(system)

    events = fight.send("Redo", version=version, modifiers=damage(2), **REASON)

    assert (fight["foe"].hp, fight.prompt) == (30 - 7 - 2, None)
    assert faces(fight) == [*system.hit, *system.failed_evade, 3, 4]
    assert only(events, "Rewound")[0]["to_version"] == 2
    assert only(fight.public["events"], "Replayed")[0]["versions"] == [3, 4]


def test_a_modifier_to_hit_counts_when_given_on_the_commit_that_shows_the_damage(system):
    fight = struck(system)

    fight.send("Redo", version=4, modifiers=[MISS[system.id]], **REASON)

    assert (fight["foe"].hp, fight.prompt) == (30, None)


def test_dice_that_one_redo_did_not_need_come_back_in_the_next(system):
    fight, miss = struck(system), MISS[system.id]
    fight.send("Redo", version=3, modifiers=[miss], **REASON)

    fight.send("Redo", version=3, modifiers=[miss | {"value": -miss["value"]}], **REASON)

    assert fight["foe"].hp == 30 - 7
    assert {roll["source"] for roll in fight.full["rolls"]} == {"redo"}


def test_a_modifier_that_nothing_reads_is_refused_and_names_who_would_read_it(system):
    fight = struck(system)

    refusal = fight.refused("Redo", version=3, modifiers=[damage(2)[0] | {"combatant": "foe"}], **REASON)

    assert (refusal.code, refusal.params["other"]) == ("modifier_unused", "hero")
    assert fight.refused("Redo", version=3, modifiers=damage(0), **REASON).code == "modifier_unused"
    assert fight.refused("Rewind", to_version=2, modifiers=damage(2), **REASON).code == "modifier_unused"


def test_while_the_prompt_is_open_a_modifier_waits_for_the_damage_but_an_idle_one_is_refused(system):
    fight = system.prompted()
    idle = [damage(2)[0] | {"combatant": "foe"}]
    assert fight.refused("Redo", version=3, modifiers=idle, **REASON).code == "modifier_unused"

    fight.send("Redo", version=3, modifiers=damage(2), **REASON)
    fight.answer("Decline", faces=[3, 4])
    assert fight["foe"].hp == 30 - 7 - 2

    fight.send("Redo", version=5, modifiers=damage(1), **REASON)
    assert fight["foe"].hp == 30 - 7 - 2 - 1


@pytest.mark.parametrize("again", [3, 4, 5], ids=["the attack", "the answer", "the redo"])
def test_a_second_redo_keeps_what_the_first_gave(system, again):
    fight = struck(system)
    fight.send("Redo", version=4, modifiers=damage(2), changes=[{"roll": 1, "faces": [6, 4]}], **REASON)

    fight.send("Redo", version=again, modifiers=damage(1), **REASON)

    assert fight["foe"].hp == 30 - 10 - 2 - 1
    assert verified(export(fight)).rules.same == 6


def test_a_die_is_named_by_the_commit_that_first_rolled_it_or_by_a_redo(system):
    fight = struck(system)
    fight.send("Redo", version=3, changes=[{"version": 4, "roll": 1, "faces": [1, 4]}], **REASON)
    assert fight["foe"].hp == 25
    fight.send("Redo", version=4, changes=[{"roll": 1, "faces": [2, 4]}], **REASON)
    assert fight["foe"].hp == 24
    fight.send("Redo", version=5, changes=[{"roll": 2, "faces": [4, 4]}], **REASON)
    assert fight["foe"].hp == 22
    assert (
        fight.refused("Redo", version=3, changes=[{"roll": 1, "faces": [1]}], **REASON).code == "no_such_roll"
    )


def exchanged(system):
    """The hero strikes for 7 in commits 3 and 4. The foe strikes back for 5 in the commit returned."""
    fight = struck(system)
    if "hero" in fight.play.actors:
        fight.send("EndTurn", PLAYER, actor="hero")
    fight.send("SetOrders", actor="hero", reactions="never")
    fight.send("DeclareAttack", actor="foe", target="hero", faces=[*system.hit, 1, 4])
    assert (fight["foe"].hp, fight["hero"].hp) == (23, 25)
    return fight, fight.version


def test_a_commit_that_was_rewound_is_not_redone_since_that_would_reverse_the_rewind(system):
    fight, reply = exchanged(system)
    fight.send("RaiseDispute", PLAYER, version=reply, comment="And this one")
    dispute = {"dispute": fight.version, "verdict": "overturned", **REASON}
    fight.send("Redo", version=3, modifiers=damage(2), **REASON)

    for correction in ({"type": "Redo", "version": reply}, {"type": "Rewind", "to_version": reply - 1}):
        assert (
            fight.refused("SettleDispute", correction=correction | REASON, **dispute).code == "commit_rewound"
        )
    assert (fight["foe"].hp, fight["hero"].hp) == (21, 30)


def test_later_play_is_replayed_with_its_own_dice_and_two_corrections_both_hold(system):
    fight, reply = exchanged(system)

    fight.send("Redo", version=3, modifiers=damage(2), replay=True, **REASON)
    assert (fight["foe"].hp, fight["hero"].hp) == (21, 25)
    fight.send("Redo", version=reply, modifiers=damage(3), **REASON)
    assert (fight["foe"].hp, fight["hero"].hp) == (21, 22)
    fight.send("Redo", version=4, modifiers=damage(1), replay=True, **REASON)

    assert (fight["foe"].hp, fight["hero"].hp) == (20, 22)
    assert verified(export(fight)).rules.same == fight.version


def test_the_replay_stops_at_the_first_command_that_is_no_longer_legal(system):
    fight, _ = exchanged(system)
    fight.send("SetHp", combatant="hero", hp=1, **REASON)

    events = fight.send("Rewind", to_version=1, replay=True, **REASON)

    assert events[-1] == {"type": "ReplayStopped", "version": 3, "code": "not_started"}
    assert "Replayed" not in types(events) and fight["hero"].hp == 30


def test_a_rewind_with_replay_takes_back_only_one_action(system):
    fight = system.running()
    fight.send("SetHp", combatant="hero", hp=1, **REASON)
    fight.send("SetHp", combatant="foe", hp=2, **REASON)

    fight.send("Rewind", to_version=2, replay=True, **REASON)

    assert (fight["hero"].hp, fight["foe"].hp) == (30, 2)


def test_a_roll_that_the_gm_supplied_by_prompt_is_part_of_the_action(system):
    fight = system.running(foe={"reactions": "never"})
    fight.send("SetOrders", actor="foe", reactions="always")
    fight.send("DeclareAttack", PLAYER, actor="hero", target="foe", faces=system.hit)
    fight.send("SupplyDice", prompt=fight.prompt.id, faces=[*system.failed_evade, 3, 4])

    fight.send("Redo", version=fight.version, modifiers=damage(2), **REASON)

    assert (fight["foe"].hp, fight.prompt) == (21, None)
