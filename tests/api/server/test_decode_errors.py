"""A malformed request is told what would have been taken."""

import pytest

from tests.api.server.sheets import duel, hero, problem, sheet


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ({"type": "declareattack"}, "Did you mean `DeclareAttack`?"),
        ({"type": "ＥｎｄＴｕｒｎ"}, "Did you mean `EndTurn`?"),
        ({"type": "Pirouette"}, "/docs lists what it takes."),
        ({"traget": "imp", "type": "DeclareAttack"}, "Did you mean `target`?"),
        ({"type": "Wait", "target": "imp"}, "Its fields are: actor, amount,"),
        ({"type": "Join", "combatant": sheet("elf", "enemy", 2)}, "It takes: friendly, hostile, neutral."),
        ({"type": "Join", "combatant": hero(feats=["evade", "shamen"])}, "Did you mean `shaman`?"),
        ({"type": "Join", "combatant": hero(HP=3)}, "Did you mean `hp`?"),
        (
            {"type": "Join", "combatant": hero(name="a\nb")},
            "one line of text, with no control character - at",
        ),
        ({"type": "Rewind", "to_version": 1, "reason": "\0"}, "no control character but tabs and newlines"),
        ({"type": "EndTurn", "` - at `$.a[9].b`\n": 1}, "unknown field"),
    ],
)
def test_a_slip_in_a_command_is_answered_with_the_way_out(table, command, advice):
    response = duel(table).send(command)
    assert problem(response) == (400, "malformed")
    assert advice in response.json()["detail"]


def test_a_slip_in_a_query_is_answered_with_the_way_out(table):
    response = table.gm.get(f"{duel(table).path}/commits/1/explanation", lang="jp")
    assert "It takes: en, ja." in response.json()["detail"]


def test_a_rewind_to_a_version_yet_to_come_says_which_there_are(table):
    response = duel(table).send({"type": "Rewind", "to_version": 99, "reason": "a slip"})
    assert response.json()["detail"] == "The fight is at version 2. Go back to a version before that, from 1."


def test_a_mistyped_id_is_pointed_to_its_combatant_unless_that_one_is_hidden(table):
    sheets = [hero(name="アリア"), sheet("imp1", "hostile", 1), sheet("spy", "hostile", 2, hidden=True)]
    fight, player = table.fight("elona", sheets), table.seat()

    def detail(typed):
        return fight.send({"type": "EndTurn", "actor": typed}, by=player).json()["detail"]

    assert detail("ＩＭＰ１").endswith("Did you mean the id 'imp1'?")
    assert detail("アリア").endswith("Did you mean the id 'hero'?")
    assert detail("SPY") == "The fight has no combatant 'SPY'."
