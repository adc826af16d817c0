"""A feed's place, which outlasts its connections. There is no I/O here."""

import math
from typing import Any, Generic, TypeVar

import httpx
from httpx_sse import ServerSentEvent

from ransen_client.calls import FEED_SILENCE_S, Call, Caller, Retries
from ransen_client.problems import Problem, problem_of, unreachable
from ransen_client.shapes import Bookmark

T = TypeVar("T")

HUNG_UP = httpx.ReadError("the feed was closed")


class Feed(Generic[T]):
    def __init__(self, path: str, after: Bookmark | int | None, **query: Any) -> None:
        self._path = path
        if after is None or isinstance(after, int):
            self._query = query | {"after": after}
        else:
            self._query = query | {"after": after["version"], "after_hash": after["hash"]}
        self._retries = Retries(math.inf)

    def options(self, caller: Caller) -> dict[str, Any]:
        """The arguments that open the next connection."""
        return caller.options(Call("GET", self._path, self._query)) | {"timeout": FEED_SILENCE_S}

    def opened(self, response: httpx.Response) -> None:
        if not response.is_success:
            raise problem_of(response)
        self._retries = Retries(math.inf)

    def take(self, event: ServerSentEvent) -> list[T]:
        """What to hand to the reader: nothing for a heartbeat or a snapshot."""
        if not event.data:
            return []
        message = event.json()
        if event.event == "end":
            raise Problem(message)
        self._query |= {"after": int(event.id), "after_hash": message.get("hash")}
        return [message] if event.event == "message" else []

    def pause_after(self, error: Problem | httpx.RequestError) -> float:
        """Raises what no new connection can mend, such as a revoked token or a changed history."""
        return self._retries.pause_after(error if isinstance(error, Problem) else unreachable(error))
