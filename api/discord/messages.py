"""Fits plain text and choices into Discord's messages."""

import re
from collections.abc import Iterable

import discord

MAX_MESSAGE = 2000
MAX_CHOICES = 25
MAX_BUTTON_LABEL = 80
MAX_CHOICE_NAME = 100
# Escaping and UTF-16 can each double a text, so a piece this long always fits a message.
PIECE = MAX_MESSAGE // 4
# `<` opens a mention, a channel link, a timestamp or an emoji.
MARKUP = re.compile(r"[\\*_~`|<>\[\]]|^[ \t]*[#-]")


def length(text: str) -> int:
    """In UTF-16 units, which is never less than Discord's count."""
    return len(text.encode("utf-16-le")) // 2


def escaped(line: str) -> str:
    plain = MARKUP.sub(lambda mark: f"{mark[0][:-1]}\\{mark[0][-1]}", line)
    return discord.utils.escape_mentions(plain)


def pages(text: str, last_line: str = "") -> list[str]:
    """`text` as it reads, in as few messages as hold it. `last_line` is added unescaped."""
    pieces = [line[at : at + PIECE] for line in text.splitlines() for at in range(0, len(line), PIECE)]
    found: list[str] = []
    for line in filter(str.strip, [*map(escaped, pieces), last_line]):
        if found and length(found[-1]) + 1 + length(line) <= MAX_MESSAGE:
            found[-1] += f"\n{line}"
        else:
            found.append(line)
    return found


def shortened(text: str, limit: int) -> str:
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def buttons(labels_by_id: dict[str, str]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for id, label in list(labels_by_id.items())[:MAX_CHOICES]:
        view.add_item(discord.ui.Button(label=shortened(label, MAX_BUTTON_LABEL), custom_id=id))
    # Presses are looked up in the store, so the library need not keep the view.
    view.stop()
    return view


def suggestions(labels_and_values: Iterable[tuple[str, str]]) -> list[discord.app_commands.Choice[str]]:
    return [
        discord.app_commands.Choice(name=shortened(label, MAX_CHOICE_NAME), value=value)
        for label, value in labels_and_values
        if length(value) <= MAX_CHOICE_NAME
    ][:MAX_CHOICES]
