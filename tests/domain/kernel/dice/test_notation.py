"""Free rolls in BCDice's notation give what BCDice gives for the same faces."""

import json
import re
import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest

from ransen.domain.explain.narration import lines_of
from ransen.domain.explain.reading import read
from ransen.domain.explain.voice import Language, Voice
from ransen.domain.kernel.dice.arithmetic import MAX_TOTAL, BadNotation
from ransen.domain.kernel.dice.notation import Dialect, RollOutcome, is_a_roll, parse
from ransen.domain.sword_world.model.power_table import read_power_table
from ransen.testing import PLAYER, _explain_and_verify, only, plain
from tests.domain.sword_world.board import ROW, set_up
from tests.support.memory import memory_cap

ROOT = Path(__file__).parents[4]
SYSTEMS = {"DiceBot": Dialect(), "SwordWorld2.5": Dialect(doubles_decide=True)}
REPORTED = "k10+5 K10$1 HK20 k20[9]+5 2d6+3>=10 2d+9+-2 (2d+2)/2U 1d100<=50 d66 D66S 5b6>=4 2d6>=? 2d6/0"
ANY_ROWS = {str(power): tuple(ROW) for power in range(10_000)}


def bcdice(cases):
    if shutil.which("node") is None or not (ROOT / "node_modules" / "bcdice").exists():
        pytest.skip("needs node, and `npm ci`")
    oracle = ["node", Path(__file__).with_name("bcdice_oracle.js")]
    return json.loads(
        subprocess.run(oracle, input=json.dumps(cases), capture_output=True, text=True, check=True).stdout
    )


def rolled(formula, faces, rows, dialect):
    used = []

    def roll(count, sides):
        thrown = [(face - 1) % sides + 1 for face in (faces[len(used) :] + [1] * count)[:count]]
        used.extend(thrown)
        return tuple(thrown)

    return parse(formula, dialect).roll(roll, rows), len(used)


def a_sum(chance, depth=0):
    pick = chance.choice
    dice = pick(
        ["2d6", "2D", "1d100", "d20", "3d6", "(1+2)d4", "4d6kh3", "3d10dl", "2d20max", "5d6KL2", "-1d6"]
    )
    other = (
        f"({a_sum(chance, depth + 1)})"
        if depth < 2 and chance.random() < 0.3
        else pick(["3", "-2", "7", "(7/2)", "1d4"])
    )
    return pick(
        [
            dice,
            f"{dice}+{other}",
            f"{dice}-{other}",
            f"{other}*{dice}",
            f"({dice}+1)/{other}{pick(['', *'UCRF'])}",
        ]
    )


def a_power_roll(chance):
    pick = chance.choice
    options = [
        pick(["+5", "-3", "+2*3-1", "+7/2", "+(7/2)", "+3+-1"]),
        pick(["@8", "[9]", "@13", "@(5+2)"]),
        pick(["$+1", "$-2", "$9", "$12", "$2", "$~+2"]),
        pick(["#1", "#+2", "#-1"]),
        pick(["r5", "r10"]),
        pick(["gf", "sf4", "tf6", "sf1"]),
        pick(["h", "h+2", "oh", "OH-1"]),
    ]
    chosen = chance.sample(options, chance.randint(0, 4))
    prefix = "" if any("h" in each.lower() for each in chosen) else pick(["", "", "H", "OH"])
    return f"{prefix}k{chance.randint(0, 100)}{''.join(chosen)}"


def test_random_formulas_agree_with_bcdice():
    chance = Random(5)
    formulas = REPORTED.split() * 12 + [a_power_roll(chance) for _ in range(600)]
    formulas += [a_sum(chance) + chance.choice(["", "", ">=7", "<=3+4", "<>8", " 命中"]) for _ in range(400)]
    cases = [
        (
            "SwordWorld2.5" if "k" in it.lower() else chance.choice(list(SYSTEMS)),
            it,
            chance.choices([1, 1, 2, 3, 4, 5, 6, 6, 6], k=24),
        )
        for it in formulas
    ]
    # The power table is the publisher's, so its rows are read from BCDice as the test runs.
    cells = [("SwordWorld2.5", f"K{power}@13${pips}", []) for power in range(101) for pips in range(3, 13)]
    results = bcdice(cells + cases)
    values = [int(each["text"].split(" ＞ ")[-1]) for each in results[: len(cells)]]
    rows = {str(power): tuple(values[10 * power :][:10]) for power in range(101)}
    compared = 0
    for (system, formula, faces), theirs in zip(cases, results[len(cells) :], strict=True):
        if theirs is None or not theirs["used"]:
            with pytest.raises(BadNotation):
                rolled(formula, faces, rows, SYSTEMS[system])
            continue
        ours, used = rolled(formula, faces, rows, SYSTEMS[system])
        steps = [each.removeprefix("成功数") for each in theirs["text"].split(" ＞ ")]
        numbers = [float(each) for each in steps if re.fullmatch(r"-?[0-9]+(\.0)?", each)]  # It writes -0.0.
        total = None if theirs["fumble"] else numbers[-1]
        passed = ours.outcome in (RollOutcome.SUCCESS, RollOutcome.AUTOMATIC_SUCCESS)
        assert (ours.total, used, passed) == (total, theirs["used"], theirs["success"]), (
            formula,
            theirs["text"],
        )
        compared += 1
    assert compared > 1000


