"""A fight in numbers."""

from itertools import product

import pytest

from ransen.domain.kernel.dice.sources import Roll, Source
from ransen.domain.kernel.model.revisions import Standing
from ransen.services.audit.statistics.luck import Luck
from tests.domain.given import PLAYER
from tests.services.audit.logs import demo, each_ruleset, export
from tests.support.client import Fight, ok
from tests.support.served import send_import


def luck_of(*dice):
    luck = Luck()
    for sides, face in dice:
        luck.add(Roll("free", None, sides, (face,), Source.SUPPLIED, None, False))
    return luck


def test_over_every_outcome_of_mixed_dice_z_has_mean_0_and_variance_1():
    sides = (6, 6, 10)
    outcomes = product(*(range(1, each + 1) for each in sides))
    scores = [luck_of(*zip(sides, faces, strict=True)).z() for faces in outcomes]
    assert sum(scores) == pytest.approx(0, abs=1e-9)
    assert sum(score**2 for score in scores) / len(scores) == pytest.approx(1)


def test_dice_that_cannot_vary_say_nothing_of_luck():
    assert (luck_of().z(), luck_of((1, 1)).share_lower()) == (None, None)


@each_ruleset
def test_a_rewind_that_is_itself_rewound_undoes_nothing(ruleset):
    given = demo(ruleset, opened=False)
    for to_version in (None, None, 2, None, 3, None, 6):
        if to_version is None:
            given.send("RollDice", formula="1D6")
        else:
            given.send("Rewind", to_version=to_version, reason="Again")
    standing = Standing(given.fight.record.revisions)
    assert [version for version in range(1, 9) if standing.rewound_by(version)] == [4, 5, 7]


@each_ruleset
def test_each_seat_has_its_own_dice_and_players_see_no_secret_ones(table, ruleset):
    given = demo(ruleset, opened=False, dice="supplied")
    friend = next(iter(given.fight.record.seats))
    given.send("RollDice", PLAYER, formula="3D6", faces=[6, 6, 3])
    given.send("RollDice", formula="1D10", faces=[1], secret=True)
    given.send("Redo", version=2, reason="Cocked", changes=[{"roll": 0, "faces": [1, 1, 1]}])
    given.send("SetState", combatant=friend, state="down", reason="Undone")
    given.send("Rewind", to_version=4, reason="No")
    given.send("SetState", combatant=friend, state="down", reason="Stands")
    fight = Fight(ok(send_import(table, export(given)))["id"], table.gm)

    counted = fight.read("/statistics")
    gm, player = counted["seats"]
    assert player["dice"] == [
        {"sides": 6, "count": 3, "mean": 5, "expected_mean": 3.5, "faces": {"3": 1, "6": 2}}
    ]
    assert (player["name"], player["commands"], gm["dice"][0]["faces"]) == ("Player 1", 1, {"1": 1})
    assert (player["z"], player["luck"]) == pytest.approx((4.5 / (35 / 4) ** 0.5, 0.936), abs=1e-3)
    assert (counted["rulings"], counted["rewinds"]) == (2, 2)
    assert next(it for it in counted["combatants"] if it["id"] == friend)["tallies"]["falls"] == 1
    assert fight.read("/statistics", table.seat())["seats"][0]["dice"] == []
