"""Mechanics that no template has, each written as data alone."""

from ransen.domain.elona.ruleset import ELONA
from tests.domain.elona.abilities.table import (
    LOW,
    act,
    attack,
    foe,
    hero,
    hp,
    offers,
    refusal,
    roll_for_the_gm,
    table,
    use,
)
from tests.domain.elona.party import ally, conditions, one, rule, seen, terms
from tests.domain.given import PLAYER, Given


def hero_with(*others, first=None, sheet=None, **ability):
    return table(
        hero(abilities=["it"], **(sheet or {})),
        *(others or [foe()]),
        abilities=[{"id": "it", **ability}],
        first=first,
    )


def test_a_draining_touch_heals_by_half_of_what_it_deals():
    drain = {"on": "dealt_damage", "effects": [{"type": "heal", "formula": "{amount} / 2"}]}
    given = hero_with(sheet={"hp": 10, "max_hp": 24}, triggers=[drain])
    attack(given, "aria", "g1", LOW)
    assert hp(given, "aria", "g1") == [13, 34]


def test_thorns_hurt_whoever_strikes_in_melee():
    thorns = {"on": "damaged", "target": "other", "when": {"tags": ["melee"]}}
    given = hero_with(
        first="g1", triggers=[{**thorns, "effects": [{"type": "damage", "formula": 2, "pure": True}]}]
    )
    attack(given, "g1", "aria", LOW)
    assert hp(given, "aria", "g1") == [18, 38]


def test_a_slime_splits_when_it_is_cut():
    split = {"on": "damaged", "limit": {"uses": 1}, "effects": [{"type": "summon", "creature": "blob"}]}
    blob = {"id": "blob", "sheet": {"hp": 4, "speed": 0}}
    given = table(
        hero(), foe(abilities=["split"]), abilities=[{"id": "split", "triggers": [split]}], creatures=[blob]
    )
    attack(given, "aria", "g1", LOW)
    roll_for_the_gm(given, 1, 1)
    assert (given["blob-1"].side, given.play.counts["blob-1"]) == ("hostile", 2)


def test_a_bomb_dies_of_its_own_blast():
    blast = [
        {"type": "damage", "formula": "{hp}"},
        {"type": "resource", "resource": "hp", "by": "-{hp} - 1", "to": "self"},
    ]
    given = hero_with(ally(position=[9, 9]), foe(), radius_m=1, affects="others", effects=blast)
    use(given, "aria", "it")
    assert (given["aria"].state, given["g1"].hp) == ("dead", 16)


def test_a_wounded_beast_speeds_up_and_its_count_follows():
    frenzy = {"stat": "speed", "value": 7, "when": {"test": "{hp} < 20"}}
    given = hero_with(first="g1", modifiers=[frenzy])
    attack(given, "g1", "aria", LOW)
    assert (seen(given, "aria")["speed"], given.play.counts["aria"]) == (7, 9)


def test_a_dragon_slayer_s_bonus_is_for_dragons_alone():
    slayer = {"stat": "damage", "value": "{level}", "when": {"other": ["dragon"]}}
    given = hero_with(foe(tags=["dragon"]), foe("g2", position=[3, 4]), modifiers=[slayer])
    attack(given, "aria", "g1", LOW)
    attack(given, "aria", "g2", LOW, keep_turn=True)
    assert hp(given, "g1", "g2") == [27, 34]


def test_a_mana_shield_pays_for_damage_with_mp():
    soak = [{"type": "change_amount", "by": -4}]
    shield = {"on": "before_damage", "cost_mp": 4, "effects": soak}
    given = hero_with(first="g1", triggers=[shield])
    changed = one(attack(given, "g1", "aria", LOW), "DamageChanged")
    assert (given["aria"].hp, given["aria"].mp, terms(changed["adjustments"])) == (22, 6, [("it", -4)])


def test_a_contract_with_death_is_spent_on_one_killing_blow():
    lasting = {"triggers": [{"on": "would_fall", "effects": [{"type": "cancel"}]}]}
    given = hero_with(sheet={"hp": 1}, effects=[{"type": "attach", "uses": 1}], lasting=lasting)
    rule(given, "SetCount", combatant="g1", count=50)
    use(given, "aria", "it")
    attack(given, "g1", "aria", LOW)
    assert given["aria"].state == "active"
    attack(given, "g1", "aria", LOW)
    assert given["aria"].state == "dead"


