import pytest

from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.base.refusal import NotAllowed
from tests.domain.given import GM, PLAYER
from tests.domain.sword_world.board import BOW, CLUB, SWORD, fell, next_round
from tests.domain.sword_world.board import fight as scripted
from tests.domain.tactics.turns import action, commands, suggestion, take_turn, wall

MELEE = {"weapons": [SWORD]}
NO_HARM = {"stat": "accuracy", "value": -100}
CASTER = {"weapons": [], "mp": 20, "magic_power": 6}


def fight(board, monsters_act=False, **setting):
    setting.setdefault("options", {"open_sheets": True})
    given = scripted(board, dice="server", **setting)
    if (given.play.phase == "hostile") != monsters_act:
        given.send("EndSideTurn")
    return given


def test_it_moves_and_attacks_in_two_commands():
    given = fight("A . . . a", monsters_act=True)
    assert commands(given, "a") == [
        {"type": "Move", "actor": "a", "to": [1, 0]},
        {"type": "DeclareAttack", "actor": "a", "target": "A", "weapon": "club", "end_turn": True},
    ]
    assert suggestion(given, "a", language=Language.JA)["why"] == "aはclubでAを攻撃します。"


def test_it_walks_round_a_wall_though_that_leads_away():
    given = fight("A a\n" + ". .\n" * 12, monsters_act=True, walls=wall(0, range(12)))
    for _ in range(6):
        if "DeclareAttack" in take_turn(given, "a"):
            break
        given.send("EndSideTurn")
    assert given["a"].position == (0, 1)


def test_it_finishes_off_the_wounded():
    given = fight("a A b", A=MELEE, b={"hp": 3, "max_hp": 16})
    assert action(given, "A")["target"] == "b"


def test_it_heals_the_badly_hurt_and_not_a_scratch():
    def chosen(hp):
        given = fight(
            "A B . . . . a", A=CASTER | {"spells": ["knit", "flint-dart"]}, B={"hp": hp, "max_hp": 20}
        )
        return action(given, "A")["spell"]

    assert (chosen(3), chosen(18)) == ("knit", "flint-dart")


def test_it_wakes_the_fallen():
    given = fight("A B . . . . a", A=CASTER | {"spells": ["morning-bell", "knit"]})
    fell(given, "B")
    assert (action(given, "A")["spell"], action(given, "A")["targets"]) == ("morning-bell", ["B"])


def test_an_area_is_placed_to_catch_foes_and_spare_friends():
    given = fight(". . . . . . .\nA . . B a b .\n. . . . . . .", A=CASTER | {"spells": ["hail-ring"]})
    cast = action(given, "A")
    assert cast["at"][0] == 5
    assert suggestion(given, "A")["targets"] == ["a", "b"]


def test_it_does_not_shoot_into_a_melee_of_its_friends():
    given = fight("A . . . . B a\n. . . . . C D\n" + ". . . . . . .\n" * 3 + "b . . . . . .", a={"hp": 4})
    given.send("DeclareAttack", actor="B", target="a", weapon="sword", end_turn=True, modifiers=[NO_HARM])
    assert action(given, "A")["target"] == "b"


def test_an_archer_backs_away_before_it_shoots():
    given = fight(". . . . A . a", A={"weapons": [BOW]})
    assert take_turn(given, "A") == ["Move", "DeclareAttack"]
    assert given["A"].position == (1, 0)


def test_each_part_takes_its_action():
    tail = {"parts": [{"id": "tail", "hp": 9}], "weapons": [CLUB, CLUB | {"id": "lash", "part": "tail"}]}
    given = fight("A a", monsters_act=True, a=tail, A={"hp": 99})
    assert take_turn(given, "a") == ["DeclareAttack", "DeclareAttack"]
    assert given.play.phase == "friendly"


def owning(template, parameters):
    content = {"abilities": [{"id": "new", "name": "New", "template": template, "with": parameters}]}
    return {"content": content, "A": MELEE | {"abilities": ["new"], "mp": 9}}


def test_a_technique_is_used_once_and_before_the_attack():
    given = fight(
        "A a", **owning("technique", {"stat": "damage", "value": 3, "rounds": 3, "cost_mp": 3}), a={"hp": 99}
    )
    assert take_turn(given, "A") == ["UseAbility", "DeclareAttack", "EndTurn"]
    next_round(given)
    if given.play.phase == "hostile":
        given.send("EndSideTurn")
    assert take_turn(given, "A") == ["DeclareAttack", "EndTurn"]


def test_a_sweep_is_declared_on_a_crowd_and_not_on_one():
    sweep = owning("sweep", {"targets": 3, "damage": -2})
    assert sorted(action(fight("a A b\n. c .", **sweep), "A")["targets"]) == ["a", "b", "c"]
    assert "feats" not in action(fight("a A", **sweep), "A")


@pytest.mark.parametrize(("value", "target"), [(4, "B"), (-4, "a")])
def test_a_table_s_own_spell_goes_on_whoever_its_effect_suits(value, target):
    spell = {
        "id": "hex",
        "range_m": 30,
        "effects": [{"type": "modifier", "stat": "accuracy", "value": value}],
    }
    given = fight("A B . . a", content={"spells": [spell]}, A=CASTER | {"spells": ["hex"]})
    assert action(given, "A")["targets"] == [target]


@pytest.mark.parametrize(
    ("temperament", "target"),
    [({}, "C"), ({"temperament": "nearest"}, "A"), ({"temperament": "weakest"}, "B")],
)
def test_a_temperament_picks_the_foe(temperament, target):
    deadly = {"hp": 8, "weapons": [SWORD | {"bonus": 30}]}
    given = fight("a A . .\n. . . B\n. . . C", monsters_act=True, a=temperament, B={"hp": 7}, C=deadly)
    assert action(given, "a")["target"] == target


