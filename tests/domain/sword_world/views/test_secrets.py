"""What players may read never holds a hidden combatant or a concealed sheet."""

import json
import re
from random import Random

import pytest

from ransen.domain.sword_world.ruleset import SWORD_WORLD
from ransen.domain.tactics.by_offers import next_command
from tests.domain.given import PLAYER, types
from tests.domain.sword_world.board import fight, set_up, sheet

HEX = {"id": "MARK-hex", "cost_mp": 77701, "effects": [{"type": "damage", "formula": "1D6+77702-77702"}]}
CONCEALED = {
    "kind": "ogre",
    "hp": 77710,
    "mp": 77799,
    "move_m": 7771,
    "evasion": -77712,
    "defense": 77713,
    "initiative": -77714,
    "fortitude": 77715,
    "willpower": -77716,
    "magic_power": 77717,
    "fame": 77718,
    "weakness_value": 77719,
    "weakness": {"to": "MARK-weakness", "bonus": 77720},
    "weapons": [{"id": "MARK-weapon", "accuracy": 77721, "power_row": [1] * 10, "bonus": -77722}],
    "declared_feats": [{"id": "MARK-feat", "until_next_turn": [{"stat": "defense", "value": 77723}]}],
    "parts": [{"id": "arm", "hp": 77724, "evasion": 77725, "defense": 77726}],
    "spells": ["MARK-hex"],
    "loot": [{"item": "MARK-loot"}],
    "pack": [{"item": "MARK-pack"}],
}
HIDDEN = {"id": "MARK-id", "name": "MARK-name", "kind": "MARK-kind", "hidden": True, "hp": 77730, "fame": 1}
CASTER = {"spells": ["hail-ring", "flint-dart", "lantern-flare"], "mp": 99, "hp": 500}
BOARD = """
    A . . a . .
    B . . . . .
    C . . . z .
"""


def readable(given):
    actions = [given.actions(each, PLAYER) for each in given.fight.record.seats]
    previews = [given.preview(**offer["command"], by=PLAYER) for offers in actions for offer in offers]
    view = {key: value for key, value in given.view(PLAYER).items() if key not in ("hash", "commitments")}
    events = [each for each in given.public["events"] if each["type"] != "SeedsCommitted"]
    rest = [given.public["rolls"], given.grid(PLAYER), given.initiative(PLAYER)]
    return json.dumps([view, events, actions, previews, rest])


@pytest.mark.parametrize("seed", range(3))
def test_no_marker_on_a_hidden_or_concealed_sheet_reaches_a_player(seed):
    lurker = {**HIDDEN, "conditions": ["mired"], "weapons": []}
    given = fight(BOARD, dice="server", content={"spells": [HEX]}, a=CONCEALED, z=lurker, B=CASTER, C=CASTER)
    chance = Random(seed)
    while given.version < 60 and given["MARK-id"].hidden:
        assert re.findall(r"MARK-\w+|(?<![\d.])7[678]\d{3}\b|\b7771\b", readable(given)) == []
        command = next_command(SWORD_WORLD, given.fight, chance, whim=0.5)
        # Nobody leaves, runs into the lurker or aims at it, for that would rightly reveal it.
        stays_clear = getattr(command, "to", None) in (None, *given.play.map.square((0, 0), 3))
        aimed_at = (getattr(command, "target", None), *getattr(command, "targets", ()))
        if command.tag() != "Surrender" and stays_clear and "MARK-id" not in aimed_at:
            given.apply(command)
    assert given.version == 60


def test_players_see_the_same_fight_whether_or_not_someone_hides_in_the_thick_of_it():
    def seen(board):
        given = set_up(board, dice="server", z=HIDDEN, B=CASTER, a={"hp": 99})
        story = []
        for command in (
            {"type": "StartFight"},
            {"type": "DeclareAttack", "actor": "A", "target": "a", "end_turn": True},
            {"type": "CastSpell", "actor": "B", "spell": "hail-ring", "at": [3, 1], "end_turn": True},
            {"type": "DeclareAttack", "actor": "C", "target": "a", "weapon": "bow", "end_turn": True},
        ):
            given.send(**command)
            story += [given.public, readable(given)]
        return story, given

    board = "B . . . . . \n C . z a . . \n . . . . A ."
    with_lurker, given = seen(board)
    assert with_lurker == seen(board.replace("z", "."))[0]
    assert given["MARK-id"].hp < HIDDEN["hp"]


def test_a_hidden_attacker_is_revealed_before_its_blow_forms_an_area():
    given = fight("A z a", z={"hidden": True})
    given.send("EndSideTurn")
    given.send("DeclareAttack", actor="z", target="A", faces=[6, 6])
    assert types(given.public["events"])[:3] == ["CombatantRevealed", "AttackDeclared", "MeleeAreaFormed"]


def test_a_player_is_never_asked_for_a_die_against_someone_hidden():
    given = fight("A . . z . . a", z={"hidden": True}, A={"pack": [{"item": "pitch-pot"}]})
    given.send("UseItem", PLAYER, actor="A", item="pitch-pot", at=[3, 0])
    assert given.prompt.kind == "roll" and given.view(PLAYER)["prompt"] is None


def test_a_players_move_into_a_hidden_monster_is_stored_and_the_knowledge_check_is_asked_by_prompt():
    given = fight("A . . . b")
    given.send("Join", combatant=sheet("B", [1, 0]))
    given.send("Join", combatant=sheet("a", [2, 0], hidden=True, kind="imp", fame=8))
    given.send("Move", PLAYER, actor="A", to=[3, 0])
    assert (given["a"].hidden, given.prompt.combatant, given.prompt.roll.purpose) == (False, "B", "lore")


def test_a_player_is_not_refused_for_a_roll_that_a_concealed_resistance_decides():
    breath = {"id": "gust", "fixed_total": 10, "resist": "willpower"}
    content = {"spells": [{**breath, "effects": [{"type": "damage", "formula": "1D6"}]}]}
    for willpower, asked in [(0, True), (9, False)]:
        given = fight("A . a", A={"spells": ["gust"]}, a={"willpower": willpower}, content=content)
        given.send("CastSpell", PLAYER, actor="A", spell="gust", targets=["a"])
        assert (given.prompt is not None) == asked
