"""An imported reminder interrupts only when there is something to settle."""

import pytest

from ransen.domain.kernel.engine.context import Context
from ransen.domain.kernel.views.legal import legal_actions
from ransen.services.simulation.studies.reminders import reminders_in
from tests.domain.given import NOON, PLAYER, only
from tests.domain.sword_world.abilities.table import FOUR, act, attack, pass_phase, table, use
from tests.domain.sword_world.board import HIT
from tests.services.imports.party import KNIGHT
from tests.services.imports.samples import read, sheets
from tests.services.imports.test_abilities import skill, table_with
from tests.services.imports.ytsheets import ytsheet


@pytest.fixture
def given():
    fields = {"combatFeatsAuto": "トレジャーハント", "lvAlc": "1", "craftAlchemy1": "バークメイル"}
    [sheet] = sheets(read(ytsheet(KNIGHT, **fields), contents=table_with()))
    return table("A a", A={name: sheet[name] for name in ("abilities", "carried_abilities")}, a={"hp": 1})


def reminded(events):
    return [(each["ability"], each["text"]) for each in only(events, "Reminded")]


def coming(given):
    actions = legal_actions(given.ruleset, given.history[-1], "A", Context(PLAYER, NOON))
    return [each.ability for each in actions.reminders]


def test_a_bare_name_is_shown_only_when_its_owner_uses_it(given):
    assert not any(b'"Reminded"' in commit.full for commit in given.commits) and coming(given) == []
    events = use(given, "A", "バークメイル")
    assert reminded(events) == [("バークメイル", "賦術。効果は卓で処理してください。")]
    assert reminded(pass_phase(given) + pass_phase(given)) == [] and coming(given) == []


def test_a_loot_feat_is_shown_before_the_loot_roll(given):
    assert reminded(attack(given, "A", "a", *HIT, *FOUR)) == []
    assert coming(given) == ["トレジャーハント"]
    events = act(given, "Loot", "A", 3, 4)
    assert [each["type"] for each in events] == ["Reminded", "LootRolled"]


def test_a_simulation_lists_what_it_leaves_out_but_not_a_feat_in_the_totals(given):
    unplayed = {each.name for each in reminders_in(given.history[-1].play)}
    assert {"バークメイル", "トレジャーハント"} <= unplayed and not any("頑強" in name for name in unplayed)


@pytest.mark.parametrize(
    ("text", "template", "on"),
    [
        ("○謎の力", "by_hand", None),
        ("🗨謎の構え\n不思議なことが起きます。", "by_hand", None),
        ("○謎の力\n不思議なことが起きます。", "remind", "turn_start"),
        ("○謎の力\n戦利品が増えます。", "remind", "before_roll"),
    ],
)
def test_a_monsters_unread_skill_is_shown_at_its_own_moment(text, template, on):
    _, entry = skill(text)
    assert (entry["template"], entry["with"].get("on")) == (template, on)
