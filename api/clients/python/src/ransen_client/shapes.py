"""The API's JSON, as types. These are the members that every ruleset has; `/docs` lists a ruleset's own."""

from collections.abc import Mapping
from typing import Any, Literal, NotRequired, TypedDict

Language = Literal["en", "ja"]
Role = Literal["gm", "player", "spectator"]
Status = Literal["setup", "running", "ended", "closed"]
# Each has a `type`, and the rest depends on it.
Command = Mapping[str, Any]
Event = dict[str, Any]


class Bookmark(TypedDict):
    """A place in a fight's history. A view and a commit each serve as one."""

    version: int
    hash: str


class Created(Bookmark):
    id: str


class TableCreated(TypedDict):
    id: str
    gm_token: str


class Me(TypedDict):
    table: str
    seat: str
    role: Role
    name: str
    external_id: NotRequired[str]


class SeatSummary(TypedDict):
    id: str
    name: str
    role: Role
    external_id: NotRequired[str]


class SeatToken(TypedDict):
    id: str
    token: str


class FightSummary(TypedDict):
    id: str
    name: str
    ruleset: str
    status: Status
    version: int
    external_id: NotRequired[str | None]


class FightList(TypedDict):
    fights: list[FightSummary]
    next: str | None


class Arrival(TypedDict):
    """A table's new fight."""

    number: int
    id: str
    name: str
    ruleset: str


class Combatant(TypedDict):
    """The numbers are None for a reader who may not know them."""

    id: str
    name: str
    external_id: str | None
    side: str
    state: str
    seat: str | None
    pc: bool
    hidden: bool
    known: bool
    position: list[int]
    size: int
    moved_m: int
    hp: int | None
    max_hp: int | None
    mp: int | None
    max_mp: int | None
    conditions: list[dict[str, Any]]


class Awaited(TypedDict):
    combatant: str | None
    seat: str | None
    input: str


class Prompt(TypedDict):
    id: str
    kind: str
    combatant: str
    options: list[str]


class View(Bookmark):
    id: str
    ruleset: str
    name: str
    status: Status
    round: int
    winner: str | None
    prompt: Prompt | None
    awaiting: list[Awaited]
    starting_cells: list[list[int]]
    combatants: list[Combatant]
    map: dict[str, Any]


class TextChoice(TypedDict):
    """`text` is a whole line, for `say`."""

    label: str
    text: str


class Asked(TypedDict):
    """An open prompt, in words. `seat` is None if it asks the GM."""

    id: str
    kind: str
    combatant: str
    seat: str | None
    deadline: str | None
    text: str
    choices: list[TextChoice]


class TextReply(TypedDict):
    """`text` is for the sender alone. If the line was `committed`, anyone may read `public_text`."""

    text: str
    version: int
    committed: bool
    public_text: str | None
    choices: list[TextChoice]
    prompt: Asked | None


class Sender(TypedDict):
    seat: str | None
    name: str
    role: str


class Roll(TypedDict):
    purpose: str
    combatant: str | None
    sides: int
    faces: list[int]


class Commit(Bookmark):
    """`view` is there if it was asked for, and `text` and `prompt` if a language was."""

    at: str
    by: Sender
    command: dict[str, Any] | None
    rolls: list[Roll]
    events: list[Event]
    idempotency_key: NotRequired[str | None]
    view: NotRequired[View]
    text: NotRequired[str]
    prompt: NotRequired[Asked | None]


class CommitPage(TypedDict):
    commits: list[Commit]
    next: int | None


class Offer(TypedDict):
    """A legal command. One of `targets` or `cells` may go in the field that `choose` names."""

    command: dict[str, Any]
    choose: NotRequired[str | None]
    targets: NotRequired[list[str]]
    cells: NotRequired[list[list[int]]]


class Reminder(TypedDict):
    ability: str
    text: str


class Actions(TypedDict):
    version: int
    actions: list[Offer]
    reminders: list[Reminder]