def test_a_shadow_step_pulls_a_foe_in_and_strikes():
    effects = [{"type": "move", "how": "pull", "distance_m": 9}, {"type": "attack", "ranged": True}]
    given = hero_with(foe(position=[7, 3]), range_m=6, effects=effects)
    use(given, "aria", "it", LOW, targets=["g1"])
    assert (given["g1"].position, given["g1"].hp) == ((3, 3), 34)


def test_a_holy_veil_turns_curses_away_while_it_lasts():
    veil = {"triggers": [{"on": "targeted", "when": {"tags": ["curse"]}, "effects": [{"type": "cancel"}]}]}
    given = hero_with(foe(spells=["evil_eye"], mp=9), effects=[{"type": "attach", "rounds": 2}], lasting=veil)
    rule(given, "SetCount", combatant="g1", count=50)
    use(given, "aria", "it")
    assert (
        one(act(given, "CastSpell", "g1", spell="evil_eye", targets=["aria"]), "Cancelled")["ability"] == "it"
    )
    assert conditions(given, "aria") == {}


def test_a_critical_hit_stops_time_for_one_more_action_of_any_kind():
    stop = {"on": "hit", "when": {"tags": ["critical"]}, "limit": {"uses": 1}, "effects": [{"type": "grant"}]}
    given = hero_with(sheet={"pack": [{"item": "healing_draught"}]}, triggers=[stop])
    attack(given, "aria", "g1", 11)
    assert one(act(given, "DrinkPotion", "aria", 1, 1, item="healing_draught"), "TurnEnded")


def test_a_prayer_spends_piety_that_each_wound_dealt_builds():
    piety = {
        "on": "dealt_damage",
        "effects": [{"type": "resource", "resource": "counter:piety", "by": "{amount}"}],
    }
    pray = {
        "id": "pray",
        "cost": [{"resource": "counter:piety", "amount": 5}],
        "effects": [{"type": "heal", "formula": 9}],
    }
    abilities = [{"id": "faith", "counters": [{"id": "piety"}], "triggers": [piety]}, pray]
    given = table(hero(hp=1, max_hp=24, abilities=["faith", "pray"]), foe(), abilities=abilities)
    assert refusal(given, "UseAbility", ability="pray") == "not_enough"
    attack(given, "aria", "g1", LOW)
    use(given, "aria", "pray", keep_turn=True)
    assert (given["aria"].hp, given["aria"].counters) == (10, {"piety": 1})


def test_luck_is_offered_only_where_it_would_save_the_recovery_check():
    luck = {"on": "after_roll", "while_unable": True, "effects": [{"type": "change_amount", "by": 10}]}
    sheet = {"orders": {"it": "ask_if_decisive"}, "abilities": ["it"], "conditions": ["blind", "fear"]}
    given = Given(
        ELONA,
        [hero(**sheet), foe()],
        content={"abilities": [{"id": "it", "use": "reaction", "triggers": [luck]}]},
    )
    act(given, "Recover", "aria", 56, 54)
    given.answer("UseAbility", PLAYER)
    assert conditions(given, "aria") == {"blind": 10}


def test_a_blessing_before_the_fight_and_a_roar_at_its_start():
    bless = {
        "id": "bless",
        "use": "opening",
        "effects": [{"type": "modifier", "stat": "initiative", "value": 5}],
    }
    fear = [{"type": "add_condition", "condition": "fear"}]
    roar = {
        "id": "roar",
        "triggers": [{"on": "fight_start", "radius_m": 3, "affects": "opponents", "effects": fear}],
    }
    given = Given(ELONA, [hero(abilities=["bless", "roar"]), foe()], content={"abilities": [bless, roar]})
    assert [each["command"]["ability"] for each in offers(given, "UseAbility")] == ["bless"]
    use(given, "aria", "bless")
    given.send("StartFight", faces=[1, 1, 1, 1])
    assert (given.play.counts["aria"], conditions(given, "g1")) == (7, {"fear": 0})
    assert refusal(given, "UseAbility", ability="bless") == "already_running"
