"""The outcomes of a roll, against icepool."""

from collections import Counter

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ransen.domain.kernel.odds.outcomes import TAIL_CHANCE, TooManyOutcomes, exploding_outcomes, outcomes_of


@given(st.integers(1, 6), st.integers(1, 12))
@settings(max_examples=40)
def test_each_sum_has_its_chance_and_faces_that_could_be_rolled(count, sides):
    expected = count @ icepool.d(sides)

    outcomes = outcomes_of(count, sides)

    chances = {sum(faces): chance for chance, (faces,) in outcomes}
    assert chances == pytest.approx({total: float(expected.probability(total)) for total in expected})
    assert all(len(faces) == count and 1 <= min(faces) <= max(faces) <= sides for _, (faces,) in outcomes)


@pytest.mark.parametrize("critical", [8, 10, 12])
def test_exploding_dice_keep_the_chance_of_each_likely_total_and_the_mean_of_all(critical):
    expected = (2 @ icepool.d6).explode(range(critical, 13), depth=45)
    table = tuple((pips, pips >= critical) for pips in range(2, 13))

    chances = Counter()
    for chance, throws in exploding_outcomes(2, 6, table, table):
        assert [sum(each) >= critical for each in throws] == [True] * (len(throws) - 1) + [False]
        chances[sum(map(sum, throws))] += chance

    assert sum(total * chance for total, chance in chances.items()) == pytest.approx(expected.mean(), 1e-11)
    for total in expected:
        if expected.probability(">=", total) > TAIL_CHANCE:
            assert chances[total] == pytest.approx(float(expected.probability(total)), abs=1e-14)


def test_a_roll_too_large_to_count_quickly_is_not_counted():
    assert len(outcomes_of(100, 20)) == 1901
    with pytest.raises(TooManyOutcomes):
        outcomes_of(100, 1000)
