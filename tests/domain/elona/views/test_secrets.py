import json

from ransen.domain.elona.ruleset import ELONA
from tests.domain.elona.party import SHIELD, ally, aria, fight, goblin
from tests.domain.given import PLAYER, Given, only, types

# The numbers of a concealed sheet, and those worked out from them, are easy to spot.
CONCEALED = {
    "hp": 770_000,
    "mp": 771_000,
    "dv": 7,
    "pv": 0,
    "level": 773_000,
    "speed": 731,
    "skills": {"tactics": 774_000, "endurance": -775_000, "evasion": -776_000, "casting": 777_000},
    "feats": ["evade"],
    "spells": ["ember_dart"],
    "pack": [{"item": "secret-stash", "count": 778_000}],
    "weapons": [{"id": "club", "damage": "1D779-1D779", "hit": 772}],
    "conditions": ["fear"],
}
MARKERS = [
    "7700",
    "7699",
    "7710",
    "7709",
    "7730",
    "7747",
    "7750",
    "7749",
    "7760",
    "7770",
    "7780",
    "779",
    "731",
    "772",
    "secret-stash",
]


def readable(given):
    """All that a player can read, but for hashes, times and the rolls' own faces."""
    commits = [json.loads(commit.public) for commit in given.commits]
    events = [event for commit in commits for event in commit["events"] if event["type"] != "SeedsCommitted"]
    rolls = [(roll["combatant"], roll["sides"]) for commit in commits for roll in commit["rolls"]]
    view = {**given.view(PLAYER), "hash": None, "commitments": None}
    return json.dumps(
        [events, rolls, view, given.initiative(PLAYER), given.grid(PLAYER), given.actions("aria", PLAYER)]
    )


def test_no_number_of_a_concealed_sheet_is_public():
    hero = aria(hp=5000, spells=["ember_dart"], skills={"tactics": 200, "casting": 200, "anatomy": 200})
    given = Given(ELONA, [hero, goblin(**CONCEALED)], dice="server")
    given.send("StartFight", ambushers=["g1"])
    given.send("DeclareAttack", actor="g1", target="aria")
    given.send("CastSpell", actor="g1", spell="ember_dart", targets=["aria"])
    given.send("Wait", actor="g1", amount=1)
    given.send("SetCondition", combatant="aria", condition="dazed", reason="Dazed")
    given.send("SetCondition", combatant="aria", condition="dazed", present=False, reason="Awake")
    given.send("SetCount", combatant="aria", count=995, reason="Next")
    given.send("Drop", actor="g1", item="club")
    given.send("Run", actor="g1", to=[3, 2])
    given.send("DeclareAttack", PLAYER, actor="aria", target="g1")
    given.send("CastSpell", PLAYER, actor="aria", spell="ember_dart", targets=["g1"])
    during = readable(given) + json.dumps(given.preview("DeclareAttack", PLAYER, actor="aria", target="g1"))
    given.send("SetState", combatant="g1", state="surrendered", reason="Enough")
    given.send("Loot", PLAYER, actor="aria", targets=["g1"])
    stored = b"".join(commit.full for commit in given.commits).decode()
    assert [marker for marker in MARKERS if marker in during + readable(given)] == []
    assert [marker for marker in MARKERS if marker not in stored] == []


def test_what_the_hidden_does_in_its_turns_leaves_no_public_event():
    lurker = goblin(
        "lurker",
        hidden=True,
        position=[9, 9],
        speed=90,
        abilities=["brace"],
        weapons=[SHIELD],
        conditions=["fear"],
    )
    lurker["pack"] = [{"item": "healing_draught"}, {"item": "torch"}]
    given = Given(ELONA, [aria(), goblin(), lurker], dice="server")
    given.send("StartFight", ambushers=["lurker"])
    deeds = {
        "Say": {"words": "Hush"},
        "GoProne": {},
        "Move": {"to": [8, 8]},
        "Wait": {"amount": 1},
        "UseAbility": {"ability": "brace"},
        "DrinkPotion": {"item": "healing_draught"},
        "LightTorch": {},
        "ChangeEquipment": {"remove": "buckler"},
    }
    for deed, fields in deeds.items():
        given.send(deed, actor="lurker", **fields)
        assert (given.public["events"], given.public["rolls"]) == ([], [])
    assert "lurker" not in readable(given)
    given.send("Reveal", combatant="lurker")
    assert "Hush" not in readable(given)


