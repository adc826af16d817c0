"""What an earlier version stored is read in today's shape, and is never validated again."""

import json
from typing import Annotated

import msgspec
import pytest
from msgspec import Meta, Raw, Struct

from ransen.domain.kernel.stored.reader import Reader, Shape
from ransen.domain.kernel.stored.shapes import struct_class, structs_within
from ransen.domain.kernel.stored.upcasting import upcast
from ransen.domain.kernel.stored.validation import admitting
from ransen.domain.kernel.stored.versions import CannotOpen
from ransen.domain.rulesets import RULESETS


class Weapon(Struct, frozen=True, forbid_unknown_fields=True):
    reach_m: Annotated[int, Meta(le=10)]

    def validate(self):
        if self.reach_m == 7:
            raise ValueError("No weapon reaches 7 m")


class Happening(Struct, frozen=True, tag_field="type"):
    pass


class Armed(Happening, frozen=True):
    weapons: dict[str, tuple[Weapon, ...]]
    hands: int = 1


class Paused(Happening, frozen=True):
    pending: Raw


class Log(Struct, frozen=True):
    events: tuple[Armed | Paused, ...]


@upcast(Weapon, to=2)
def reach_has_a_unit(weapon):
    weapon["reach_m"] = weapon.pop("reach")


@upcast(Weapon, to=3)
def reach_is_doubled(weapon):
    weapon["reach_m"] *= 2


@upcast(Armed, to=2, was="Equipped")
def equipped_is_armed(event):
    event["weapons"] = {"right": [event.pop("weapon")]}


@upcast(Happening, to=2, was="Blinked")
def blinking_is_gone(event):
    return []


LOG = Shape(Log)
READER = Reader(
    3,
    (),
    (reach_is_doubled, reach_has_a_unit, equipped_is_armed, blinking_is_gone),
    {(Paused, "pending"): LOG},
)
EQUIPPED = {"type": "Equipped", "weapon": {"reach": 2}}
ARMED = {"type": "Armed", "weapons": {"right": [{"reach_m": 4}]}, "hands": 1}


def upcast_json(document):
    text = json.dumps(document).encode()
    return json.loads(READER.upcast(text, LOG, text))


def test_upcasts_run_in_order_wherever_the_struct_stands_and_new_defaults_are_written_out():
    assert upcast_json({"events": [EQUIPPED, {"type": "Blinked"}]}) == {"events": [ARMED]}


def test_paused_steps_are_upcast_with_the_document_that_holds_them():
    paused = {"type": "Paused", "pending": {"events": [EQUIPPED]}}
    assert upcast_json({"events": [paused]})["events"][0]["pending"] == {"events": [ARMED]}


def test_only_the_upcasts_after_the_stored_version_run():
    (event,) = upcast_json({"rules": 2, "events": [ARMED]})["events"]
    assert event["weapons"] == {"right": [{"reach_m": 8}]}


def test_a_concealed_field_stays_null():
    assert upcast_json({"events": [ARMED | {"weapons": None}]})["events"][0]["weapons"] is None


def test_a_current_document_is_passed_on_undecoded():
    text = READER.prefix + b"not even JSON"
    assert READER.upcast(text, LOG, text) is text


@pytest.mark.parametrize(
    ("rules", "tag", "changes"),
    [
        (1, "Equipped", True),
        (2, "Equipped", False),
        (2, "Armed", True),
        (2, "Paused", True),
        (3, "Armed", False),
    ],
)
def test_upcasting_is_skipped_only_where_no_upcast_can_apply(rules, tag, changes):
    text = json.dumps({"rules": rules, "events": [{"type": tag}]}).encode()
    assert READER.may_change(text, Log, Shape(Armed | Paused)) is changes


def test_a_later_release_s_document_asks_for_an_upgrade():
    with pytest.raises(CannotOpen, match=r"rules 4.*Upgrade"):
        upcast_json({"rules": 4, "events": []})


def test_a_stamped_value_and_a_bare_one_of_the_first_release_both_open():
    shape = Shape(Weapon)
    assert READER.open(b'{"reach": 2}', shape) == READER.open(READER.stamp(Weapon(4)), shape) == Weapon(4)


@pytest.mark.parametrize(
    ("weapon", "why"),
    [
        ({"reach_m": 7}, r"No weapon reaches 7 m - at `\$.events\[0\].weapons\[...\]\[0\]`"),
        ({"reach_m": 11}, "<= 10"),
        ({"reach_m": 1, "colour": "red"}, "unknown field"),
    ],
)
def test_what_is_refused_as_input_still_opens_from_storage(weapon, why):
    text = json.dumps({"events": [ARMED | {"weapons": {"right": [weapon]}}]}).encode()
    with pytest.raises(msgspec.ValidationError, match=why):
        admitting(Log)(text)
    assert LOG.decode(text) == Log((Armed({"right": (Weapon(weapon["reach_m"]),)}),))


def test_a_value_of_the_wrong_type_does_not_open():
    with pytest.raises(msgspec.ValidationError, match="reach_m"):
        Shape(Weapon).decode(b'{"reach_m": "far"}')


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_no_stored_struct_has_checks_that_would_run_on_reading(ruleset):
    shapes = (ruleset.codec.commit_shape, ruleset.codec.pending_shape)
    kinds = {struct_class(each) for shape in shapes for each in structs_within(shape.info)}
    assert len(kinds) > 100
    assert [kind for kind in kinds if hasattr(kind, "__post_init__")] == [], "Name the method `validate`."
