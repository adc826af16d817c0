"""A table, and the play session that it is in."""

from datetime import datetime

from msgspec import Struct


class PlaySession(Struct, frozen=True):
    """One sitting. What the party learns of monsters lasts until the next begins (S2)."""

    id: str
    name: str
    started_at: datetime


class Table(Struct, frozen=True):
    id: str
    name: str
    play_session: PlaySession
