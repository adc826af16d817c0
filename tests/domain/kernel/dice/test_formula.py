import pytest
from hypothesis import given
from hypothesis import strategies as st

from ransen.domain.kernel.dice.formula import Dice, Formula, parse

terms = st.builds(Dice, st.integers(1, 4), st.integers(1, 12), st.sampled_from([1, -1]))
formulas = st.builds(Formula, st.lists(terms, max_size=3).map(tuple), st.integers(-20, 20))


@pytest.mark.parametrize(
    "text", ["2D10+5", "2d10 + 5", "２Ｄ１０＋５", "　２ｄ１０　＋　５ ", "5+2d10", "2d10+7ー2"]
)
def test_a_formula_reads_the_same_however_it_is_typed(text):
    assert parse(text) == Formula((Dice(2, 10),), 5)


def test_dice_without_sides_are_the_rulesets_own_or_refused():
    assert str(parse("2d+3", 6)) == "2D6+3"
    with pytest.raises(ValueError, match="how many sides"):
        parse("2d+3")


@pytest.mark.parametrize(
    "text", ["", "2d6²", "2d1 0", "2d6+", "2d6*2", "0d6", "2d0", "101d6", "1d1001", "٢d6", "1000001"]
)
def test_what_is_not_a_formula_is_refused(text):
    with pytest.raises(ValueError, match=r"dice|die"):
        parse(text)


def test_the_largest_formula_is_taken():
    assert parse("100d1000+1000000") == Formula((Dice(100, 1000),), 1_000_000)


@given(formulas)
def test_a_formula_reads_back_as_it_is_written(formula):
    assert parse(str(formula)) == formula
