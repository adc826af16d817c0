"""Effects that move a combatant or bring one in, and quantities that grow with a sheet."""

import pytest

from tests.domain.given import PLAYER
from tests.domain.sword_world.abilities.table import FIST, act, attack, dealt, refusal, table, use
from tests.domain.sword_world.board import MISS, event


def mover(how, **more):
    return {"id": "shift", "range_m": 30, "effects": [{"type": "move", "how": how, **more}]}


@pytest.mark.parametrize(
    ("how", "distance_m", "cells"),
    [("push", 3, (0, 4)), ("push", 30, (0, 5)), ("pull", 30, (0, 1)), ("swap", None, (3, 0))],
)
def test_a_target_is_moved_until_something_stops_it(how, distance_m, cells):
    given = table("A . . a . . b", mover(how, distance_m=distance_m), A={"abilities": ["shift"]})
    use(given, "A", "shift", targets=["a"])
    assert (given["A"].position[0], given["a"].position[0]) == cells


def test_a_teleport_goes_to_the_cell_aimed_at_or_else_to_a_random_one():
    given = table("A . . a", mover("teleport"), A={"abilities": ["shift", "fast_action"]})
    use(given, "A", "shift", at=[2, 0])
    use(given, "A", "shift", 2, targets=["a"])
    assert (given["A"].position, given["a"].position) == ((2, 0), (1, 0))


def test_a_summoned_creature_joins_its_summoners_side_and_seat_with_its_own_abilities():
    wolf = {
        "id": "wolf",
        "sheet": {"hp": 9, "move_m": 9, "fixed": True, "weapons": [FIST], "abilities": ["extra_attack"]},
    }
    call = {"id": "call", "range_m": 9, "effects": [{"type": "summon", "creature": "wolf"}]}
    given = table("A . . a", call, content={"creatures": [wolf]}, A={"abilities": ["call"]})
    use(given, "A", "call", at=[2, 0], end_turn=True)
    for _ in range(2):
        given.send("DeclareAttack", PLAYER, actor="wolf-1", target="a")


def summoner(**fields):
    wolf = {"id": "wolf", "sheet": {"hp": 9, "move_m": 9, "fixed": True}}
    call = {"id": "call", "range_m": 9, "effects": [{"type": "summon", "creature": "wolf", **fields}]}
    given = table("A . . a", call, content={"creatures": [wolf]}, A={"abilities": ["call"]})
    use(given, "A", "call", at=[1, 0])
    return given


def test_a_summoned_creature_leaves_when_its_rounds_are_over():
    given = summoner(rounds=2)
    for _ in range(4):
        given.send("EndSideTurn")
    assert (given.play.round, given["wolf-1"].state) == (3, "active")
    given.send("BeginTurn", actor="A")
    assert (given["wolf-1"].state, given.play.offered) == ("fled", ())


def test_the_fight_ends_when_a_summoned_creature_that_stood_alone_leaves():
    given = summoner(rounds=1)
    given.send("SetState", combatant="A", state="dead", reason="A test")
    for _ in range(3):
        given.send("EndSideTurn")
    assert (given["wolf-1"].state, given.play.status, given.play.winner) == ("fled", "ended", "hostile")


def test_the_gm_sends_a_summoned_creature_away_by_ending_its_effect():
    given = summoner(rounds=9)
    given.send("RemoveEffect", combatant="wolf-1", ability="call", reason="Dismissed")
    assert given["wolf-1"].state == "fled"


def test_dice_grow_with_a_level():
    flare = {
        "id": "flare",
        "range_m": 9,
        "effects": [{"type": "damage", "formula": "({level} / 3)d6 + {other.hp} / 20"}],
    }
    given = table("A a", flare, A={"abilities": ["flare"], "level": 7})
    assert event(use(given, "A", "flare", 1, 2, targets=["a"]), "FormulaRolled")["formula"] == "2D6+3"


def test_a_condition_on_a_concealed_target_refuses_nothing_and_is_tested_on_arrival():
    purge = {
        "id": "purge",
        "range_m": 9,
        "when": {"other": ["undead"]},
        "effects": [{"type": "damage", "formula": 5}],
    }
    given = table("A a b", purge, A={"abilities": ["purge", "fast_action"]}, b={"tags": ["undead"]})
    assert [dealt(use(given, "A", "purge", targets=[each])) for each in "ab"] == [[], [("b", 5)]]
    given = table("A a", purge, A={"abilities": ["purge"]}, options={"open_sheets": True})
    assert refusal(given, "UseAbility", "A", ability="purge", targets=["a"]) == "condition_unmet"


def test_an_ally_can_step_in_before_a_fall():
    stay = {
        "on": "would_fall",
        "whose": "ally",
        "limit": {"uses": 1},
        "effects": [{"type": "change_amount", "by": "{subject.hp} - 1 - {amount}"}],
    }
    given = table(
        "B A a", {"id": "stay", "use": "reaction", "triggers": [stay]}, A={"hp": 4}, B={"abilities": ["stay"]}
    )
    given.send("EndSideTurn")
    attack(given, "a", "A", *MISS)
    act(given, "UseAbility", "B", prompt=given.prompt.id)
    assert (given["A"].hp, given["A"].standing) == (1, True)
