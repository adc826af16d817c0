import pytest

from ransen.domain.kernel.base.names import suggested, understood

ITEMS = {"nettle-salve": ("Nettle Salve", "イラクサの軟膏"), "rope": ("Rope",), "silk-rope": ("Rope",)}


@pytest.mark.parametrize("typed", ["nettle-salve", "Nettle Salve", "ＮＥＴＴＬＥ＿ＳＡＬＶＥ", "ｲﾗｸｻの軟膏"])
def test_a_name_is_understood_in_any_case_width_spacing_or_language(typed):
    assert understood(typed, ITEMS) == "nettle-salve"


def test_a_name_of_two_things_is_not_understood_unless_it_is_the_id_of_one():
    assert (understood("Rope", ITEMS), understood("rope", ITEMS)) == (None, "rope")


def test_a_typing_error_is_suggested_but_not_understood():
    assert (understood("netle-salve", ITEMS), suggested("netle-salve", ITEMS)) == (None, "nettle-salve")
    assert suggested("lantern", ITEMS) is None
