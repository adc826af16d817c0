"""What typed lines mean."""

import pytest

from ransen.domain.chat.offered import completions
from ransen.domain.chat.telling import reader, situation
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.base.refusal import Refusal
from ransen.testing import GM, OTHER_PLAYER, SPECTATOR, only, plain
from tests.domain.chat.typing_in import read, say, speaker
from tests.domain.sword_world.board import fight

BOLT = {
    "name": "Fire Bolt",
    "name_ja": "ファイアボルト",
    "range_m": 30,
    "effects": [{"type": "damage", "formula": 3}],
}
CONTENT = {
    "spells": [
        BOLT | {"id": "bolt"},
        BOLT | {"id": "ball", "name": "Fireball", "name_ja": "火球", "radius_m": 3},
    ],
    "abilities": [
        {"id": "wide", "name": "Wide Swing", "template": "sweep", "with": {"targets": 3, "damage": -3}}
    ],
}
WEAPONS = [
    {"id": "sword", "accuracy": 5, "power_row": [1] * 10},
    {"id": "bow", "kind": "ranged", "range_m": 30, "damage": "1D6"},
]
ATTACK = {"type": "DeclareAttack", "actor": "G"}


@pytest.fixture
def given():
    return fight(
        """
        a b . . .
        G d . . z
        . . . . .
        M . . . h
        """,
        content=CONTENT,
        G={
            "name": "ガント",
            "spells": ["bolt", "ball"],
            "abilities": ["wide"],
            "reactions": "ask",
            "weapons": WEAPONS,
        },
        M={"name": "Mira", "seat": OTHER_PLAYER.seat},
        a={"name": "ゴブリンA"},
        b={"name": "ゴブリンB"},
        d={"name": "Dire Wolf", "parts": [{"id": "p2", "name": "Tail", "hp": 9}]},
        z={"name": "Zombie"},
        h={"name": "Lurker", "hidden": True},
    )


def refusal(given, text, *by):
    with pytest.raises(Refusal) as raised:
        say(given, text, *by)
    return raised.value


@pytest.mark.parametrize(
    "line",
    [
        "攻撃 ゴブリンA",
        "攻撃　ｺﾞﾌﾞﾘﾝａ",
        "ゴブリンAを攻撃",
        "ゴブリンＡ に 攻撃する",
        "ガントがゴブリンAを攻撃する。",
        "ゴブリンAをガントが攻撃",
        "ガント 攻撃 ゴブA",
        "ゴブリンA 攻撃",
        "ＡＴＴＡＣＫ　ａ",
        "ガン att ゴブリン A",
        'DeclareAttack actor=G target="a"',
        "がんと　こうげき　ごぶりんA",
        "ガント：「ゴブリンA」を攻撃します！",
        "ガントでゴブリンAを殴る",
        "ガントの攻撃→ゴブリンA",
        "ガントがゴブリン Aを攻撃",
        "ガントは（０，０）を攻撃",
        "ガント: attacks ゴブリンA!",
        "/atk 0,0",
    ],
)
def test_one_attack_is_typed_in_many_ways(given, line):
    assert read(given, line) == ATTACK | {"target": "a"}


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("attack the wolf with sword and end", ATTACK | {"target": "d", "weapon": "sword", "end_turn": True}),
        ("attack dire p2", ATTACK | {"target": "d", "part": "p2"}),
        (
            "wide swing attack wolf p2, ゴブリンA",
            ATTACK | {"targets": [{"id": "d", "part": "p2"}, "a"], "feats": ["wide"]},
        ),
        (
            "attack wolf accuracy+2 // from behind",
            ATTACK | {"target": "d", "claims": [{"stat": "accuracy", "value": 2, "reason": "from behind"}]},
        ),
        ("attack wolf dice 3 4", ATTACK | {"target": "d", "faces": [3, 4]}),
        ("fire bolt zom", {"type": "CastSpell", "actor": "G", "spell": "bolt", "targets": ["z"]}),
        ("Zombieにファイアボルト", {"type": "CastSpell", "actor": "G", "spell": "bolt", "targets": ["z"]}),
        ("cast fireball at (4, 1)", {"type": "CastSpell", "actor": "G", "spell": "ball", "at": [4, 1]}),
        ("move 0 2", {"type": "Move", "actor": "G", "to": [0, 2]}),
        ("０，２に全力移動", {"type": "Move", "actor": "G", "to": [0, 2], "pace": "full"}),
        ("move 0,2 1,2", {"type": "Move", "actor": "G", "path": [[0, 2], [1, 2]]}),
        ("ガントがDire Wolfを攻撃して終了", ATTACK | {"target": "d", "end_turn": True}),
        ("hit the Dire Wolf's p2.", ATTACK | {"target": "d", "part": "p2"}),
        ("wide swing wolf", ATTACK | {"target": "d", "feats": ["wide"]}),
        ("shoot zombie", ATTACK | {"target": "z", "weapon": "bow"}),
        ("Zombieをbowで撃つ", ATTACK | {"target": "z", "weapon": "bow"}),
        ("use fire bolt on me", {"type": "CastSpell", "actor": "G", "spell": "bolt", "targets": ["G"]}),
        ("【火球】を4,1に唱える", {"type": "CastSpell", "actor": "G", "spell": "ball", "at": [4, 1]}),
        ("ガントは0,2まで移動する", {"type": "Move", "actor": "G", "to": [0, 2]}),
        ("ガント パス", {"type": "EndTurn", "actor": "G"}),
        ("ターンエンド", {"type": "EndTurn", "actor": "G"}),
        ("/r 2d6", {"type": "RollDice", "formula": "2d6"}),
        ("終了", {"type": "EndTurn", "actor": "G"}),
        ("dispute 2 // Too far", {"type": "RaiseDispute", "version": 2, "comment": "Too far"}),
        ("ガント 2d6+3 命中", {"type": "RollDice", "formula": "2d6+3 命中", "label": "ガント"}),
    ],
)
def test_a_line_fills_the_fields_of_its_command(given, line, command):
    assert read(given, line) == command