def test_one_who_holds_its_position_does_not_move():
    given = fight("A . . a", monsters_act=True, a={"temperament": "hold_position"})
    assert take_turn(given, "a") == ["EndTurn"]


def test_a_protector_goes_to_its_ward_and_fights_who_threatens_it():
    guard = {"temperament": "protect", "protects": "b"}
    idle = fight("b . . . a . A", monsters_act=True, a=guard)
    take_turn(idle, "a")
    assert idle["a"].position == (1, 0)
    needed = fight("b B . . a A\n. . . . . .", monsters_act=True, a=guard, A={"hp": 1})
    assert action(needed, "a")["target"] == "B"


def test_a_protector_needs_someone_to_protect():
    given = fight("A a")
    sheet = {"id": "b", "side": "hostile", "position": [0, 0], "hp": 1, "move_m": 3, "temperament": "protect"}
    assert (
        given.refused("EditCombatant", combatant="a", sheet=sheet | {"id": "a"}, reason="x").code
        == "whom_to_protect"
    )


@pytest.mark.parametrize(("hp", "state"), [(16, "active"), (5, "fled")])
def test_a_coward_flees_only_when_hurt(hp, state):
    given = fight("A . . a", monsters_act=True, a={"temperament": "flee_when_hurt", "hp": hp, "max_hp": 16})
    take_turn(given, "a")
    assert given["a"].state == state


def test_a_coward_in_a_melee_prepares_to_withdraw_and_then_flees():
    coward = {"temperament": "flee_when_hurt", "hp": 30, "max_hp": 200}
    rows = [". . . . . . ."] * 3
    given = fight("\n".join([*rows, ". . A a . . .", *rows]), a=coward, A=MELEE)
    take_turn(given, "A")
    assert take_turn(given, "a") == ["PrepareWithdrawal"]
    while "a" not in given.play.actors:
        given.send("EndSideTurn")
    take_turn(given, "a")
    assert given["a"].state == "fled"


@pytest.mark.parametrize(
    "secret",
    [{"hp": 1, "max_hp": 16}, {"defense": 30}, {"evasion": 30}, {"weapons": [CLUB | {"damage": "9D6"}]}],
    ids=str,
)
def test_a_suggestion_does_not_depend_on_a_concealed_sheet(secret):
    def told(**sheets):
        given = fight("a . A . b", options={}, A={"mp": 9, "spells": ["moth-hum", "hail-ring"]}, **sheets)
        return [suggestion(given, "A", by)["commands"] for by in (PLAYER, GM)]

    assert told() == told(a=secret) == told(b=secret)


def test_a_suggestion_does_not_depend_on_the_hidden():
    alone = suggestion(fight("A . . . a\n. . . . .", A=MELEE), "A", PLAYER)
    watched = suggestion(fight("A . . b a\n. . . . .", A=MELEE, b={"hidden": True, "hp": 1}), "A", PLAYER)
    assert watched | {"version": 0} == alone | {"version": 0}


def test_a_player_gets_no_suggestion_for_a_monster():
    with pytest.raises(NotAllowed):
        suggestion(fight("A a", monsters_act=True), "a", PLAYER)


def test_it_strikes_at_armour_that_it_can_hardly_pierce_rather_than_stand_idle():
    given = fight("A . a", monsters_act=True, A={"defense": 99})
    assert take_turn(given, "a") == ["Move", "DeclareAttack"]


@pytest.mark.parametrize(
    ("board", "sent"), [("A . . . a B", ["EndTurn"]), ("A . . a", ["Move", "DeclareAttack"])]
)
def test_a_caster_out_of_mp_closes_in_only_when_nobody_else_can(board, sent):
    twig = CLUB | {"damage": "1D2"}
    spent = CASTER | {"mp": 0, "max_mp": 20, "spells": ["flint-dart"], "weapons": [twig]}
    assert take_turn(fight(board, A=spent, B=MELEE), "A") == sent


@pytest.mark.parametrize(
    ("state", "actor", "opens"), [("closed", "a", True), ("locked", "a", False), ("closed", "A", False)]
)
def test_a_door_is_opened_unless_it_is_locked_or_a_player_would_have_it_done(state, actor, opens):
    door = {"id": "gate", "between": [[0, 0], [1, 0]], "state": state}
    given = fight("A a", monsters_act=actor == "a", doors=[door], A=MELEE)
    assert take_turn(given, actor) == (["SetDoor", "DeclareAttack"] if opens else ["EndTurn"])


def test_it_goes_round_a_locked_door():
    door = {"id": "gate", "between": [[0, 0], [1, 0]], "state": "locked"}
    given = fight("A a\n. .\n. .", monsters_act=True, doors=[door], walls=wall(0, [1]))
    assert take_turn(given, "a") == ["Move", "DeclareAttack"]


def test_a_sleep_that_a_blow_ends_counts_for_less_than_one_that_holds():
    def spell(name, rounds):
        effect = {"type": "add_condition", "condition": name, "rounds": rounds}
        return {"id": name, "range_m": 30, "resist": "willpower", "effects": [effect]}

    content = {
        "spells": [spell("drowsing", 3), spell("numb", 2)],
        "conditions": [{"id": "numb", "cannot_act": True}],
    }
    given = fight("A . . . . . a", content=content, A=CASTER | {"spells": ["drowsing", "numb"]})
    assert action(given, "A")["spell"] == "numb"
