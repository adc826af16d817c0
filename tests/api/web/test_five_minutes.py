"""A new GM turns a group's sheets and a map into a running fight, and the next week does so again."""

from collections import Counter

from playwright.sync_api import expect

from tests.api.web.screen import PHONE, link
from tests.api.web.test_running import fight_on
from tests.services.imports.party import HUNTER, KNIGHT, MAGE, POWER_TABLE, SPELLS, WYRM
from tests.services.imports.samples import upload
from tests.services.imports.ytsheets import ytsheet
from tests.support.client import Table, ok

# Invented, like the sheets. A text is chosen from a list, and a number is typed.
NUMBERS = {
    "両手利き": [-1],
    "必殺攻撃Ⅰ": [2, -1],
    "キャッツアイ": ["accuracy", 2, 4, 2],
    "ビートルスキン": ["defense", 3],
    "マッスルベアー": ["damage", 3],
    "バークメイル": ["boon_card", "green", "defense", 2, 4, 10],
    "剣の加護／運命変転": [2],
    "全力攻撃Ⅰ": [5, -1],
    "かばうⅠ": [2],
    "剣のかけら": [3, 4],
}


class CountingGm:
    """Counts the GM's drops, typed values, choices from a list, and clicks on buttons."""

    def __init__(self, screen):
        self.screen, self.counts = screen, Counter()

    def drop(self, files):
        self.counts["drops"] += 1
        self.screen.drop(files)
        self.screen.sees(list(files)[-1])
        self.settle()

    def settle(self):
        expect(self.screen.page.locator("dialog [aria-busy=true]")).to_have_count(0)

    def give(self, field, value):
        self.counts["chosen" if isinstance(value, str) else "typed"] += 1
        field.select_option(value) if isinstance(value, str) else field.fill(str(value))

    def answer(self, file, question, value):
        card = self.screen.page.get_by_role("region", name=file)
        self.give(card.locator("label", has_text=question).locator("input").first, value)

    def start(self, seat):
        self.counts["clicks"] += 3
        self.screen.submit("Set up the fight")
        fight = fight_on(self.screen, seat)
        self.screen.press("Start the fight")
        self.screen.submit("Apply")
        self.screen.reaches(2)
        return fight


def group_files(shared_data, **growth):
    real = ("ytsheet2/grappler.json", "ytsheet2/two-headed-hound.json", "maps/blue-tower.dd2vtt")
    invented = {"knight.json": KNIGHT | growth, "mage.json": MAGE, "hunter.json": HUNTER, "wyrm.json": WYRM}
    files = {name.split("/")[-1]: (shared_data / name).read_bytes() for name in real}
    return files | {name: ytsheet(sheet) for name, sheet in invented.items()}


