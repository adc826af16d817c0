"""A player uses abilities with no typing, and the GM sees and rules on what they leave."""

from playwright.sync_api import expect

from tests.api.web.party import HERO, ambush
from tests.api.web.screen import DUELS, PHONE, link
from tests.support.client import ok


def confirmed(screen, fight, button="Confirm"):
    version = fight.read()["version"]
    screen.press(button)
    screen.reaches(version + 1)
    return fight.commits()[-1]["command"]


def test_on_a_phone_a_player_declares_feats_and_picks_targets_and_parts_on_the_board(table, visit):
    seat = table.seat()
    fight = ambush(table, seat)
    player = visit(link(seat, fight), locale="ja", **PHONE)
    player.reaches(fight.read()["version"])
    damage = player.page.locator(".odds b").last

    player.pick(2, 3)
    expect(damage).to_have_text("11.0")
    player.press("強打")
    expect(damage).to_have_text("14.7")
    player.shot("ability-feat-phone")
    player.press("強打")
    player.press("大振り")
    player.pick(3, 2)
    player.page.locator(".board [data-part=wing]").click()
    expect(player.page.locator(".odds strong")).to_have_text(["Imp", "Drake (Head)", "Drake (Wing)"])
    player.shot("ability-targets-phone")
    player.page.locator(".board [data-part=head]").click()
    expect(player.page.get_by_role("button", name="決定")).to_be_in_viewport(ratio=1)

    command = confirmed(player, fight, "決定")
    assert (command["feats"], command["targets"]) == (["wide"], ["imp", {"id": "drake", "part": "wing"}])


def test_an_extra_attack_is_aimed_at_the_part_that_the_first_was(table, visit):
    seat = table.seat()
    fight = ambush(table, seat, abilities=["extra_attack"])
    player = visit(link(seat, fight))
    player.reaches(fight.read()["version"])
    player.pick(3, 2)
    player.page.locator(".board [data-part=wing]").click()
    assert confirmed(player, fight)["part"] == "wing"
    player.act("DeclareAttack")
    expect(player.page.locator(".odds strong")).to_have_text(["Drake (Wing)"])
    assert confirmed(player, fight)["part"] == "wing"


def test_a_player_chooses_a_rank_a_payer_and_whom_an_area_spares(table, visit):
    seat = table.seat()
    fight = ambush(table, seat)
    player, gm = visit(link(seat, fight)), visit(link(table.gm, fight))
    player.act("UseAbility")
    player.page.get_by_label("Rank of Ward Card").select_option("2")
    assert confirmed(player, fight)["rank"] == 2

    player.act("CastSpell")
    player.press("Flare")
    player.sees("Major action. Costs MP 4. Range 30 m, radius 3 m.")
    player.pick(3, 3)
    player.press("Careful")
    player.page.locator("[data-spare=hero]").click()
    player.page.get_by_label("Pay MP from").select_option("stone")
    expect(player.page.locator(".odds", has_text="Hero")).to_have_count(0)
    player.sees("Drake (Wing)")
    player.shot("ability-area")
    command = confirmed(player, fight)
    assert (command["spare"], command["pay_from"], command["feats"]) == (["hero"], "stone", ["careful"])

    gm.select("hero")
    expect(gm.page.get_by_role("region", name="In effect")).to_contain_text(
        "Defense +2 from Ward Card until Hero's turn in round 4"
    )
    expect(gm.page.locator("[data-resource='item:stone']")).to_contain_text("1 left in the one in use")
    gm.shot("ability-sheet")


def test_a_player_reads_their_abilities_and_keeps_their_own_counts_and_orders(table, visit):
    seat = table.seat()
    fight = ambush(table, seat, abilities=[*HERO["abilities"], "luck"])
    player = visit(link(seat, fight), locale="ja", **PHONE)
    player.select("hero")
    player.page.locator("[data-ability=heavy] summary").click()
    player.sees("ダメージ +4。回避力 -2（使用者の次の手番まで）。")
    player.press("card-1を 1 減らす")
    expect(player.page.locator("[data-resource='item:card-1'] output")).to_have_text("1")
    player.shot("ability-sheet-phone")
    version = fight.read()["version"]
    player.page.get_by_label("幸運の使用設定").select_option(label="結果が変わるときだけ使う")
    player.reaches(version + 1)
    assert fight.read()["combatants"][0]["orders"] == {"luck": "if_decisive"}
    assert fight.commits()[-2]["by"]["seat"] == seat.id


