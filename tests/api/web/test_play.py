"""A GM and a player, each in a browser, play, replay and audit by clicking."""

import pytest
from playwright.sync_api import expect

from tests.api.web.screen import DUELS, duel, link
from tests.support.client import Table
from tests.support.server import wait_until

# A replay shows each version only for a moment, which a test that polls from outside can miss.
PAUSE_AT_VERSION_2 = """(fight) => new MutationObserver((_, observer) => {
    if (fight.dataset.version !== "2") return;
    observer.disconnect();
    document.querySelector("[aria-label=Pause]").click();
}).observe(fight, { attributeFilter: ["data-version"] })"""


def moved_on(fight, view):
    return wait_until(lambda: (now := fight.read())["version"] > view["version"] and now)


def take_turn(screen, view, strikes):
    """Close in, and then strike or pass."""
    [actor] = view["turn"]["actors"]
    places = {each["id"]: each["position"] for each in view["combatants"]}
    (x, y), [(foe_x, _)] = places.pop(actor), places.values()
    offered = screen.page.locator("[data-command]").evaluate_all("all => all.map(b => b.dataset.command)")
    if abs(foe_x - x) > 1 and "Move" in offered:
        screen.drag((x + 0.5, y + 0.5), (foe_x + (1.5 if x > foe_x else -0.5), y + 0.5))
        expect(screen.page.locator(".facts")).to_contain_text(" m")
        screen.press("Confirm")
    elif strikes and "DeclareAttack" in offered:
        screen.pick(foe_x, y)
        expect(screen.page.locator(".odds")).to_be_visible()
        screen.pick(foe_x, y)
    else:
        screen.act("EndTurn")


@pytest.mark.parametrize("ruleset", DUELS)
def test_a_fight_is_played_through_a_restart_then_replayed_disputed_and_checked(start_server, visit, ruleset):
    server = start_server()
    table = Table(server)
    seat = table.seat(name="Mika")
    fight = duel(table, ruleset, seat)
    gm, player = visit(link(table.gm, fight)), visit(link(seat, fight))
    view = fight.read()
    gm.press("Start the fight")
    gm.submit("Apply")

    evaded_at = None
    while (view := moved_on(fight, view))["status"] == "running":
        gm.reaches(view["version"])
        player.reaches(view["version"])
        if view["prompt"] and evaded_at is None:
            server.kill()
            player.sees("The connection is lost")
            player.act("Evade")
            server.start()
            evaded_at = view["version"] + 1
        elif view["prompt"]:
            player.act("Decline")
        elif view["turn"]["actors"] == ["hero"]:
            take_turn(player, view, strikes=evaded_at is not None)
        else:
            take_turn(gm, view, strikes=True)
    player.sees("Friendly side won")
    commands = [commit["command"]["type"] for commit in fight.commits()]
    assert (commands.count("Evade"), commands.index("Evade") + 1) == (1, evaded_at)

    player.page.get_by_role("slider").fill("1")
    player.reaches(1)
    expect(player.page.locator("[data-card=hero]")).to_contain_text("900/900")
    player.page.locator(".fight").evaluate(PAUSE_AT_VERSION_2)
    player.press("Replay")
    player.reaches(2)
    player.press("Back to now")

    player.page.locator(f"[data-entry='{evaded_at}'] button").click()
    player.sees("What happened")
    player.press("Dispute")
    player.fill({"What looks wrong": "I had cover."})
    player.submit("Raise the dispute")
    gm.tab("Audit (1)")
    gm.press("Settle")
    gm.fill({"Reason": "There is no cover there."})
    gm.submit("Give the verdict")
    player.tab("Audit")
    player.sees("There is no cover there.")

    player.press("Check in this browser")
    player.sees("as their seed is unrevealed")
    gm.press("Close the fight")
    gm.submit("Close the fight")
    player.reaches(fight.read()["version"])
    player.press("Check in this browser")
    dice = sum(len(roll["faces"]) for commit in fight.commits(seat) for roll in commit["rolls"])
    player.sees(f"Open dice that come from the committed seed: {dice}.")


def test_a_turn_is_played_by_keyboard_alone(table, visit):
    fight = duel(table, "sword-world", dice="supplied")
    fight.do("StartFight", skip_lore=["hero"], faces=[6, 5])
    gm = visit(link(table.gm, fight))
    gm.reaches(2)
    gm.page.get_by_role("application").focus()
    for key in ["ArrowRight"] * 3 + ["Enter"]:
        gm.page.keyboard.press(key)
    gm.sees("9 m")
    gm.page.keyboard.press("Enter")
    gm.reaches(3)
    gm.page.keyboard.press("e")
    gm.reaches(4)
    view = fight.read()
    assert (view["combatants"][0]["position"], view["turn"]["actors"]) == ([4, 1], ["imp"])


def test_a_phone_in_japanese_plays_by_taps_is_refused_in_japanese_and_never_scrolls_sideways(table, visit):
    seat = table.seat()
    fight = duel(table, "sword-world", seat, dice="supplied")
    fight.do("StartFight", skip_lore=["hero"], faces=[6, 5])
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
    player = visit(link(seat, fight), locale="ja", **phone)
    player.reaches(2)
    player.sees("Hero の手番")
    player.page.touchscreen.tap(*player.point(3.5, 1.5))
    player.press("決定")
    player.reaches(3)
    assert fight.read()["combatants"][0]["position"] == [3, 1]
    assert player.page.evaluate("document.documentElement.scrollWidth") == 360
    player.page.get_by_label("振るダイス").fill("many")
    player.press("振る")
    expect(player.page.locator(".problem > *")).to_contain_text(["「many」は振れません（"])
    player.press("English")
    player.sees("Hero's turn")


def test_a_link_opens_a_moment_and_the_gm_forks_from_it(table, visit):
    fight = duel(table, "elona")
    for hp in (800, 700):
        fight.do("SetHp", combatant="hero", hp=hp, reason="trap")
    gm = visit(link(table.gm, fight) + "&at=2")
    gm.reaches(2)
    gm.press("Fork from here")
    gm.sees("2 / 2")
    assert fight.id not in gm.page.url
    expect(gm.page.locator("[data-card=hero]")).to_contain_text("800/900")


def test_a_dispute_is_overturned_by_a_redo_with_a_changed_die(table, visit):
    fight = duel(table, "sword-world", dice="supplied")
    fight.do("StartFight", skip_lore=["hero"], faces=[6, 5])
    fight.do("RaiseDispute", version=2, comment="It was a 4.")
    gm = visit(link(table.gm, fight))
    gm.tab("Audit")
    gm.press("Settle")
    gm.field("Verdict").select_option("overturned")
    gm.field("Correction").select_option("Redo")
    gm.page.get_by_role("textbox", name="2D6").fill("６　４")
    gm.fill({"Reason": "Misread."})
    gm.submit("Give the verdict")
    [roll] = fight.commits()[-1]["rolls"]
    assert (roll["faces"], roll["source"]) == ([6, 4], "redo")
