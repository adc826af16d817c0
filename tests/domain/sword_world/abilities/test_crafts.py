"""Techniques, cards, songs, guns, arrows and thrown weapons, with the resources that players keep."""

import pytest

from ransen.domain.kernel.mechanics.carrying_over import carried_over
from ransen.domain.sword_world.ruleset import SWORD_WORLD
from tests.domain.given import OTHER_PLAYER, PLAYER
from tests.domain.sword_world.abilities.table import (
    FOUR,
    act,
    attack,
    cast,
    dealt,
    made,
    offer,
    refusal,
    seen,
    table,
    use,
)
from tests.domain.sword_world.board import BOW, HIT, MISS, added, event, next_round, set_up

EYES = made("technique", "eyes", stat="accuracy", value=1, rounds=3, cost_mp=3)


@pytest.mark.parametrize("pace", ["limited", "normal", "full"])
def test_a_technique_is_a_minor_action_at_any_pace(pace):
    given = table("A . . a", EYES, A={"abilities": ["eyes"], "mp": 7})
    use(given, "A", "eyes")
    act(given, "Move", "A", to=[2, 0], pace=pace)
    use(given, "A", "eyes")
    assert (given["A"].mp, len(given["A"].modifiers)) == (1, 1)
    assert refusal(given, "UseAbility", "A", ability="eyes") == "not_enough_mp"
    if pace != "full":
        assert added(event(attack(given, "A", "a", *MISS), "AccuracyChecked")) == {"base": 4, "eyes": 1}


@pytest.mark.parametrize(("rank", "faces", "value", "until_round"), [(1, [5, 6], -1, 4), (2, MISS, -3, 2)])
def test_a_card_is_spent_by_rank_and_can_be_resisted(rank, faces, value, until_round):
    mist = made(
        "card", card="green", stat="evasion", value="pick({rank}, -1, -3)", rounds=3, range_m=9, check=2
    )
    given = table(
        "A . a", mist, A={"abilities": ["card"], "pack": [{"item": "green-1"}, {"item": "green-2"}]}
    )
    assert offer(given, "A", "UseAbility")["ranks"] == 4
    assert refusal(given, "UseAbility", "A", ability="card", targets=["a"], rank=3) == "not_enough"
    assert refusal(given, "UseAbility", "A", ability="card", targets=["a"], rank=5) == "no_such_rank"
    events = use(given, "A", "card", *faces, targets=["a"], rank=rank)
    assert event(events, "CastingChecked")["total"] == sum(faces) + 2
    assert [(each.value, each.until_round) for each in given["a"].modifiers] == [(value, until_round)]
    assert [each.item for each in given["A"].pack] == [f"green-{3 - rank}"]


def test_a_song_lasts_builds_notes_and_a_finale_spends_them():
    song = made("song", stat="accuracy", value=1, radius_m=6, rounds=2, counter="notes", gain=2)
    finale = made("finale", counter="notes", amount=3, power=10, range_m=30, check=4)
    given = table("A B . C a", song, finale, A={"abilities": ["song", "finale"]})
    use(given, "A", "song", end_turn=True)
    assert [bool(given[each].modifiers) for each in "ABCa"] == [True, True, False, False]
    next_round(given)
    assert refusal(given, "UseAbility", "A", ability="finale", targets=["a"]) == "not_enough"
    next_round(given)
    assert seen(given, "A")["counters"][0]["value"] == 4
    assert dealt(use(given, "A", "finale", 5, 6, *FOUR, targets=["a"], end_turn=True)) == [("a", 8)]
    assert (given["A"].counters, given["A"].effects, given["B"].modifiers) == ({"notes": 1}, (), ())


GUN = {"id": "pistol", "kind": "ranged", "range_m": 9, "accuracy": 4, "damage": "0", "tags": ["gun"]}


def test_a_gun_fires_bullet_spells_until_it_is_empty_and_is_reloaded_from_the_pack():
    own = {
        "weapons": [{**GUN, "ammunition": "counter:loaded"}],
        "abilities": ["reload", "fast_action"],
        "spells": ["bullet"],
        "counters": {"loaded": 1},
        "pack": [{"item": "ball", "count": 5}],
        "mp": 9,
        "magic_power": 3,
    }
    reload = made("reload", counter="loaded", capacity=3, item="ball")
    given = table("A . a . b", reload, spells=[made("bullet", power=10, cost_mp=1)], A=own, a={"defense": 9})
    assert offer(given, "A", "CastSpell")["targets"] == ["a"]
    assert given.preview("CastSpell", actor="A", spell="bullet", targets=["a"])["targets"][0]["odds"][
        "hit"
    ] == pytest.approx(21 / 36)
    assert dealt(cast(given, "A", "bullet", ["a"], *HIT, *FOUR)) == [("a", 7)]
    assert refusal(given, "CastSpell", "A", spell="bullet", targets=["a"]) == "not_enough"
    use(given, "A", "reload")
    assert (given["A"].counters, given["A"].pack[0].count, given["A"].mp) == ({"loaded": 3}, 2, 8)
    assert carried_over(SWORD_WORLD, given.fight, "A", (0, 0)).counters == {"loaded": 3}
    next_round(given)
    assert refusal(given, "UseAbility", "A", ability="reload") == "condition_unmet"


def test_each_shot_spends_an_arrow_and_a_player_keeps_their_own_count():
    given = table("A . a", A={"weapons": [{**BOW, "ammunition": "arrow"}], "pack": [{"item": "arrow"}]})
    attack(given, "A", "a", *MISS)
    next_round(given)
    assert refusal(given, "DeclareAttack", "A", target="a") == "not_enough" and not offer(
        given, "A", "DeclareAttack"
    )
    found = {"resource": "item:arrow", "amount": 2, "note": "pulled from the door"}
    assert given.refused("AdjustResource", OTHER_PLAYER, actor="A", **found).code == "forbidden"
    assert refusal(given, "AdjustResource", "A", resource="item:sword", amount=1) == "unknown_resource"
    assert refusal(given, "AdjustResource", "A", resource="item:arrow", amount=-1) == "out_of_bounds"
    given.send("AdjustResource", PLAYER, actor="A", **found)
    assert given.public["by"]["seat"] == PLAYER.seat and given["A"].pack[0].count == 2


def test_a_melee_weapon_is_thrown_and_is_gone_until_it_is_picked_up():
    throw = made("throw_weapon", weapon="sword", range_m=9)
    given = table("b A . a", throw, A={"abilities": ["throw_weapon", "pick_up"]})
    assert dealt(use(given, "A", "throw_weapon", *HIT, *FOUR, targets=["a"])) == [("a", 6)]
    next_round(given)
    assert refusal(given, "DeclareAttack", "A", target="b") == "barred"
    assert refusal(given, "UseAbility", "A", ability="throw_weapon", targets=["a"]) == "barred"
    use(given, "A", "pick_up")
    next_round(given)
    attack(given, "A", "b", *MISS)


def test_an_opening_ability_is_used_before_the_fight_and_only_then():
    ready = {
        "id": "ready",
        "use": "opening",
        "effects": [{"type": "modifier", "stat": "initiative", "value": 9}],
    }
    given = set_up("A a", content={"abilities": [ready, EYES]}, A={"abilities": ["ready", "eyes"], "mp": 3})
    assert [each["command"]["ability"] for each in given.actions("A", PLAYER)] == ["ready"]
    use(given, "A", "ready")
    assert event(given.send("StartFight", faces=MISS), "InitiativeRolled")["total"] == 12
    assert refusal(given, "UseAbility", "A", ability="ready") == "already_running"
