"""A party against a dragon of three parts and eight lesser monsters, from first strike to
loot, with no ruling.
"""

from random import Random

from ransen.domain.sword_world.ruleset import SWORD_WORLD
from tests.domain.given import GM, PLAYER, Given, only
from tests.domain.sword_world.abilities.table import made
from tests.domain.sword_world.board import BOW, CLUB, ROW, SWORD, sheet
from tests.domain.sword_world.test_random_play import twin_of

CONTENT = {
    "power_table": [{"id": "10", "row": ROW}],
    "abilities": [
        made("sweep", targets=3, damage=-2),
        made("power_attack", damage=4, evasion=-2),
        made("guard", times=1),
        made("two_weapons", accuracy=-1),
        made("turn_dice", uses=1),
        made("technique", stat="accuracy", value=1, rounds=3, cost_mp=3),
        made("card", card="green", stat="evasion", value="-{rank}", rounds=2, range_m=30, check=6),
        made("song", stat="damage", value=1, radius_m=30, rounds=3, counter="notes", gain=2),
        made("finale", counter="notes", amount=3, power=10, range_m=30, check=6),
        made(
            "breath",
            resist="fortitude",
            total=13,
            formula="2d6",
            element="fire",
            range_m=30,
            radius_m=3,
            cooldown=1,
        ),
        made("flight", bonus=1),
        made("shielded_part", part="body"),
        made("shards", hp=4, per=3),
        made("immunity", element="fire"),
        made("venom", resist="fortitude", total=12, damage=2, rounds=2),
        made("regeneration", hp=2),
    ],
    "spells": [
        made("attack_spell", "bolt", power=10, range_m=30, cost_mp=3, element="fire"),
        made("healing_spell", "mend", power=10, range_m=30, cost_mp=2),
    ],
    "items": [made("mana_stone", "stone", mp=5)],
}
HERO = {
    "hp": 90,
    "mp": 30,
    "defense": 5,
    "fortitude": 4,
    "initiative": 20,
    "lore": 9,
    "weapons": [{**SWORD, "accuracy": 8, "bonus": 9}],
}
FISTS = [{**HERO["weapons"][0], "id": each} for each in ("left", "right")]
PARTY = {
    "Knight": {"abilities": ["sweep", "power_attack", "guard", "turn_dice"]},
    "Grappler": {"abilities": ["extra_attack", "two_weapons", "technique", "fast_action"], "weapons": FISTS},
    "Mage": {
        "abilities": ["more_targets"],
        "spells": ["bolt", "mend"],
        "magic_power": 9,
        "pack": [{"item": "stone"}],
    },
    "Bard": {
        "abilities": ["song", "finale", "card"],
        "feats": ["hawk_eye"],
        "weapons": [{**BOW, "accuracy": 8, "ammunition": "arrow"}, *HERO["weapons"]],
        "pack": [{"item": "arrow", "count": 6}, {"item": "green-1", "count": 2}],
    },
}
DRAGON = {
    "size": 2,
    "hp": 40,
    "kind": "dragon",
    "fame": 12,
    "loot": [{"item": "scale"}],
    "parts": [{"id": "head", "hp": 40, "core": True}, {"id": "wing", "hp": 20}],
    "weapons": [CLUB, {**CLUB, "id": "bite", "part": "head"}, {**CLUB, "id": "flap", "part": "wing"}],
    "abilities": [
        *({"id": each, "part": "head"} for each in ("breath", "shielded_part")),
        {"id": "flight", "part": "wing"},
        {"id": "sweep", "part": "body"},
        {"id": "shards", "rank": 3},
        "immunity",
    ],
}
LESSER = [(2, 3), (3, 3), (6, 3), (7, 3), (2, 2), (3, 2), (6, 2), (7, 2)]


def lair():
    sheets = [
        sheet(f"P{name}".upper(), [3 + place, 4], **{**HERO, **own})
        for place, (name, own) in enumerate(PARTY.items())
    ]
    sheets.append(sheet("dragon", [4, 2], **DRAGON))
    sheets += [
        sheet(f"imp{n}", list(at), hp=14, abilities=["venom" if n % 2 else "regeneration"])
        for n, at in enumerate(LESSER)
    ]
    return Given(
        SWORD_WORLD, sheets, size=(10, 7), dice="server", content=CONTENT, options={"leaving_melee": "free"}
    )


def next_command(given, actor, by, chance):
    """Anything but a move if there is such, with all the targets that a feat allows; else
    a step toward a foe.
    """
    offers, me = given.actions(actor, by), given[actor]
    foes = [each for each in given.play.combatants.values() if each.standing and each.side is not me.side]
    up = {each.id for each in given.play.combatants.values() if each.standing}
    worthwhile = [
        each
        for each in offers
        if each["command"]["type"] in ("DeclareAttack", "CastSpell", "UseAbility", "Decline")
        and (not each["targets"] or up.intersection(each["targets"]))
    ]
    if worthwhile:
        offer = chance.choice(worthwhile)
        command, most = dict(offer["command"]), offer["max_targets"]
        if offer["feats"] and chance.random() < 0.6:
            feat = chance.choice(offer["feats"])
            command["feats"], most = [feat["id"]], min(feat["max_targets"], 3)
        if offer["choose"] == "at":
            command["at"] = list(chance.choice(foes).position)
        elif offer["choose"]:
            command.pop("target", None)
            affordable = max(me.mp // 3, 1) if command["type"] == "CastSpell" else most
            command["targets"] = [each for each in offer["targets"] if each in up][: min(most, affordable)]
        if offer["pay_from"]:
            command["pay_from"] = offer["pay_from"][0]
        return command
    moves = [each for each in offers if each["command"].get("pace") == "limited"]
    if not moves or given.play.turn.pace:
        return {"type": "EndTurn", "actor": actor}
    cells = [cell for cell in moves[0]["cells"] if given.play.map.holds(cell)]
    gaps = [min(max(abs(x - it.position[0]), abs(y - it.position[1])) for it in foes) for x, y in cells]
    return (
        {**moves[0]["command"], "to": cells[gaps.index(min(gaps))]}
        if cells
        else {"type": "EndTurn", "actor": actor}
    )


def play_out(seed):
    given, chance = lair(), Random(seed)
    events = given.send("StartFight")
    while given.play.status == "running" or given.prompt:
        assert given.version < 900
        actor = given.prompt.combatant if given.prompt else given.play.actors[0]
        by = PLAYER if given[actor].sheet.pc else GM
        events += given.send(by=by, **next_command(given, actor, by, chance))
    events += given.send(
        "Loot", PLAYER, actor=next(each.id for each in given.play.combatants.values() if each.standing)
    )
    assert given.play.winner == "friendly" and only(events, "RulingMade") == []
    assert len(only(events, "LootRolled")) == 9
    assert twin_of(given) == given.fight
    return events


def test_a_party_beats_a_dragon_and_loots_it_with_no_ruling():
    events = [each for seed in range(3) for each in play_out(seed)]
    told = str([each for each in events if each["type"] != "SheetRevealed"])
    wanted = {each["id"] for each in (*CONTENT["abilities"], *CONTENT["spells"])} | {
        "extra_attack",
        "fast_action",
        "more_targets",
    }
    # The party's own commands keep off a part that is out of reach, so that ability makes no event.
    assert {each for each in wanted if f"'{each}'" not in told} <= {"shielded_part"}
