"""Keeping users' text as text in a terminal, a chat with a dice bot, and Markdown."""

import re
from collections.abc import Iterable

# Discord's limit is the lowest of the usual chats.
MAX_CHAT_CHARACTERS = 2000

# Control characters, line breaks, and the marks that reorder what follows them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")
# Inline rolls, variables, mentions, tags and emphasis all need one of these. Each gets a look-alike.
_CHAT_MARKUP = str.maketrans("[]{}｛｝<>@*_~|`\\&", "()()()‹›＠＊＿～｜＇＼＆")
# A dice bot's own answer has comparisons, which must stay legible.
_BOT_MARKUP = _CHAT_MARKUP | str.maketrans("<>", "＜＞")
# A chat puts the sender's name and the game system before a dice bot's answer.
_ROOM_FOR_A_HEADING = 200
# A colon that begins a word edits a piece's status; one inside a word makes a link or an emoji.
_LIVE_COLON = re.compile(r"(?<=\s)[:：]|:(?=\S)")
_MARKDOWN_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&!$@]|:(?=\S)|(?<=www)\.", re.IGNORECASE)


def one_line(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def chat_line(version: int, text: str) -> str:
    """Starts with a fixed mark, because a dice bot would take a user's first word for a command.

    A long line loses its middle, since the outcome comes last.
    """
    line = _LIVE_COLON.sub("∶", f"▶ #{version} {one_line(text)}".translate(_CHAT_MARKUP))
    if len(line) <= MAX_CHAT_CHARACTERS:
        return line
    start = MAX_CHAT_CHARACTERS // 4
    return f"{line[:start]}…{line[start + 1 - MAX_CHAT_CHARACTERS :]}"


def chat_lines(texts: Iterable[str]) -> str:
    """Several lines for a dice bot to post, after the same mark. Too long a text loses its oldest lines."""
    lines = (one_line(line) for text in texts for line in text.split("\n") if line)
    text = _LIVE_COLON.sub("∶", "\n".join(lines).translate(_BOT_MARKUP))
    room = MAX_CHAT_CHARACTERS - _ROOM_FOR_A_HEADING
    return f"▶ {text}" if len(text) <= room else "▶ …\n" + text[2 - room :].split("\n", 1)[-1]


def markdown(text: str) -> str:
    """Escapes inline markup only, so the result must not start a line."""
    return _MARKDOWN_MARKUP.sub(r"\\\g<0>", one_line(text))