def test_four_characters_two_monsters_and_a_map_become_a_fight_and_then_another(table, visit, shared_data):
    gm = CountingGm(visit(link(table.gm)))
    gm.screen.sees("No fights yet")
    tables = {"spells.csv": SPELLS.encode(), "power.csv": (shared_data / "power-table.csv").read_bytes()}
    gm.drop(group_files(shared_data) | tables)
    gm.screen.sees("power.csv is loaded")
    gm.answer("hunter.json", "range in metres", 30)
    gm.answer("two-headed-hound.json", "Sword shards", 7)
    for name, values in NUMBERS.items():
        fields = gm.screen.page.get_by_role("group", name=name, exact=True).locator("input, select")
        for place, value in enumerate(values):
            gm.give(fields.nth(place), value)
    gm.settle()
    gm.screen.shot("numbers")
    gm.screen.page.get_by_role("region", name="wyrm.json").scroll_into_view_if_needed()
    gm.screen.shot("review")
    fight = gm.start(table.gm)
    gm.screen.shot("running")
    assert gm.counts == {"drops": 1, "typed": 19, "chosen": 6, "clicks": 3}

    sheets = {each["name"]: each["sheet"] for each in fight.read()["combatants"]}
    assert (len(sheets), sheets["灯のミラ"]["spells"]) == (6, ["火の粉", "重い足"])
    assert sheets["双頭の番犬"]["max_hp"] == 30 + 7 * 3
    assert ok(table.gm.get(f"{table.path}/waiting/sword-world"))["abilities"] == []
    # Whoever fails an opening check is asked whether to turn the dice over.
    while prompt := fight.read()["prompt"]:
        fight.do("Decline", actor=prompt["combatant"], prompt=prompt["id"])
    if fight.read()["first_side"] == "hostile":
        fight.do("EndSideTurn")
    fight.do("UseAbility", actor="試験の拳士", ability="ビートルスキン")
    [grappler] = [each for each in fight.read()["combatants"] if each["name"] == "試験の拳士"]
    assert ([(it["stat"], it["value"]) for it in grappler["modifiers"]], grappler["mp"]) == (
        [("defense", 3)],
        17,
    )

    again = CountingGm(visit(link(table.gm)))
    again.screen.sees("blue-tower")
    again.drop(group_files(shared_data, level="7", hpTotal="47", combatFeatsLv7="カウンター"))
    again.screen.sees("鉄のガント (")
    second = again.start(table.gm)
    assert again.counts == {"drops": 1, "clicks": 3}
    assert {each["name"]: each["max_hp"] for each in second.read()["combatants"]}["鉄のガント"] == 47
    assert len(ok(table.gm.get(f"{table.path}/library"))["entries"]) == 6


def test_a_power_row_and_a_feat_that_two_sheets_spell_differently_are_typed_once(table, visit):
    gm = CountingGm(visit(link(table.gm)))
    gm.screen.sees("No fights yet")
    other = KNIGHT | {"characterName": "銅のバル", "combatFeatsLv1": "全力攻撃I"}
    gm.drop({"knight.json": ytsheet(KNIGHT), "other.json": ytsheet(other)})
    gm.screen.page.get_by_label("The row for power 20").first.fill("1 2 3 4 5 6 7 8 9 10")
    gm.screen.sees("銅のバル HP")
    fields = gm.screen.page.get_by_role("group", name="全力攻撃").locator("input")
    expect(fields).to_have_count(2)
    fields.first.fill("5")
    fields.last.fill("-1")
    gm.screen.submit("Set up the fight")
    feats = {each["sheet"]["abilities"][0] for each in fight_on(gm.screen, table.gm).read()["combatants"]}
    entries = ok(table.gm.get(f"{table.path}/content/sword-world"))["abilities"]
    assert [each["with"] for each in entries if each["id"] in feats] == [{"damage": 5, "evasion": -1}]


def test_on_a_phone_numbers_wait_and_a_pack_goes_to_another_table(server, table, visit):
    for data in (POWER_TABLE.encode(), ytsheet(KNIGHT)):
        ok(upload(table, data, save="true"))
    gm = visit(link(table.gm), locale="ja", **PHONE)
    gm.press("数値を入力…")
    fields = gm.page.get_by_role("group", name="全力攻撃Ⅰ").locator("input")
    fields.first.fill("５")
    gm.press("保存")
    gm.sees("この値も必要です")
    gm.shot("phone-numbers")
    fields.last.fill("－１")
    gm.submit("保存")
    gm.sees("表示のみになっている能力：2 件")
    gm.tab("シート")
    with gm.page.expect_download() as download:
        gm.press("パックを書き出す")

    other = Table(server)
    taker = visit(link(other.gm), locale="ja", **PHONE)
    taker.tab("シート")
    taker.drop({"pack.json": download.value.path().read_bytes(), "wyrm.json": ytsheet(WYRM)})
    taker.sees("シート × 1: 鉄のガント")
    taker.shot("phone-pack")
    taker.page.get_by_text("沼の吐息").first.scroll_into_view_if_needed()
    taker.shot("phone-review")
    assert ok(other.gm.get(f"{other.path}/library"))["entries"] == []
    taker.submit("インポート")
    expect(taker.page.locator(".sheet-row")).to_have_count(2)