def test_the_published_power_rolls(shared_data):
    table = read_power_table((shared_data / "power-table.csv").read_text())
    given = set_up("A b", content=plain(table))
    for case in map(json.loads, (shared_data / "bcdice-notation.jsonl").read_text().splitlines()):
        (event,) = given.send("RollDice", PLAYER, formula=case["formula"], faces=case["faces"])
        assert event["total"] == case["total"], case


@pytest.mark.parametrize(
    ("formula", "faces", "said"),
    [
        ("ｋ２０＋５＠１０　ダメージ", [6, 4, 1, 3], "K20+5@10 → [6, 4, 1, 3] → [8, 2] = 15. For: ダメージ"),
        ("k20", [1, 1], "K20 → [1, 1]. Automatic failure."),
        ("k20db+1ad2sz4", [6, 6, 2, 2], "K20DB+1AD2SZ4 → [6, 6, 2, 2] → [10, 0] = 25."),
        ("2d6 + 3 >= 10 to hit", [3, 4], "2D6+3>=10 → [3, 4] = 10. Success. For: to hit"),
        ("2d+20>=10", [1, 1], "2D+20>=10 → [1, 1]. Automatic failure."),
    ],
)
def test_a_roll_is_told_with_its_outcome_and_changes_nothing(formula, faces, said):
    given = set_up("A b", content={"power_table": [{"id": "20", "row": ROW}]})
    before = given.play
    given.send("RollDice", PLAYER, formula=formula, faces=faces)
    assert lines_of(Voice(given.ruleset, Language.EN), read(given.commits[-1].public)) == [said]
    assert given.play == before


def test_a_power_roll_verifies_and_is_redone_on_the_rows_that_it_was_rolled_on():
    given = set_up("A b", content={"power_table": [{"id": "20", "row": ROW}]}, dice="server")
    given.send("RollDice", PLAYER, formula="k20@13$7")
    given.load_content({})
    assert (
        only(
            given.send("Redo", version=2, changes=[{"roll": 0, "faces": [1, 2]}], reason="test"), "DiceRolled"
        )[0]["total"]
        == 5
    )
    given.send("CloseFight")
    _explain_and_verify(given)


def test_a_comparison_may_be_typed_as_one_japanese_sign():
    outcomes = [parse(each).roll(lambda *_: (3, 4), {}).outcome for each in ("2d6≧7", "2d6 ≧ 8", "2d6≦7")]
    assert outcomes == ["success", "failure", "success"]


def test_what_cannot_be_rolled_is_refused_before_any_die():
    given = set_up("A b", content={"power_table": [{"id": "20", "row": ROW}]}, dice="server")
    for formula in (
        "k20@2",
        "k20@9@9",
        "101d6",
        "1d1001",
        "2d6+",
        "(2d6)d6",
        "2d6>=1d6",
        "2d6²",
        "9999999*9999999*1d6",
    ):
        assert given.refused("RollDice", formula=formula).code == "bad_formula"
    assert given.refused("RollDice", formula="k30").code == "missing_power_row"
    assert given.refused("RollDice", formula="k20r5").params["power"] == 25
    assert given.refused("RollDice", PLAYER, formula="S2d6").code == "forbidden"
    assert given.send("RollDice", formula="Sk20")[0]["type"] == "DiceRolledInSecret"


@pytest.mark.timeout(60)
def test_any_text_is_rolled_or_refused_in_bounded_memory():
    chance, count = Random(6), 0
    pieces = [
        *"DdKHSB()+-*/@#$[]<>=?RUF~ 0126",
        "gf",
        "sf",
        "tf",
        "kh",
        "99",
        "9999999",
        "(" * 30,
        "ー",
        "２",
        "\n",
        "😀",
    ]
    with memory_cap(mib=16):
        for _ in range(6000):
            text = chance.choice(["", "2d6", "k20"]) + "".join(
                chance.choices(pieces, k=chance.choice([1, 2, 3, 5, 150]))
            )
            is_a_roll(text)
            try:
                notation = parse(text[:200])
            except BadNotation:
                continue
            thrown = []

            def roll(dice, sides, thrown=thrown):
                thrown.append(dice)
                assert sum(thrown) < 5000, "it never stops"
                return tuple(chance.randint(1, sides) for _ in range(dice))

            assert abs(notation.roll(roll, ANY_ROWS).total or 0) <= 10_000 * MAX_TOTAL
            count += 1
    assert count > 300
