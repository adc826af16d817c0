"""Over HTTP: the preview of a correction, and how the log marks what was corrected."""

import pytest

from tests.domain.kernel.conftest import SYSTEMS
from tests.domain.kernel.revising.test_redo import MISS, REASON, damage, exchanged
from tests.services.audit.logs import export
from tests.support.client import Fight, ok
from tests.support.served import send_import

each_system = pytest.mark.parametrize("system", SYSTEMS, ids=lambda system: system.id)


def on_server(table, given):
    return Fight(ok(send_import(table, export(given)))["id"], table.gm)


def preview(fight, type, **fields):
    return fight.gm.post(f"{fight.path}/correction-preview", {"type": type, **REASON, **fields})


@each_system
def test_the_preview_shows_the_new_result_and_what_is_discarded_and_stores_nothing(table, system):
    given, reply = exchanged(system)
    fight = on_server(table, given)

    discarding = ok(preview(fight, "Redo", version=4, modifiers=damage(2)))
    replaying = ok(preview(fight, "Redo", version=4, modifiers=damage(2), replay=True))

    assert [each["text"] for each in discarding["changes"] if each["field"] == "hp"] == [
        "hero: HP 25 → 30",
        "foe: HP 23 → 21",
    ]
    assert [entry["version"] for entry in discarding["undone_entries"]] == list(range(5, reply + 1))
    assert [(each["version"], each["roll"]) for each in discarding["dice"]] == [(3, 0), (4, 0), (4, 1)]
    assert (replaying["undone"], replaying["replayed"]) == (0, list(range(3, reply + 1)))
    assert fight.read()["version"] == reply
    assert table.seat().post(f"{fight.path}/correction-preview", {"type": "Undo"}).status_code == 403
    assert preview(fight, "SetHp", combatant="foe", hp=1).json()["code"] == "not_a_correction"


def missed(system):
    """A fight whose last commit is a miss, and the modifiers that make it a hit, which needs a new roll."""
    given, miss = system.running(), MISS[system.id]
    given.send("SetOrders", actor="foe", reactions="never")
    given.send("SetModifier", combatant="hero", **miss, **REASON)
    given.send("SetOrders", actor="foe", reactions="always")
    faces = system.hit + (system.failed_evade if system.id == "sword-world" else [])
    given.send("DeclareAttack", actor="hero", target="foe", faces=faces)
    return given, [miss | {"value": -miss["value"]}]


@each_system
def test_the_preview_stops_before_a_die_that_has_not_been_rolled(table, system):
    given, hitting = missed(system)
    fight = on_server(table, given)

    seen = ok(preview(fight, "Redo", version=given.version, modifiers=hitting))

    assert seen["new_roll"] and not any("Waiting" in line for line in seen["lines"])
    assert [each for each in seen["changes"] if each["field"] == "hp"] == []


@each_system
def test_what_is_played_again_after_a_new_roll_is_not_listed_as_undone(table, system):
    given, hitting = missed(system)
    attack = given.version
    given.send("SetHp", combatant="hero", hp=3, **REASON)
    fight = on_server(table, given)

    discarding, replaying = (
        ok(preview(fight, "Redo", version=attack, modifiers=hitting, replay=each)) for each in (False, True)
    )

    assert (discarding["undone"], discarding["replayed_after_roll"]) == (1, [])
    assert (replaying["undone"], replaying["replayed_after_roll"]) == (0, [attack + 1])


@each_system
def test_the_log_and_the_explanation_mark_what_was_overturned_replayed_or_rewound(table, system):
    given, reply = exchanged(system)
    fight, player = on_server(table, given), table.seat()
    dispute = fight.do("RaiseDispute", player, version=4, comment="Blessed")["version"]
    redo = {"type": "Redo", "version": 4, "modifiers": damage(2), **REASON}
    verdict = fight.do("SettleDispute", dispute=dispute, verdict="overturned", correction=redo, **REASON)[
        "version"
    ]

    notices = {entry["version"]: entry["notice"] for entry in fight.read("/log", player)["entries"]}
    explained = fight.read("/commits/4/explanation", player)

    assert [notices[each] for each in (2, 3, reply, dispute)] == [
        None,
        f"played again in #{verdict}",
        "rewound",
        None,
    ]
    assert (explained["overturned_by"], explained["rewound_by"], explained["replayed"]) == (
        verdict,
        verdict,
        True,
    )
    assert "(overturned, played again" in explained["chat"]


@each_system
def test_a_removed_combatant_stays_in_the_statistics_and_a_redone_blow_counts_once(table, system):
    given, _ = exchanged(system)
    given.send("Redo", version=3, modifiers=damage(2), replay=True, **REASON)
    given.send("Remove", combatant="foe")
    given.send("Join", combatant=system.sheet("foe", "friendly", [7, 7]))

    rows = on_server(table, given).read("/statistics")["combatants"]

    assert [
        (row["id"], row["removed"], row["tallies"]["damage_dealt"], row["tallies"]["damage_taken"])
        for row in rows
    ] == [
        ("hero", False, 9, 5),
        ("foe", True, 5, 9),
        ("foe", False, 0, 0),
    ]


@each_system
def test_a_tally_that_misses_what_happened_in_hiding_is_null_and_tells_of_nobody_unseen(table, system):
    given = system.given(system.sheet("lurker", "hostile", [9, 9], hidden=True))
    for state in ("down", "active"):
        given.send("SetState", combatant="lurker", state=state, **REASON)
    fight, player = on_server(table, given), table.seat()
    assert [row["id"] for row in fight.read("/statistics", player)["combatants"]] == ["hero", "foe"]

    fight.do("Reveal", combatant="lurker")

    tallies = fight.read("/statistics", player)["combatants"][2]["tallies"]
    assert (tallies["falls"], tallies["attacks"]) == (None, 0)
    assert fight.read("/statistics")["combatants"][2]["tallies"]["falls"] == 1


def test_an_elona_player_sees_their_own_skill_and_the_gms_modifier_against_a_concealed_target(table):
    given = SYSTEMS[0].running(foe={"dv": 30})
    cover = {"stat": "hit", "value": -20, "source": "pillar"}
    given.send("DeclareAttack", actor="hero", target="foe", modifiers=[cover], faces=[90])

    steps = on_server(table, given).read("/commits/3/explanation", table.seat())["steps"]

    [text] = [step["text"] for step in steps if step["event"] == "AttackRolled"]
    assert "Tactics +60, pillar −20, less a tenth of the concealed DV" in text and "−3" not in text


def test_a_transcript_and_statistics_that_were_read_along_the_way_equal_those_read_once(served):
    readers = (served.gm, served.player)

    def read(fight):
        transcripts = [seat.get(f"{fight.path}/transcript").text.split("\n", 1)[1] for seat in readers]
        return transcripts, [fight.read("/statistics", seat) for seat in readers]

    served.add_lurker()
    for step in range(4):
        read(served.fight)
        served.play(3)
        if step == 1:
            served.fight.do("Undo")

    assert read(served.fight) == read(served.fork(shared=True))