def test_a_tab_in_the_background_is_told_of_a_prompt_which_says_what_is_offered_and_why(table, visit):
    seat = table.seat()
    fight = ambush(table, seat, abilities=["luck"], orders={"luck": "ask"})
    player = visit(link(seat, fight), locale="ja", **PHONE)
    player.reaches(fight.read()["version"])
    set_hidden = """(hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    player.page.evaluate("""() => {
        window.told = [];
        window.Notification = class { static permission = "granted"; close() {}
            constructor(title) { told.push(title) } };
    }""")
    with player.page.expect_request(lambda request: "/commits?" in request.url):
        player.page.evaluate(set_hidden, True)
    fight.do("EndTurn", actor="hero")
    fight.do("DeclareAttack", actor="imp", target="hero")
    # Only a double six evades, and then the drake's side simply goes again.
    while fight.read()["prompt"] is None:
        fight.do("EndSideTurn")
        fight.do("EndSideTurn")
        fight.do("DeclareAttack", actor="imp", target="hero")
    expect(player.page).to_have_title("● Hero：幸運を使う？ · Ransen")
    assert player.page.evaluate("told.at(-1)") == "Hero：幸運を使う？"

    player.page.evaluate(set_hidden, False)
    prompt = player.page.locator(".prompt")
    expect(prompt).to_contain_text("出目は")
    expect(prompt).to_contain_text("残り 1 回")
    player.shot("ability-prompt-phone")
    assert confirmed(player, fight, "幸運を使う")["type"] == "UseAbility"


def test_a_reminder_comes_to_the_gm_and_to_its_owner(table, visit):
    seat = table.seat()
    fight = ambush(table, seat)
    player, gm = visit(link(seat, fight), **PHONE), visit(link(table.gm, fight))
    gm.sees("Drake · Stench All who are near feel sick.")
    gm.sees("Hero · Oath Speak the oath.")
    expect(player.page.locator(".reminders li")).to_have_text(["Hero · Oath Speak the oath."])
    player.shot("ability-reminder-phone")


def test_sampled_odds_say_so(table, visit):
    seat = table.seat()
    fight = ambush(table, seat)
    player = visit(link(seat, fight))

    def sampled(route):
        forecast = route.fetch().json()
        for target in forecast["targets"]:
            target["odds"]["samples"] = 400
        route.fulfill(json=forecast)

    player.page.route("**/preview", sampled)
    player.reaches(fight.read()["version"])
    player.pick(2, 3)
    player.sees("≈11.0")
    player.sees("≈ Estimated from 400 trial runs.")
    player.page.unroute_all(behavior="wait")


def test_an_elona_player_declares_a_feat_and_a_spell_takes_several_targets(table, visit):
    wide = {"id": "wide", "name": "Wide Swing", "template": "sweep", "with": {"targets": 2, "damage": -1}}
    ok(table.gm.put(f"{table.path}/content/elona", {"abilities": [wide]}))
    seat, (hero, imp) = table.seat(), DUELS["elona"]
    hero = hero | {"seat": seat.id, "speed": 200, "mp": 9, "abilities": ["wide"], "spells": ["lullaby"]}
    imps = [imp | {"id": f"imp{y}", "hp": 900, "position": [2, y]} for y in (1, 2)]
    fight = table.fight("elona", [hero, *imps])
    fight.do("StartFight")
    player = visit(link(seat, fight), locale="ja", **PHONE)
    player.reaches(fight.read()["version"])
    player.pick(2, 1)
    player.press("Wide Swing")
    player.pick(2, 2)
    expect(player.page.locator(".odds")).to_have_count(2)
    player.shot("ability-elona-phone")
    command = confirmed(player, fight, "決定")
    assert (command["feats"], command["targets"]) == (["wide"], ["imp1", "imp2"])

    player.act("CastSpell")
    player.pick(2, 2)
    player.pick(2, 1)
    assert confirmed(player, fight, "決定")["targets"] == ["imp2", "imp1"]