def test_an_ambiguous_name_gets_a_question_whose_answers_are_lines(given):
    question = read(given, "攻撃 ゴブ", language=Language.JA)
    assert question.text == "どれですか？ ガント 攻撃 ゴブリンA / ガント 攻撃 ゴブリンB"
    assert [read(given, each.text)["target"] for each in question.choices] == ["a", "b"]


def test_the_rules_settle_which_foe_but_never_which_spell(given):
    given.send("SetPosition", combatant="b", position=[4, 0], reason="test")
    assert read(given, "攻撃 ゴブ") == ATTACK | {"target": "a"}
    assert read(given, "cast fire 4,1").text.startswith("Do you mean this?")


def test_a_word_that_fits_nowhere_is_refused_and_not_dropped(given):
    assert "`attack`" in refusal(given, "atack wolf").detail
    assert refusal(given, "end wolf").params["word"] == "wolf"
    assert refusal(given, "attack wolf 3").params["word"] == "3"
    assert refusal(given, "attack wolf rank=2").code == "not_understood"
    assert refusal(given, "attack wolf #3").code == "not_understood"


@pytest.mark.parametrize(
    "line",
    [
        "ガント 0,2",
        "attack wolf?",
        "ゴブリンAを攻撃しない",
        "ガント、ゴブリンAを攻撃して！",
        "attack 4,3",
        "うん",
    ],
)
def test_what_is_no_order_is_not_taken_for_one(given, line):
    assert refusal(given, line).code == "not_understood"


def test_a_move_towards_someone_is_answered_with_the_nearest_cells(given):
    cells = [read(given, each.text)["to"] for each in read(given, "move to Mira").choices]
    assert cells == [[0, 2], [1, 2], [1, 3]]
    assert "column and row" in refusal(given, "move east").detail


@pytest.mark.parametrize(
    ("line", "hp"),
    [
        ("Zombie hp 5", 5),
        ("Zombie hp +2", 12),
        ("hp Zombie -2", 8),
        ("Zombie ＨＰ－２", 8),
        ("set hp Zombie -2", -2),
        ("Zombieに3点のダメージ", 7),
        ("Zombieを3回復", 13),
    ],
)
def test_hp_with_a_sign_is_changed_and_without_one_is_set(given, line, hp):
    say(given, "Zombie hp 10", GM)
    say(given, line, GM)
    assert given["z"].hp == hp


@pytest.mark.parametrize(
    ("line", "hps"),
    [
        ("hp wolf tail 5", [16, 5]),
        ("wolf 部位2 hp 5", [16, 5]),
        ("set hp wolf tail -2", [16, -2]),
        ("hp wolf tail -2", [16, 7]),
        ("hp wolf body 5", [5, 9]),
        ("hp wolf 5", [5, 9]),
    ],
)
def test_the_hp_of_a_part_is_set_and_changed_in_the_same_way(given, line, hps):
    say(given, line, GM)
    assert [each["hp"] for each in given.view()["combatants"][4]["parts"]] == hps


def test_another_players_name_is_never_taken_for_a_target(given):
    assert refusal(given, "Mira attack").code == refusal(given, "Mira attack wolf").code == "forbidden"
    assert refusal(given, "wolf attack Mira").code == refusal(given, "end", SPECTATOR).code == "forbidden"


def test_what_is_hidden_or_concealed_is_like_what_is_absent(given):
    for secret in ("attack Lurker", "attack wolf Tail"):
        assert read(given, f"ガント {secret}", GM)["type"] == "DeclareAttack"
        refused = refusal(given, secret)
        assert (refused.code, "mean" in refused.detail) == ("not_understood", False)
    said = f"{read(given, 'help')} {read(given, 'status')} {completions(speaker(given), '', Language.EN)}"
    assert "Lurker" not in said and "Tail" not in said and "16" not in said


