"""What became of each ability in a file, for the GM to check beside the file's own words."""

from enum import StrEnum

from msgspec import Struct

from ransen.domain.kernel.base.glossary import Words


class Match(StrEnum):
    """`waiting` is a reminder until its template's numbers are given. `understood` was read from its text."""

    TABLE = "table"
    TEMPLATE = "template"
    WAITING = "waiting"
    UNDERSTOOD = "understood"
    REMINDER = "reminder"


class ImportedAbility(Struct, kw_only=True):
    """`id` is its entry in the table's content, if it has one. `unread` has the sentences that do nothing.

    One that is `waiting` has a `key`, which is the same for every spelling of its name.
    """

    id: str | None
    name: str
    match: Match
    parts: list[str] = []
    text: str = ""
    understood: list[Words] = []
    unread: list[str] = []
    key: str | None = None
