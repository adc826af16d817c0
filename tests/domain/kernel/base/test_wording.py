"""Declared refusals: their parameters, their languages, and the names that they may give."""

import pickle

import pytest

from ransen.domain.elona.ruleset import ELONA
from ransen.domain.kernel.base.glossary import Language, Words
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.wording import Reason, message
from ransen.domain.kernel.engine.names import FightNames
from tests.domain.given import Given

# Not through `declare`, which would add it to the codes that the API reference lists.
TOO_FAR = Reason(
    Refusal,
    "too_far",
    Words("{cell} is {metres} m away. {hint}"),
    frozenset({"cell", "metres", "hint"}),
    "X1",
)


def test_english_stands_in_for_missing_japanese_and_params_hold_no_prose():
    refusal = TOO_FAR(cell=(3, 4), metres=1200, hint=message(Words("Try {to}.", "{to}へ。"), to="north"))
    assert refusal.detail == "[3, 4] is 1,200 m away. Try north."
    assert refusal.say(Language.JA) == "[3, 4] is 1,200 m away. northへ。"
    assert (refusal.rule, refusal.params) == ("X1", {"cell": (3, 4), "metres": 1200, "to": "north"})


def test_a_users_braces_stay_text_and_a_refusal_crosses_processes():
    refusal = pickle.loads(pickle.dumps(TOO_FAR(cell="{hint}", metres=1, hint=None)))
    assert (type(refusal), refusal.code, refusal.detail) == (Refusal, "too_far", "{hint} is 1 m away.")


def test_wrong_parameters_fail_where_they_are_written():
    with pytest.raises(TypeError, match="metres"):
        TOO_FAR(cell=(3, 4))
    with pytest.raises(ValueError, match="target"):
        Refusal.declare("odd", "{actor:who} cannot.", "{target:who}にはできません。")


def test_a_player_who_guesses_an_id_learns_no_secret_name():
    def sheet(identity, x, **fields):
        return {"id": identity, "side": "hostile", "position": [x, 0], "hp": 5, "speed": 5, **fields}

    blade = {"id": "blade", "name": "Kingslayer", "kind": "melee", "damage": "1D6"}
    combatants = [
        sheet("hero", 0, side="friendly", pc=True, conditions=["hex"]),
        sheet("ogre", 1, weapons=[blade]),
        sheet("spy", 2, name="Assassin", hidden=True, conditions=["doom"]),
    ]
    content = {"conditions": [{"id": "hex", "name": "Hexed"}, {"id": "doom", "name": "Doomed"}]}
    given = Given(ELONA, combatants, content=content)

    def told(for_gm):
        names = FightNames(ELONA, given.fight.play, given.fight.record, for_gm)
        things = [names.name(identity, Language.EN, ("ogre",)) for identity in ("blade", "hex", "doom")]
        return [names.who("spy"), *things]

    assert told(for_gm=True) == ["Assassin", "Kingslayer", "Hexed", "Doomed"]
    assert told(for_gm=False) == ["spy", "blade", "Hexed", "doom"]
