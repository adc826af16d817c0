"""The work of one request is bounded. These count work and events, and never read the clock."""

import gc
import weakref

import pytest

from ransen.domain.kernel.abilities.scene import Scene
from ransen.domain.kernel.abilities.skipping import MAX_SKIPS, AbilitySkipped
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.dice import sources
from ransen.domain.kernel.engine.draft import CHECKS_PER_UNIT, DICE_PER_UNIT, MAX_WORK
from ransen.domain.kernel.views import legal
from tests.support import costly
from tests.support.costly import ELONA, SWORD_WORLD

LONG_REMINDER = {"type": "remind", "text": "あ" * 2000}

both_rulesets = pytest.mark.parametrize("ruleset", [ELONA, SWORD_WORLD], ids=lambda each: each.id)


@pytest.fixture
def dice_rolled(monkeypatch):
    """The number of dice in each roll, those of trials and of refused commands too."""
    counts, fresh = [], sources.SeededDice.fresh

    def counted(self, purpose, combatant, count, sides, secret):
        counts.append(count)
        return fresh(self, purpose, combatant, count, sides, secret)

    monkeypatch.setattr(sources.SeededDice, "fresh", counted)
    return counts


@pytest.fixture
def conditions_tested(monkeypatch):
    tested, holds = [], Scene.holds

    def counted(self, when):
        tested.append(when)
        return holds(self, when)

    monkeypatch.setattr(Scene, "holds", counted)
    return tested


def refusal_of(request):
    with pytest.raises(Refusal) as raised:
        request()
    return raised.value.code


@pytest.mark.parametrize(
    "set_up", [costly.weapons_by_feats, costly.weapons_by_parts, costly.spells_by_targets]
)
def test_too_many_actions_are_refused_before_any_is_checked(set_up, monkeypatch):
    request = set_up()
    monkeypatch.setattr(legal, "check", lambda *_: pytest.fail("an action was checked"))
    assert refusal_of(request) == "too_many_actions"


def test_a_well_armed_veteran_in_a_large_battle_gets_its_actions():
    offers = costly.weapons_by_feats(weapons=5, feats=8, combatants=64)().actions
    assert sum(len(each.targets) for each in offers) == 5 * 9 * 63


@both_rulesets
def test_dice_count_as_work(ruleset, dice_rolled):
    assert refusal_of(costly.improvising(ruleset)) == "too_many_steps"
    assert sum(dice_rolled) < MAX_WORK * DICE_PER_UNIT + 2000


@both_rulesets
def test_an_area_may_strike_the_largest_fight(ruleset):
    assert len(costly.improvising(ruleset, effects=2, dice=3)().rolls) >= 2 * 499


def test_a_preview_that_is_too_much_work_has_targets_but_no_odds(dice_rolled):
    targets = costly.area_preview()().targets
    assert len(targets) >= 63 * 31 and all(each.odds is None for each in targets)
    assert sum(dice_rolled) < 2 * MAX_WORK


def test_the_trials_of_a_modifier_share_one_limit(dice_rolled):
    request = costly.improvising(effects=1, dice=100, modifiers=[{"stat": "evasion", "value": 1}])
    assert refusal_of(request) == "modifier_unused"
    assert sum(dice_rolled) < 2 * MAX_WORK * DICE_PER_UNIT


def test_too_many_knowledge_checks_are_refused_before_a_die(dice_rolled):
    assert refusal_of(costly.knowledge_checks(pcs=250, kinds=250)) == "too_many_steps"
    assert not dice_rolled
    assert len(costly.knowledge_checks(pcs=12, kinds=50)().rolls) >= 12 * 50


def test_rewinds_do_not_store_the_map_again():
    request = costly.rewound_walls(rewinds=3)
    assert len(request().play.map.walls) == 25_000
    assert all(len(each) < 10_000 for each in request.args[2][2:])


def test_content_is_shared_between_fights_and_freed_with_the_last():
    content = {"spells": [{"id": "mine", "effects": [{"type": "damage", "formula": "1D6"}]}]}
    sheets = costly.crowd(ELONA, 2, {"spells": ["mine"]})
    first, second = (costly.created(ELONA, sheets, content).fight for _ in range(2))
    assert first.play.content is second.play.content
    held = weakref.ref(first.play.content)
    del first, second
    gc.collect()
    assert held() is None


