"""The simulator against fights whose odds are worked out here, from the rules alone.

The hero is no PC, whose death check could put it back on its feet.
"""

from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from ransen.services.simulation.studies import estimates
from tests.services.simulation.fights import SIMPLE, fight, hero, holds, imp

THROWS = [a + b for a, b in product(range(1, 7), repeat=2)]


def hit_chance(accuracy):
    """The evader wins a tie. A 2 always fails, and a 12 succeeds unless the evader throws one too."""

    def hits(attack, evasion):
        if attack == 2 or evasion == 12:
            return False
        return attack == 12 or evasion == 2 or attack + accuracy > evasion

    return Fraction(sum(hits(*pair) for pair in product(THROWS, repeat=2)), 36**2)


def test_a_duel_to_the_first_hit_has_the_exact_odds_and_length():
    ours, theirs = hit_chance(1), hit_chance(3)
    decided = 1 - (1 - ours) * (1 - theirs)
    result = fight(hero(pc=False, accuracy=1), imp(accuracy=3)).simulate(runs=1500, seed=1, tactics=SIMPLE)
    wins = ours / decided
    assert holds(result["chances"]["friendly"], wins)
    assert holds(result["rounds"], 1 / decided)
    the_hero, the_imp = result["combatants"]
    assert holds(the_hero["falls"], 1 - wins)
    assert holds(the_hero["damage_dealt"], 10 * wins)
    assert the_hero["damage_dealt"] == the_imp["damage_taken"]
    assert the_hero["falls"] == result["risks"]["pc_falls"] == result["risks"]["defeat"]
    assert sum(sum(each["wins"].values()) for each in result["by_round"]) == 1500


@pytest.mark.parametrize("tactics", [SIMPLE, {}], ids=["simple", "smart"])
def test_a_duel_of_several_hits_has_the_odds_of_its_markov_chain(tactics):
    hit = hit_chance(2)

    @cache
    def wins(ours, theirs):
        """With the hero to strike, and each able to take so many more hits."""
        if not (ours and theirs):
            return Fraction(ours > 0)
        after_a_hit = (
            1 if theirs == 1 else hit * wins(ours - 1, theirs - 1) + (1 - hit) * wins(ours, theirs - 1)
        )
        return (hit * after_a_hit + (1 - hit) * hit * wins(ours - 1, theirs)) / (1 - (1 - hit) ** 2)

    duel = fight(hero(pc=False, hp=20, accuracy=2), imp(hp=30, accuracy=2))
    assert holds(duel.simulate(runs=700, seed=2, tactics=tactics)["chances"]["friendly"], wins(2, 3))


@pytest.mark.parametrize("tactics", [SIMPLE, {}], ids=["simple", "smart"])
def test_an_elona_duel_has_the_odds_of_its_initiative_counts(tactics):
    """Any hit kills. The highest count acts and drops by 10, and on a tie the friendly side goes first."""
    ours, theirs = Fraction(30 - 50 // 10, 100), Fraction(20, 100)

    @cache
    def in_this_round(our_count, their_count):
        """The chances that we win, and that they do."""
        if max(our_count, their_count) <= 0:
            return 0, 0
        if our_count >= their_count:
            won, lost = in_this_round(our_count - 10, their_count)
            return ours + (1 - ours) * won, (1 - ours) * lost
        won, lost = in_this_round(our_count, their_count - 10)
        return (1 - theirs) * won, theirs + (1 - theirs) * lost

    throws = [a + b for a, b in product(range(1, 11), repeat=2)]
    rounds = [in_this_round(a + 2, b + 9) for a, b in product(throws, repeat=2)]
    won, lost = (sum(each) / len(rounds) for each in zip(*rounds, strict=True))

    def duellist(side, x, speed, skill, **fields):
        sheet = {"id": side, "side": side, "position": [x, 2], "hp": 1, "speed": speed, **fields}
        return sheet | {"skills": {"tactics": skill}, "weapons": [{"id": "axe", "damage": "1D6+9"}]}

    duel = fight(duellist("friendly", 2, 2, 30), duellist("hostile", 3, 9, 20, dv=50), ruleset="elona")
    result = duel.simulate(runs=1500, seed=3, tactics=tactics)
    assert holds(result["chances"]["friendly"], won / (won + lost))
    assert holds(result["rounds"], 1 / (won + lost))


def test_intervals_are_those_of_wilson_and_newcombe():
    assert estimates.chance(81, 263) == estimates.Estimate(0.308, 0.2553, 0.3662)
    assert estimates.chance(0, 20) == estimates.Estimate(0, 0, 0.1611)
    change = estimates.difference(estimates.chance(48, 80), estimates.chance(56, 70))
    assert (change.value, change.low, change.high) == pytest.approx((0.2, 0.0524, 0.3339), abs=2e-4)
