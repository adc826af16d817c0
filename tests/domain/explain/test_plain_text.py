"""Whatever users type stays text: in a chat with a dice bot, in Markdown, and in a terminal."""

import re
import unicodedata

import pytest
from hypothesis import given, strategies
from markdown_it import MarkdownIt

from ransen.domain.explain.plain_text import MAX_CHAT_CHARACTERS, chat_line, markdown, one_line

PIECES = [
    *"\n\r\x1b\x85\u2028\u202e \\`*_[]()<>#|~&!$@:：{}｛｝-.1aア",
    "http://x.y",
    "&lt;",
    "www.x.y",
    "[[1d6]]",
]
any_text = strategies.lists(strategies.sampled_from(PIECES)).map("".join)


@pytest.mark.parametrize(
    ("typed", "pasted"),
    [
        ("2D6>=7\n/roll 1d20", "2D6›=7 /roll 1d20"),
        ("@everyone <@123> **loud**", "＠everyone ‹＠123› ＊＊loud＊＊"),
        ("[[1d100]] {HP} ｛MP｝", "((1d100)) (HP) (MP)"),
        (":HP-99 ：MP-9 https://x.y", "∶HP-99 ∶MP-9 https∶//x.y"),
        ("Mika: Attack — アリア：HP 9→6。", "Mika: Attack — アリア：HP 9→6。"),
    ],
)
def test_a_chat_line_begins_with_our_word_and_holds_no_markup(typed, pasted):
    assert chat_line(7, typed) == f"▶ #7 {pasted}"


def test_a_long_chat_line_loses_its_middle_and_keeps_its_outcome():
    line = chat_line(7, "あ" * 5000 + "Imp dies.")
    assert (len(line), line[:6], line[-9:]) == (MAX_CHAT_CHARACTERS, "▶ #7 あ", "Imp dies.")


@given(any_text)
def test_markdown_shows_what_was_typed_and_nothing_else(text):
    parser = MarkdownIt("commonmark").enable(["strikethrough", "table"])
    opening, inline, _ = parser.parse(f"# x{markdown(text)}x")
    assert opening.type == "heading_open"
    assert [(token.type, token.content) for token in inline.children] == [("text", f"x{one_line(text)}x")]


@given(any_text)
def test_no_control_character_reaches_a_terminal(text):
    shown = one_line(text)
    assert not any(unicodedata.category(character) in ("Cc", "Zl", "Zp") for character in shown)
    assert not re.search("[\u202a-\u202e]", shown)