def skipped_in(driver, since):
    events = (
        each for sealed in driver.commits[since:] for each in driver.ruleset.codec.outcome(sealed.full).events
    )
    return {each.why for each in events if isinstance(each, AbilitySkipped)}


@both_rulesets
def test_a_round_ends_however_many_effects_tick(ruleset):
    driver = costly.ticking(ruleset, combatants=100, conditions=6)()
    assert driver.fight.play.round == 2
    assert skipped_in(driver, 8) == {"too_many_triggers"}


@both_rulesets
def test_every_poison_of_a_large_battle_ticks(ruleset):
    driver = costly.ticking(ruleset, combatants=200, conditions=3, effects=1, dice=2)()
    still_ill = [each for each in driver.fight.play.combatants.values() if each.conditions]
    assert len(still_ill) > 190 and all(each.hp < each.max_hp for each in still_ill)
    assert not skipped_in(driver, 5)


def test_a_prompt_before_too_many_ticks_can_be_answered():
    driver = costly.ticking(combatants=150, conditions=30, effects=3, dice=1, asks=True)()
    assert driver.fight.play.round == 2
    assert any(b'"Decline"' in each.full for each in driver.commits)
    assert skipped_in(driver, 32) == {"too_many_triggers"}


@both_rulesets
@pytest.mark.parametrize("asks", [False, True])
def test_a_round_ends_however_long_the_texts_that_it_would_store(ruleset, asks):
    driver = costly.ticking(ruleset, combatants=30, conditions=10, effect=LONG_REMINDER, asks=asks)()
    assert driver.fight.play.round == 2
    assert skipped_in(driver, 12) == {"too_many_triggers"}


@both_rulesets
@pytest.mark.parametrize("on", ["turn_end", "round_end"])
def test_turns_and_rounds_end_however_many_watch_them(ruleset, on):
    driver = costly.watched_round(ruleset, on, 30, triggers=10, when=None, effects=[LONG_REMINDER] * 20)()
    assert driver.fight.play.round == 2
    assert skipped_in(driver, 2) == {"too_many_triggers"}


@both_rulesets
def test_no_prompt_opens_before_more_steps_than_it_could_store(ruleset):
    area = {"shape": "self", "radius_m": 99, "effects": [costly.HEAL] + [LONG_REMINDER] * 19}
    content = [
        {"id": "chant", "triggers": [{"on": "round_end", **area}]},
        {"id": "thanks", "triggers": [{"on": "before_heal", "optional": True, "effects": [costly.HEAL]}]},
    ]
    sheets = costly.crowd(ruleset, 250, {"abilities": ["chant"]}, abilities=["thanks"], reactions="ask")
    driver = costly.next_round(costly.started(ruleset, sheets, {"abilities": content}))
    assert not any(b'"PromptOpened"' in each.full for each in driver.commits)
    assert skipped_in(driver, 2) == {"too_many_triggers"}


def test_triggers_that_do_not_fire_count_as_work(conditions_tested):
    events = costly.watched_blast(combatants=500, triggers=5)().events
    assert len(conditions_tested) < MAX_WORK * CHECKS_PER_UNIT / 4
    assert sum(isinstance(each, AbilitySkipped) for each in events) == MAX_SKIPS


def test_every_aura_of_a_large_battle_is_heard():
    events = costly.watched_blast(combatants=64, triggers=5)().events
    assert not any(isinstance(each, AbilitySkipped) for each in events)


def test_modifiers_that_do_not_apply_count_as_work(conditions_tested):
    assert refusal_of(costly.guarded_blast()) == "too_many_steps"
    assert len(conditions_tested) < MAX_WORK * CHECKS_PER_UNIT


@both_rulesets
@pytest.mark.parametrize("formula", ["1000000", "1000*1001", "1D6 + {max_hp}"])
def test_an_effect_may_come_to_the_largest_number(ruleset, formula):
    driver = costly.started(ruleset, costly.crowd(ruleset, 2))
    costly.send(driver, type="SetHp", combatant="c1", hp=1, reason="Test")
    mend = {"id": "mend", "shape": "point", "range_m": 9, "effects": [{"type": "heal", "formula": formula}]}
    costly.send(driver, type="Improvise", actor="c0", targets=["c1"], action=mend, reason="Test")
    assert driver.fight.play.combatants["c1"].hp == 10**6
