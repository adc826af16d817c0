"""What the sync and async clients share: how a call is described, sent and retried. There is no I/O here."""

import random
import time
from collections.abc import Callable, Coroutine, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar, overload
from uuid import uuid4

import httpx

from ransen_client.problems import Problem, problem_of
from ransen_client.shapes import Language

P = ParamSpec("P")
T = TypeVar("T")

FIRST_PAUSE_S = 0.2
LONGEST_PAUSE_S = 3.0
# The server sends a feed's heartbeat every 15 s, unless it is set otherwise.
FEED_SILENCE_S = 40.0


def new_key() -> str:
    return uuid4().hex


def decoded(response: httpx.Response) -> Any:
    """JSON as Python values, any other body as bytes, and no body as None."""
    is_json = response.headers.get("content-type", "").startswith("application/json")
    return response.json() if is_json else response.content or None


@dataclass(frozen=True)
class Call(Generic[T]):
    """One request, whose answer is a `T`. `member` picks the answer out of the object that wraps it."""

    method: str
    path: str
    query: Mapping[str, Any] = field(default_factory=dict)
    body: Any = None
    key: str | None = None
    changes_nothing: bool = False
    member: str | None = None

    @property
    def repeatable(self) -> bool:
        return self.method != "POST" or self.key is not None or self.changes_nothing

    def result(self, response: httpx.Response) -> T:
        if not response.is_success:
            raise problem_of(response)
        answer = decoded(response)
        result: T = answer if self.member is None else answer[self.member]
        return result


@dataclass(frozen=True)
class Caller:
    """Who is calling, and how patiently."""

    token: str = field(repr=False)
    language: Language | None
    retry_for_s: float
    seat: str | None = None

    def options(self, call: Call[Any]) -> dict[str, Any]:
        """The arguments of httpx's `request`."""
        headers = {
            "Authorization": f"Bearer {self.token}",
            "Accept-Language": self.language,
            "Ransen-Seat": self.seat,
            "Idempotency-Key": call.key,
        }
        return {
            "method": call.method,
            "url": call.path,
            "params": {name: value for name, value in call.query.items() if value is not None},
            "headers": httpx.Headers({n: v for n, v in headers.items() if v is not None}, encoding="utf-8"),
            "content" if isinstance(call.body, bytes) else "json": call.body,
        }


class Retries:
    """Decides whether a failed call is made again, and after how long."""

    def __init__(self, for_s: float, repeatable: bool = True) -> None:
        self._give_up_at = time.monotonic() + for_s
        self._repeatable = repeatable
        self._pause_s = FIRST_PAUSE_S

    def pause_after(self, problem: Problem) -> float:
        """Raises `problem` if another attempt cannot help, is not safe, or would come too late."""
        # Pauses vary, so that clients do not all come back at once.
        pause_s = max(self._pause_s * random.uniform(0.5, 1), problem.retry_after_s)
        self._pause_s = min(self._pause_s * 2, LONGEST_PAUSE_S)
        safe = problem.status == 429 or (self._repeatable and problem.transient)
        if not safe or time.monotonic() + pause_s > self._give_up_at:
            raise problem
        return pause_s


class Blocking(Protocol):
    def _run(self, call: Call[T]) -> T: ...


class Awaiting(Protocol):
    async def _run(self, call: Call[T]) -> T: ...


class endpoint(Generic[P, T]):
    """Turns a method that describes a call into one that makes it: blocking or async, as its object is."""

    def __init__(self, describe: Callable[Concatenate[Any, P], Call[T]]) -> None:
        self._describe = describe
        self.__doc__ = describe.__doc__

    @overload
    def __get__(self, instance: Awaiting, owner: type) -> Callable[P, Coroutine[Any, Any, T]]: ...
    @overload
    def __get__(self, instance: Blocking, owner: type) -> Callable[P, T]: ...
    def __get__(self, instance: Any, owner: type) -> Any:
        if instance is None:
            return self._describe
        describe = self._describe.__get__(instance)

        @wraps(describe)
        def method(*args: Any, **kwargs: Any) -> Any:
            return instance._run(describe(*args, **kwargs))

        return method
