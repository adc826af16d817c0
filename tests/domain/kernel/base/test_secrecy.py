from typing import Annotated

from msgspec import Struct

from ransen.domain.kernel.base.secrecy import Known, Mention, Mentions, Public, Visibility, Who, redact
from tests.domain.given import plain


class Seen(Struct):
    hidden: bool
    known: bool


class Blow(Struct):
    target: Who
    by: Mention
    hit: Public[bool]
    margin: Annotated[int, Known("target", "by")]
    added_later: int


class Volley(Struct):
    witnesses: Mentions
    blows: Public[tuple[Blow, ...]]


LENS = Visibility({"pc": Seen(False, True), "foe": Seen(False, False), "lurker": Seen(True, True)}, {}, {})


def test_a_field_is_secret_until_it_is_marked():
    assert redact(Blow("pc", "pc", True, 3, 7), LENS) == Blow("pc", "pc", True, 3, None)


def test_a_number_is_shown_only_if_every_sheet_behind_it_is_known():
    assert redact(Blow("pc", "foe", True, 3, 7), LENS).margin is None


def test_the_hidden_are_absent_at_any_depth():
    blows = (Blow("lurker", "pc", True, 3, 7), Blow("pc", "lurker", False, 3, 7))

    assert plain(redact(Volley(("lurker", "foe"), blows), LENS)) == {
        "witnesses": ["foe"],
        "blows": [{"target": "pc", "by": None, "hit": False, "margin": None, "added_later": None}],
    }


def test_an_id_that_names_nobody_is_treated_as_hidden():
    assert redact(Blow("gone", None, True, 3, 7), LENS) is None
