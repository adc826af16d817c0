"""A player who reads Japanese sees names, and neither ids nor English."""

import re

import pytest
from playwright.sync_api import expect

from tests.api.web.screen import DUELS, PHONE, link
from tests.support.client import ok


def named(identity, japanese, **fields):
    return {"id": identity, "name": "English", "name_ja": japanese, **fields}


HARM = [{"type": "damage", "formula": "1"}]
CONTENT = {
    # The spell's id is also a term of the glossary.
    "spells": [named("heal", "火の矢", range_m=9, effects=HARM)],
    "items": [named("x-tonic", "秘薬", effects=[{"type": "heal", "formula": "1"}])],
    "conditions": [named("x-hex", "呪縛")],
}
SWORD = {"id": "x-sword", "name": "鉄の剣", "kind": "melee", "damage": "1D6"}
# What Japanese players write in Latin letters too.
ABBREVIATIONS = re.compile(r"HP|MP|GM|PC|DV|PV|ID|\d*D\d+|\d ?m\b|[SE]\d+|（m）")


def foreign_words(locator):
    return re.findall(r"[A-Za-z][\w-]+", ABBREVIATIONS.sub("", locator.inner_text()), re.ASCII)


@pytest.fixture
def begin(table, visit):
    def begun(ruleset, hero_has=None, imp_has=None):
        content = CONTENT | {
            "items": [CONTENT["items"][0] | ({"kind": "potion"} if ruleset == "elona" else {})]
        }
        ok(table.gm.put(f"{table.path}/content/{ruleset}", content))
        seat, (hero, imp) = table.seat(name="花子"), DUELS[ruleset]
        hero = hero | {"name": "勇者", "seat": seat.id, "mp": 9, "weapons": [SWORD], "spells": ["heal"]}
        hero |= {"pack": [{"item": "x-tonic", "count": 2}], "conditions": ["x-hex"], **(hero_has or {})}
        imp = imp | {"name": "小鬼", "position": [2, 1], "hp": 500, **(imp_has or {})}
        fight = table.fight(ruleset, [hero, imp], name="試合")
        fight.do("StartFight")
        while "hero" not in fight.read()["turn"]["actors"]:
            fight.do("EndTurn", actor="imp")
        if not fight.read()["turn"]["begun"]:
            fight.do("BeginTurn", actor="hero")
        player = visit(link(seat, fight), locale="ja", **PHONE)
        player.reaches(fight.read()["version"])
        return fight, player

    return begun


@pytest.mark.parametrize("ruleset", DUELS)
def test_actions_sheets_and_explanations_name_the_tables_own_content(begin, ruleset):
    fight, player = begin(ruleset)
    page, dock = player.page, player.page.locator(".dock")
    player.shot(f"names-{ruleset}")
    expect(page.locator("[data-card=hero]")).to_contain_text("呪縛")
    for command in page.locator("[data-command]:not([data-command=EndTurn])").all():
        command.click()
        assert foreign_words(dock) == []
    page.keyboard.press("Escape")
    player.pick(1, 2)
    expect(dock.locator(".facts")).to_be_visible()
    assert foreign_words(dock) == []

    player.select("hero")
    expect(page.locator(".sheet")).to_contain_text("火の矢")
    expect(page.locator(".sheet")).to_contain_text("秘薬")
    assert foreign_words(page.locator(".sheet dl")) == []

    cast = fight.do("CastSpell", actor="hero", spell="heal", targets=["imp"])["version"]
    assert "火の矢" in fight.read(f"/commits/{cast}/explanation", lang="ja")["chat"]
    for version in range(1, cast + 1):
        steps = fight.read(f"/commits/{version}/explanation", lang="ja")["steps"]
        assert not re.search(r"x-|melee-|English|heal", " ".join(step["text"] for step in steps))


def test_parts_go_by_name(begin):
    parts = {
        "main_part": {"id": "x-body", "name": "胴体"},
        "parts": [{"id": "x-tail", "name": "尻尾", "hp": 9}],
    }
    fight, player = begin("sword-world", imp_has=parts)
    player.reaches(fight.do("Reveal", combatant="imp", sheet=True)["version"])
    player.act("DeclareAttack")
    player.sees("尻尾")
    assert foreign_words(player.page.locator(".dock")) == []


def test_the_ways_off_the_map_have_a_legend_and_leave_the_axis_labels_clear(begin):
    _, player = begin("elona")
    expect(player.page.locator(".legend.exit")).to_contain_text("戦闘から離脱")
    overlaps = player.page.evaluate("""() => {
        const boxes = (css) => [...document.querySelectorAll(css)].map((it) => it.getBoundingClientRect());
        const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
        return boxes("path.exit").map((mark) => boxes(".ruler text").some((label) => meet(mark, label)));
    }""")
    assert overlaps and not any(overlaps)
