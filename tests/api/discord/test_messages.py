"""Any text fits Discord's messages, whole and as plain text."""

import re

from hypothesis import given
from hypothesis import strategies as st

from ransen.api.discord.messages import length, pages, shortened

runs = st.tuples(st.sampled_from([*"a あ😀*\\<#-_\n"]), st.sampled_from([1, 3, 499, 2100]))
texts = st.lists(runs, max_size=6).map(lambda parts: "".join(each * count for each, count in parts))


@given(texts)
def test_pages_fit_and_lose_nothing(text):
    found = pages(text)
    assert all(0 < length(page) <= 2000 for page in found)
    read = re.sub(r"\\(.)", r"\1", "".join(found))
    assert "".join(read.split()) == "".join(text.split())


def test_markup_is_escaped():
    assert pages("# a\n - [b](c) ||d|| <#1>") == ["\\# a\n \\- \\[b\\](c) \\|\\|d\\|\\| \\<#1\\>"]


@given(texts)
def test_a_label_is_cut_between_characters(text):
    assert length(shortened(text, 80)) <= 80 and text.startswith(shortened(text, 80).removesuffix("…"))
