"""What the page says when the server refuses."""

import re

from playwright.sync_api import expect

from tests.e2e.screen import duel, link


def test_each_code_has_a_japanese_sentence_and_no_sentence_is_left_over(server):
    worded = re.findall(r'^  (\w+): ".+。",$', server.http.get("/web/words/refusals.js").text, re.MULTILINE)
    problems = server.http.get("/openapi.json").json()["components"]["responses"].values()
    assert set(worded) == {code for problem in problems for code in problem["x-codes"]}


def test_a_refusal_is_told_in_japanese_above_the_servers_detail(table, visit):
    gm = visit(link(table.gm, duel(table, "elona")), locale="ja")
    gm.select("hero")
    gm.fill({"HP": 901})
    gm.press("変更")
    told = gm.page.locator(".problem > *")
    expect(told).to_contain_text(["最大値を超えています。", "The most is 900."])
