"""What the page says when the server refuses."""

import re


def test_each_code_has_a_japanese_sentence_and_no_sentence_is_left_over(server):
    worded = re.findall(r'^  (\w+): ".+。",$', server.http.get("/web/words/refusals.js").text, re.MULTILINE)
    problems = server.http.get("/openapi.json").json()["components"]["responses"].values()
    assert set(worded) == {code for problem in problems for code in problem["x-codes"]}
