"""The client for asyncio."""

import asyncio
from collections.abc import AsyncGenerator
from copy import copy
from dataclasses import replace
from typing import Self, TypeVar

import httpx
from httpx_sse import aconnect_sse

from ransen_client.calls import Call, Caller, Retries
from ransen_client.endpoints import FightEndpoints, ServerEndpoints, TableEndpoints
from ransen_client.feeds import HUNG_UP, Feed
from ransen_client.problems import Problem, unreachable
from ransen_client.shapes import Arrival, Bookmark, Commit, Language

T = TypeVar("T")


class AsyncRansen(ServerEndpoints):
    """One token's connection. `language` is that of refusals. A call is retried for up to `retry_for_s`."""

    def __init__(
        self,
        url: str,
        token: str,
        *,
        language: Language | None = None,
        retry_for_s: float = 30,
        timeout_s: float = 15,
    ) -> None:
        self._caller = Caller(token.strip(), language, retry_for_s)
        # Each feed holds a connection, so a limit on them would stall the other calls.
        self._http = httpx.AsyncClient(
            base_url=url, timeout=timeout_s, limits=httpx.Limits(max_connections=None)
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._http.aclose()

    def as_seat(self, seat: str | None, *, language: Language | None = None) -> Self:
        """With a GM's token, act and read as the seat with this id or `external_id`. None is oneself."""
        acting = copy(self)
        acting._caller = replace(self._caller, seat=seat, language=language or self._caller.language)
        return acting

    def table(self, id: str) -> "AsyncTable":
        return AsyncTable(self, id)

    def fight(self, id: str) -> "AsyncFight":
        return AsyncFight(self, id)

    async def _run(self, call: Call[T]) -> T:
        retries = Retries(self._caller.retry_for_s, call.repeatable)
        while True:
            try:
                return call.result(await self._http.request(**self._caller.options(call)))
            except Problem as refusal:
                problem = refusal
            except httpx.RequestError as error:
                problem = unreachable(error)
            await asyncio.sleep(retries.pause_after(problem))

    async def _follow(self, feed: Feed[T]) -> AsyncGenerator[T, None]:
        while True:
            failure: Problem | httpx.RequestError = HUNG_UP
            try:
                async with aconnect_sse(self._http, **feed.options(self._caller)) as source:
                    if not source.response.is_success:
                        await source.response.aread()
                    feed.opened(source.response)
                    async for event in source.aiter_sse():
                        for message in feed.take(event):
                            yield message
            except (Problem, httpx.RequestError) as error:
                failure = error
            await asyncio.sleep(feed.pause_after(failure))


class AsyncTable(TableEndpoints):
    def __init__(self, client: AsyncRansen, id: str) -> None:
        super().__init__(id)
        self._client = client

    def follow(self, *, after: int | None = None) -> AsyncGenerator[Arrival, None]:
        """Each new fight, from now or after the one with this `number`. It resumes after any break."""
        return self._client._follow(Feed(f"{self.path}/stream", after))

    async def _run(self, call: Call[T]) -> T:
        return await self._client._run(call)


class AsyncFight(FightEndpoints):
    def __init__(self, client: AsyncRansen, id: str) -> None:
        super().__init__(id)
        self._client = client

    def follow(
        self, *, after: Bookmark | int | None = None, lang: Language | None = None, view: bool = False
    ) -> AsyncGenerator[Commit, None]:
        """Each commit once and in order, from now or after a view or commit. It resumes after any break."""
        return self._client._follow(Feed(f"{self.path}/stream", after, lang=lang, view=view))

    async def _run(self, call: Call[T]) -> T:
        return await self._client._run(call)