def test_a_hidden_newcomer_to_a_tie_leaves_no_public_event():
    given = fight(goblin(), goblin("g2", position=[5, 5]), aria(speed=0), counts=[15, 15, 2])
    assert "TurnOffered" in types(
        given.send("Join", combatant=goblin("lurker", hidden=True, position=[9, 9]), faces=[8, 7])
    )
    assert given.public["events"] == []


def test_the_open_sheet_of_a_pet_does_not_name_its_hidden_owner():
    lurker = goblin("lurker", hidden=True, position=[9, 9])
    given = fight(aria(), lurker, goblin(owner="lurker"), options={"open_sheets": True})
    given.send("EditCombatant", combatant="g1", sheet=goblin(owner="lurker", level=2), reason="Older")
    assert "lurker" not in readable(given)
    given.send("Reveal", combatant="lurker")
    assert given.view(PLAYER)["combatants"][2]["sheet"]["owner"] == "lurker"


def test_the_hidden_is_revealed_before_its_attack():
    given = fight(aria(), goblin(hidden=True), first="g1")
    given.send("DeclareAttack", actor="g1", target="aria", faces=[90])
    assert types(given.public["events"])[:2] == ["CombatantRevealed", "AttackRolled"]


def test_an_area_strikes_the_hidden_without_telling_its_caster():
    mage = aria(spells=["hailburst"], skills={"casting": 50})
    given = fight(mage, ally(), goblin(position=[6, 6]), goblin("lurker", hidden=True, position=[7, 7]))
    aim = {"actor": "aria", "spell": "hailburst", "at": [6, 6]}
    assert [each["combatant"] for each in given.preview("CastSpell", PLAYER, **aim)["targets"]] == ["g1"]
    given.send("CastSpell", PLAYER, faces=[1, 2, 3], **aim)
    assert only(given.send("SupplyDice", prompt=given.prompt.id, faces=[4, 4]), "HpChanged")[0]["hp"] == 4
    assert "lurker" not in readable(given)


def test_a_concealed_monsters_kind_and_weapons_are_not_public():
    fang = {
        "id": "vorpal-fang",
        "damage": "1D6",
        "effects": [{"type": "modifier", "stat": "hit", "value": -1}],
    }
    given = fight(aria(), goblin(kind="basilisk", weapons=[fang], speed=9), first="g1")
    given.send("DeclareAttack", actor="g1", target="aria", faces=[12, 3])
    given.send("ChangeEquipment", actor="g1", remove="vorpal-fang")
    assert [word for word in ("basilisk", "vorpal") if word in readable(given)] == []


def test_a_player_who_pools_concealed_kinds_gets_a_check_for_each_and_no_refusal():
    foes = [goblin(f"g{x}", kind=kind, position=[x, 5]) for x, kind in enumerate(["imp", "eel", "imp"])]
    foes.insert(0, goblin("lurker", name="Lurker", hidden=True, position=[4, 5]))
    given = fight(aria(), *foes)
    for foe in foes:
        given.send("SetState", combatant=foe["id"], state="dead", reason="Beaten")
    offers = given.actions("aria", PLAYER)
    assert "imp" not in json.dumps(offers) and "Lurker" not in json.dumps(offers)
    assert offers[-1]["label"] == f"{given['g0'].name}… × 3"
    events = given.send("Loot", PLAYER, actor="aria", targets=["g0", "g1", "g2"], faces=[50, 50])
    assert [each["targets"] for each in only(events, "Looted")] == [["g0", "g2"], ["g1"]]
