"""One request, as a handler sees it."""

from codecs import BOM_UTF8
from collections.abc import AsyncIterator
from typing import TypeVar, cast
from urllib.parse import parse_qsl

import msgspec
from litestar.types import HTTPReceiveMessage, HTTPScope, Receive

from ransen.api.server.http.route import Query
from ransen.domain.table.seats import Seat
from ransen.infra.settings import Settings
from ransen.services.assembly import Services
from ransen.services.base.decode_errors import explained
from ransen.services.base.errors import Malformed, TooLarge
from ransen.services.base.requests import check_key, decoding
from ransen.services.fights.fights import Loaded

T = TypeVar("T")
Q = TypeVar("Q", bound=Query)


class Call:
    __slots__ = ("_headers", "parameters", "path", "receive", "scope", "seat", "services", "settings")

    seat: Seat  # Set before the handler runs, on routes that need a seat.

    def __init__(self, services: Services, settings: Settings, scope: HTTPScope, receive: Receive) -> None:
        self.services = services
        self.settings = settings
        self.scope = scope
        self.receive = receive
        self.path: dict[str, str] = scope["path_params"]
        self._headers = dict(scope["headers"])
        query = scope["query_string"]
        self.parameters = dict(parse_qsl(query.decode("latin-1"), keep_blank_values=True)) if query else {}

    def header(self, name: bytes) -> str | None:
        """`name` is in lower case."""
        value = self._headers.get(name)
        return None if value is None else value.decode("latin-1")

    def query(self, shape: type[Q]) -> Q:
        try:
            return msgspec.convert(self.parameters, shape, strict=False)
        except msgspec.ValidationError as error:
            raise Malformed(f"In the query string: {explained(error, shape)}") from None

    def idempotency_key(self) -> str | None:
        return check_key(self.header(b"idempotency-key"))

    async def fight(self) -> Loaded:
        """The path's `{fight}` at its confirmed head, if it belongs to the caller's table."""
        return await self.services.fights.current(self.path["fight"], self.seat.table)

    async def json(self, shape: type[T], limit: int | None = None) -> T:
        """The body, strictly decoded. No body reads as `{}`."""
        body = await self.body(limit or self.settings.max_command_bytes)
        with decoding(shape, body):
            return msgspec.json.decode(body or b"{}", type=shape)

    async def body(self, limit: int) -> bytes:
        chunks, size, more = [], 0, True
        while more:
            chunk, more = await self._chunk(limit, size)
            chunks.append(chunk)
            size += len(chunk)
        return b"".join(chunks).removeprefix(BOM_UTF8)  # which editors on Windows put before a file

    async def chunks(self, limit: int) -> AsyncIterator[bytes]:
        """The body as it arrives, up to `limit` bytes."""
        size, more = 0, True
        while more:
            chunk, more = await self._chunk(limit, size)
            size += len(chunk)
            yield chunk

    async def _chunk(self, limit: int, size: int) -> tuple[bytes, bool]:
        """The part that follows the first `size` bytes, and whether there is more."""
        if int(self._headers.get(b"content-length", 0)) > limit:
            raise _too_large(limit)
        message = cast(HTTPReceiveMessage, await self.receive())
        if message["type"] != "http.request":
            raise Malformed("The connection closed before the body was complete.")
        if size + len(message["body"]) > limit:
            raise _too_large(limit)
        return message["body"], message["more_body"]


def _too_large(limit: int) -> TooLarge:
    return TooLarge(f"The body is over this route's limit of {limit:,} bytes. Send less.")