@pytest.mark.parametrize("part", [" 部位2", " 部位 2", "（部位２）", "の部位2", " part 2", " (part 2)"])
def test_a_concealed_part_goes_by_its_number_on_its_own_monster(part):
    head, tail = ({"id": each, "name": "秘密", "hp": 9} for each in ("p-head", "p-tail"))
    given = fight(
        "a G b",
        a={"name": "双頭の番犬", "parts": [head, tail]},
        b={"name": "大蛇", "parts": [tail, head]},
        G={"name": "ガント"},
    )
    assert read(given, f"攻撃 双頭の番犬{part}") == ATTACK | {"target": "a", "part": "p-head"}
    assert read(given, f"攻撃 大蛇{part}") == ATTACK | {"target": "b", "part": "p-tail"}
    assert refusal(given, "攻撃 大蛇 部位4").code == "not_understood"


def test_help_numbers_a_concealed_part_and_names_a_known_one(given):
    helped = read(given, "ヘルプ", language=Language.JA)
    assert "部位2" in helped.text and "p2" not in str(helped)
    assert "Tail" in read(given, "ガント help", GM).text


def test_the_status_has_the_hp_of_each_part_once_the_sheet_is_known(given):
    say(given, "damage wolf tail 4", GM)
    assert "Dire Wolf (1,1)\n" in read(given, "status").text
    given.send("Reveal", combatant="d", sheet=True)
    assert " 16/16, Tail 5/9\n" in read(given, "状況は？").text


def test_a_prompt_says_whom_it_asks_what_and_what_to_type(given):
    given.send("EndSideTurn")
    say(given, "ゴブリンA attack ガント", GM)
    text, asked = situation(reader(given.ruleset, given.fight, for_gm=False), Language.JA)
    tag = f"#{given.prompt.id}"
    assert (
        text == f"ガント：ゴブリンAに対して回避を行いますか？ 入力：ガント 回避 {tag} / ガント 見送る {tag}"
    )
    assert [read(given, each.text)["type"] for each in asked.choices] == ["Evade", "Decline"]
    assert [read(given, each)["type"] for each in ("はい", "ガント no", "dodge")] == [
        "Evade",
        "Decline",
        "Evade",
    ]
    assert {read(given, each)["type"] for each in ("Yes!", "うん", "ガントの回避！", "よける")} == {"Evade"}
    assert {read(given, each)["type"] for each in ("no.", "ガント 回避しない", "don't evade")} == {"Decline"}
    assert {refusal(given, each).code for each in ("yes?", "ガント、回避して")} == {"not_understood"}
    assert refusal(given, "yes", OTHER_PLAYER).code == "forbidden"
    assert refusal(given, "Mira yes", OTHER_PLAYER).code == "wrong_prompt"
    assert refusal(given, "evade #p1").code == "no_such_prompt"


def test_physical_dice_are_typed_as_numbers(given):
    say(given, "attack ゴブリンA dice 6 5")
    assert situation(speaker(given), Language.EN)[0].endswith("Type: ガント dice N N")
    assert only(say(given, "３ ４"), "PowerRolled")[0]["faces"] == [3, 4]


def test_the_gm_rules_by_whole_words_and_the_reason_is_what_follows_the_slashes(given):
    say(given, "damage wolf tail 4 // a trap", GM)
    assert given.public["events"][0]["reason"] == "a trap"
    assert [each["hp"] for each in given.view()["combatants"][4]["parts"]] == [16, 5]
    say(given, "Zombie hp 7", GM)
    assert given["z"].hp == 7 and "7" not in given.public["events"][0]["reason"]
    assert refusal(given, "remov zombie", GM).code == refusal(given, "undo").code == "not_understood"


def test_a_name_that_looks_like_dice_still_acts(given):
    given.send("EditCombatant", combatant="G", sheet=plain(given["G"].sheet) | {"name": "K9"}, reason="test")
    assert read(given, "k9 attack wolf") == ATTACK | {"target": "d"}
    assert read(given, "k9")["type"] == "RollDice"
    assert read(given, "attack wolf wide rank=2")["feats"] == [{"id": "wide", "rank": 2}]


def test_a_line_that_could_mean_too_much_is_refused_before_it_is_worked_through(given):
    assert "too many things" in refusal(given, "ゴブに" * 160).detail


def test_completions_go_on_from_what_is_typed_in_either_language(given):
    assert [each.text for each in completions(speaker(given), "ファイアボ zo", Language.EN)] == [
        "ガント cast spell Fire Bolt Zombie"
    ]
    assert "ガント attack" in read(given, "What can I do?").text
