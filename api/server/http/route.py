"""The declaration of a route. Serving it and describing it both read this one record."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Any, Literal, get_type_hints

from msgspec import Struct

JSON = "application/json"
BYTES = "application/octet-stream"

Method = Literal["GET", "POST", "PUT", "PATCH", "DELETE"]

# A Litestar handler function. It returns a struct, JSON that is already encoded, None or a `Response`.
Handler = Callable[..., Awaitable[Any]]


class Access(Enum):
    PUBLIC = auto()
    ADMIN = auto()
    ADMIN_OR_LINK = auto()
    GM = auto()
    SEAT = auto()
    # Any seat, taken from the cache. The handler's service checks the token in the same query as its write.
    SEAT_CONFIRMED_BY_WRITE = auto()


class Limit(StrEnum):
    """The setting that limits the size of a route's body."""

    COMMAND = "max_command_bytes"
    FIGHT = "max_fight_bytes"
    FILE = "max_file_bytes"
    IMPORT = "max_import_bytes"


class PerRuleset(Enum):
    """A body or answer whose type each ruleset brings."""

    CREATION = auto()
    COMMAND = auto()
    CONTENT = auto()
    RECEIPT = auto()
    COMMIT = auto()
    COMMITS = auto()
    VIEW = auto()
    INITIATIVE = auto()
    GRID = auto()
    ACTIONS = auto()
    PREVIEW = auto()


class Query(Struct, kw_only=True, forbid_unknown_fields=True):
    """The base of query parameters. Unknown ones are refused, so that a mistyped one is noticed."""


class Body(Struct, kw_only=True, forbid_unknown_fields=True):
    """The base of request bodies."""


@dataclass(frozen=True, slots=True)
class Route:
    method: Method
    path: str
    handler: Handler
    access: Access
    status: int
    query: type[Query]
    body: object
    body_media: str
    answer: object
    answer_media: str
    limit: Limit
    idempotent: bool
    hot: bool

    @property
    def takes_ticket(self) -> bool:
        """Whether `?ticket=` can stand in for the bearer token."""
        return "ticket" in self.query.__struct_fields__


def route(
    method: Method,
    path: str,
    access: Access,
    *,
    status: int = 200,
    body: object = None,
    body_media: str = JSON,
    answer: object = None,
    answer_media: str = JSON,
    limit: Limit = Limit.COMMAND,
    idempotent: bool = False,
    hot: bool = False,
    query: type[Query] = Query,
) -> Callable[[Handler], Route]:
    """Declare a route; the handler's name and docstring are its id and description.

    Litestar passes the handler its `request`, its `params` (a `Query`), and any `FromPath` parameters.
    A `{table}` in the path must be the caller's own. `body` and `answer` are a msgspec type, a
    `PerRuleset`, or `bytes` for a file. An `idempotent` route honours `Idempotency-Key`.

    A `hot` handler gets only the request and returns bytes. It parses its `query`, named here, itself.
    """

    def declare(handler: Handler) -> Route:
        return Route(
            method=method,
            path=path,
            handler=handler,
            access=access,
            status=status,
            query=_query_of(handler) or query,
            body=body,
            body_media=body_media,
            answer=answer,
            answer_media=answer_media,
            limit=limit,
            idempotent=idempotent,
            hot=hot,
        )

    return declare


def _query_of(handler: Handler) -> type[Query] | None:
    return get_type_hints(handler).get("params")
