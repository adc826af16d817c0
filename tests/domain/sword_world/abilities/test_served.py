"""Templates, a fight's content, and a play session's uses, on a real server."""

from tests.domain.sword_world.abilities.table import FOUR, made
from tests.domain.sword_world.board import MISS, MONSTER, PC
from tests.support.client import ok

IMP = {**MONSTER, "id": "imp", "position": [1, 0], "abilities": ["drain"]}


def test_the_ten_fixed_templates_are_listed_with_their_parameters(table):
    listed = ok(table.gm.get("/v1/rulesets/sword-world/templates"))["templates"]
    parameters = {each["id"]: " ".join(it["id"] for it in each["parameters"]) for each in listed}
    assert (
        parameters.items()
        >= {
            "extra_attack": "",
            "sweep": "targets damage",
            "guard": "times",
            "more_targets": "",
            "technique": "stat value rounds cost_mp",
            "turn_dice": "uses",
            "regeneration": "hp",
            "venom": "resist total damage rounds",
            "breath": "resist total formula element range_m radius_m cooldown",
            "immunity": "element",
        }.items()
    )


def test_a_player_reads_their_own_abilities_and_turns_the_dice_once_in_a_play_session(table):
    player = table.seat()
    ok(table.gm.put(f"{table.path}/content/sword-world", {"abilities": [made("turn_dice", "luck", uses=1)]}))
    mira = {**PC, "id": "mira", "position": [0, 0], "seat": player.id, "abilities": ["luck"]}

    def missed():
        fight = table.fight("sword-world", [mira, IMP], dice="supplied")
        fight.do("StartFight", faces=[3, 3])
        fight.do("DeclareAttack", by=player, actor="mira", target="imp", faces=MISS)
        return fight, fight.read(by=player)["prompt"]

    fight, prompt = missed()
    assert [each["id"] for each in fight.read("/content", by=player)["abilities"]] == ["luck"]
    fight.do("UseAbility", by=player, actor="mira", prompt=prompt["id"], faces=FOUR)
    assert missed()[1] is None
    ok(table.gm.post(f"{table.path}/play-sessions", {}))
    assert missed()[1]["ability"] == "luck"
