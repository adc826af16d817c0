from tests.domain.given import PLAYER, SPECTATOR, types


def struck(system):
    fight = system.prompted()
    fight.answer("Evade", faces=[*system.failed_evade, 3, 4])
    return fight


def test_a_rewind_restores_the_game_and_asks_its_prompt_under_a_new_id(system):
    fight = struck(system)

    fight.send("Rewind", to_version=3, reason="Not ready")

    assert (fight.version, fight["foe"].hp, fight.prompt.id) == (5, 30, "p5")
    assert fight.refused("Decline", actor="foe", prompt="p3", faces=[3, 4]).code == "no_such_prompt"
    assert fight.public["events"][1] == {"type": "Rewound", "to_version": 3, "play": None}


def test_a_rewind_goes_only_to_an_earlier_version(system):
    fight = system.running()

    assert fight.refused("Rewind", to_version=2, reason="Now").code == "no_such_version"
    assert fight.refused("Redo", version=1, reason="All of it").code == "no_such_version"


def test_the_dice_after_a_rewind_are_fresh(system):
    fight = system.given(dice="server")
    fight.send("StartFight")
    abandoned = fight.full["rolls"]

    fight.send("Rewind", to_version=1, reason="Forgot the ogre")
    fight.send("StartFight")

    assert fight.full["rolls"][0]["index"] == sum(len(roll["faces"]) for roll in abandoned)


def test_a_redo_keeps_the_faces_and_adds_the_forgotten_modifier(system):
    fight = struck(system)

    forgotten = [{"combatant": "hero", "stat": "damage", "value": 2}]
    events = fight.send("Redo", version=4, modifiers=forgotten, reason="She was blessed")

    assert types(events)[:2] == ["RulingMade", "Rewound"]
    assert {roll["source"] for roll in fight.full["rolls"]} == {"redo"}
    assert fight["foe"].hp == 30 - 7 - 2


def test_a_redo_can_change_a_die_to_a_face_that_it_has(system):
    fight = struck(system)

    assert fight.refused("Redo", version=4, changes=[{"roll": 1, "faces": [7, 1]}], reason="Cocked").code == (
        "impossible_face"
    )
    fight.send("Redo", version=4, changes=[{"roll": 1, "faces": [1, 4]}], reason="Cocked")

    assert fight["foe"].hp == 25
    fight.send("Rewind", to_version=2, reason="All of it")
    assert fight.refused("Redo", version=6, reason="Again").code == "cannot_redo"


def test_a_dispute_outlives_the_rewind_that_settles_another(system):
    fight = struck(system)
    fight.send("RaiseDispute", PLAYER, version=4, comment="That should have missed")
    fight.send("RaiseDispute", PLAYER, version=2, comment="And I was faster")

    rewind = {"type": "Rewind", "to_version": 3, "reason": "Roll it again"}
    fight.send("SettleDispute", dispute=5, verdict="overturned", reason="Agreed", correction=rewind)

    assert (fight["foe"].hp, fight.view(PLAYER)["open_disputes"]) == (30, [6])
    assert fight.refused("SettleDispute", dispute=5, verdict="upheld", reason="No").code == "no_such_dispute"
    assert fight.refused("RaiseDispute", SPECTATOR, version=4, comment="Boo").code == "forbidden"


def test_a_closed_fight_takes_disputes_and_verdicts_but_no_correction(system):
    fight = system.prompted()
    fight.send("CloseFight")
    play = fight.play

    fight.send("RaiseDispute", PLAYER, version=3, comment="Still not happy")
    verdict = {"dispute": 5, "verdict": "overturned", "reason": "Fair"}
    mend = {"type": "SetHp", "combatant": "foe", "hp": 1, "reason": "Fair"}

    assert fight.refused("SettleDispute", correction=mend, **verdict).code == "fight_closed"
    assert fight.refused("Rewind", to_version=2, reason="Reopen").code == "fight_closed"
    fight.send("SettleDispute", **verdict)
    assert (fight.play, fight.view()["prompt"]) == (play, None)
