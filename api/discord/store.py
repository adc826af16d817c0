"""What the bot keeps over a restart: each channel's table and place in its feed, and what buttons say."""

import sqlite3
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct

from ransen.domain.kernel.base.glossary import Language
from ransen_client.shapes import Bookmark

MAX_BUTTONS = 100_000
SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS links (channel INTEGER PRIMARY KEY, link BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS buttons (id TEXT NOT NULL UNIQUE, fight TEXT NOT NULL, line TEXT NOT NULL);
"""


class Link(Struct):
    """A channel's table. `gm_user` gave the GM's `token`, and acts as its seat."""

    channel: int
    table: str
    token: str
    gm_user: int
    language: Language
    fight: str | None = None
    # The last commit that the channel has been told of, and the last of those being posted now.
    told: Bookmark | None = None
    posting_through: int | None = None
    # The open prompt, and the message whose buttons answer it.
    prompt: str | None = None
    prompt_message: int | None = None


class Store:
    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        # It holds GMs' tokens. SQLite gives its side files the same mode.
        path.touch(mode=0o600)
        self._database = sqlite3.connect(path, isolation_level=None)
        self._database.executescript(SCHEMA)

    def links(self) -> list[Link]:
        rows = self._database.execute("SELECT link FROM links")
        return [msgspec.json.decode(link, type=Link) for (link,) in rows]

    def save(self, link: Link) -> None:
        self._database.execute("REPLACE INTO links VALUES (?, ?)", (link.channel, msgspec.json.encode(link)))

    def forget(self, channel: int) -> None:
        self._database.execute("DELETE FROM links WHERE channel = ?", (channel,))

    def button_id(self, fight: str, line: str) -> str:
        """A short id for a button that sends `line`, which may be longer than Discord lets an id be."""
        id = sha256(f"{fight} {line}".encode()).hexdigest()[:32]
        row = self._database.execute("REPLACE INTO buttons VALUES (?, ?, ?)", (id, fight, line)).lastrowid
        self._database.execute("DELETE FROM buttons WHERE rowid <= ? - ?", (row, MAX_BUTTONS))
        return id

    def button_line(self, fight: str, id: str) -> str | None:
        """None if the button is another fight's, or too old."""
        query = "SELECT line FROM buttons WHERE id = ? AND fight = ?"
        row = self._database.execute(query, (id, fight)).fetchone()
        return row[0] if row else None
