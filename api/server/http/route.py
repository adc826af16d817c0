"""The declaration of a route. Serving it and describing it both read this one record."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

if TYPE_CHECKING:
    from ransen.api.server.http.call import Call

JSON = "application/json"

Method = Literal["GET", "POST", "PUT", "PATCH", "DELETE"]

# A handler returns a `Reply`, JSON that is already encoded, None for no body, or anything to encode.
Handler = Callable[["Call"], Awaitable[object]]


class Access(Enum):
    PUBLIC = auto()
    ADMIN = auto()
    ADMIN_OR_LINK = auto()
    GM = auto()
    SEAT = auto()
    # A seat, taken from memory: the handler's service confirms the token along with its write.
    SEAT_CONFIRMED_BY_WRITE = auto()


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
    """The base of query parameters. Unknown ones are refused: a mistyped guard must not pass unseen."""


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
    idempotent: bool
    ticket: bool


def route(
    method: Method,
    path: str,
    access: Access,
    *,
    status: int = 200,
    query: type[Query] = Query,
    body: object = None,
    body_media: str = JSON,
    answer: object = None,
    answer_media: str = JSON,
    idempotent: bool = False,
    ticket: bool = False,
) -> Callable[[Handler], Route]:
    """Declare a route; the handler's name and docstring are its id and description.

    A `{table}` in the path must be the caller's own. `body` and `answer` are a msgspec type, a
    `PerRuleset`, or `bytes` for a file. `idempotent` routes honour `Idempotency-Key`, and `ticket`
    ones take `?ticket=` in place of the bearer token.
    """

    def declare(handler: Handler) -> Route:
        return Route(
            method=method,
            path=path,
            handler=handler,
            access=access,
            status=status,
            query=query,
            body=body,
            body_media=body_media,
            answer=answer,
            answer_media=answer_media,
            idempotent=idempotent,
            ticket=ticket,
        )

    return declare
