"""The end of a fight: a hidden foe, the loot, and going on to the next."""

import pytest
from playwright.sync_api import expect

from tests.api.web.screen import DUELS, PHONE, link
from tests.api.web.test_running import fight_on


def won(table, ruleset, **start):
    """A spider and two imps are dead."""
    hero, imp = DUELS[ruleset]
    foes = [
        imp | {"id": "spider", "name": "Spider", "kind": "spider", "position": [5, 0]},
        imp,
        imp | {"id": "twin", "name": "Twin", "position": [5, 2]},
    ]
    fight = table.fight(ruleset, [hero, *foes], dice="supplied" if start else "server")
    fight.do("StartFight", **start)
    for foe in foes:
        fight.do("SetState", combatant=foe["id"], state="dead", reason="Crushed")
    return fight


@pytest.mark.parametrize(
    ("ruleset", "together"), [("elona", ["imp", "twin"]), ("sword-world", ["spider", "imp", "twin"])]
)
def test_looting_opens_on_the_most_monsters_that_the_rules_take_together(table, visit, ruleset, together):
    fight = won(table, ruleset)
    gm = visit(link(table.gm, fight), locale="ja", **PHONE)
    gm.reaches(5)
    gm.act("Loot")
    gm.shot(f"loot-{ruleset}")
    gm.press("決定")
    gm.reaches(6)
    assert fight.commits()[-1]["command"]["targets"] == together


def test_closing_names_the_unlooted_and_the_party_leaves_unticked_conditions_behind(table, visit):
    fight = won(table, "elona", faces=[5, 5, 4, 4, 3, 3, 2, 2])
    for condition in ("poison", "entangled"):
        fight.do("SetCondition", combatant="hero", condition=condition, reason="A web")
    fight.do("Loot", actor="hero", targets=["imp"], faces=[50])
    gm = visit(link(table.gm, fight))
    gm.reaches(8)
    gm.press("Close the fight")
    gm.sees("Not looted yet: Spider, Twin.")
    gm.page.keyboard.press("Escape")

    gm.press("Next fight with this party")
    gm.sees("Not looted yet: Spider, Twin.")
    gm.page.get_by_role("group", name="Hero").get_by_label("Entangled").uncheck()
    gm.fill({"Name": "Deeper in"})
    gm.shot("next-fight")
    gm.submit("Create")

    expect(gm.page.get_by_role("heading", name="Deeper in")).to_be_visible()
    [hero] = fight_on(gm, table.gm).read()["combatants"]
    assert [each["id"] for each in hero["conditions"]] == ["poison"]


def test_only_the_gm_is_told_that_a_hidden_foe_keeps_the_fight_open(table, visit):
    hero, imp = DUELS["sword-world"]
    lurker = imp | {"id": "lurker", "name": "Lurker", "position": [9, 9], "hidden": True}
    fight = table.fight("sword-world", [hero, imp, lurker])
    fight.do("StartFight")
    gm, player = visit(link(table.gm, fight)), visit(link(table.seat(), fight))
    gm.reaches(2)
    expect(gm.page.locator(".banners")).to_be_empty()

    fight.do("SetState", combatant="imp", state="dead", reason="Crushed")

    gm.sees("Only hidden foes keep this fight open: Lurker.")
    gm.shot("hidden-foe")
    player.reaches(3)
    expect(player.page.locator(".banners")).to_be_empty()
    gm.page.locator(".banners").get_by_role("button", name="Reveal").click()
    expect(player.page.locator("[data-card=lurker]")).to_be_visible()
    expect(gm.page.locator(".banners")).to_be_empty()
