import pytest

from ransen.domain.elona.ruleset import ELONA
from ransen.domain.tactics.playing_out import play_out
from tests.domain.elona.party import BOW, aria, fight, goblin
from tests.domain.given import Given
from tests.domain.tactics.turns import action, commands, wall


@pytest.mark.parametrize(("state", "opener"), [("closed", "OpenDoor"), ("locked", "Tackle")])
def test_it_gets_through_a_door(state, opener):
    door = {"id": "gate", "between": [[5, 9], [6, 9]], "state": state}
    grid = {"width": 12, "height": 12, "walls": wall(5, [y for y in range(12) if y != 9]), "doors": [door]}
    given = Given(ELONA, [aria(), goblin(position=[7, 3])], map=grid, dice="server")
    sent = [each.command.tag() for each in play_out(given)]
    assert opener in sent
    assert given.play.winner is not None


def test_it_readies_its_ammunition_and_shoots():
    archer = aria(weapons=[BOW | {"ammunition": "arrow"}], pack=[{"item": "arrow", "count": 3}])
    given = fight(archer, goblin(position=[6, 3]))
    assert [each["type"] for each in commands(given, "aria")] == ["ReadyAmmunition", "DeclareAttack"]


def test_an_archer_with_no_arrows_closes_in():
    given = fight(aria(weapons=[BOW | {"ammunition": "arrow"}]), goblin(position=[6, 3]))
    assert [each["type"] for each in commands(given, "aria")] == ["Move"]


def test_it_drinks_when_nearly_dead():
    given = fight(aria(hp=2, max_hp=24, pack=[{"item": "healing_draught"}]), goblin(hp=60))
    assert action(given, "aria")["type"] == "DrinkPotion"


def test_it_casts_the_spell_that_armour_does_not_stop():
    mage = aria(spells=["ember_dart", "mend"], skills={"tactics": 65, "casting": 65})
    given = fight(mage, goblin(pv=200), options={"open_sheets": True})
    assert action(given, "aria")["spell"] == "ember_dart"


def test_one_who_is_held_out_of_reach_tries_to_escape():
    given = fight(aria(conditions=["entangled"]), goblin(position=[9, 3]))
    assert action(given, "aria")["type"] == "Escape"
