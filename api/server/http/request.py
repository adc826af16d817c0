"""Litestar's request and WebSocket, with what our handlers need of them: services, the seat and the fight."""

from codecs import BOM_UTF8
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

import msgspec
from litestar import Request, WebSocket
from litestar.connection import ASGIConnection
from litestar.connection.base import empty_receive, empty_send
from litestar.datastructures import State
from litestar.types import Receive, Scope, Send
from msgspec import Meta

from ransen.api.server.http.language import preferred_language
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.base.values import MAX_VERSION
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.combatant import Sheet
from ransen.domain.kernel.model.content import Content
from ransen.domain.table.seats import Seat
from ransen.infra.settings import Settings
from ransen.services.assembly import Services
from ransen.services.base.decode_errors import explained
from ransen.services.base.errors import Malformed, NotFound
from ransen.services.base.fair_work import QUICK_BYTES, client_gone
from ransen.services.base.requests import check_key, decoding
from ransen.services.fights.fights import Loaded

T = TypeVar("T")

BAD_QUERY = Malformed.declare("malformed", "In the query string: {cause}", "クエリ文字列の誤り：{cause}")
NO_SUCH_RULESET = NotFound.declare(
    "not_found",
    "There is no such ruleset. Use one of: {choices}.",
    "そのシステムはありません。次から選んでください：{choices}。",
)
BAD_LAST_EVENT_ID = Malformed.declare(
    "malformed",
    "`Last-Event-ID` must be the `id` of the last event received.",
    "`Last-Event-ID` には、最後に受け取ったイベントの `id` を指定してください。",
)
GIVEN_TWICE = Malformed.declare(
    "malformed",
    "In the query string: `{name}` is given twice. Give it once.",
    "クエリ文字列に `{name}` が二度あります。一度だけ指定してください。",
)


class ApiConnection(ASGIConnection[Any, Seat, Any, State]):
    """What a request and a WebSocket have in common."""

    def __init__(self, scope: Scope, receive: Receive = empty_receive, send: Send = empty_send) -> None:
        super().__init__(scope, receive, send)
        state = scope["litestar_app"].state
        self.services: Services = state["services"]
        self.settings: Settings = state["settings"]
        self._raw_headers = dict(scope["headers"])

    def header(self, name: bytes) -> str | None:
        """`name` is in lower case. This is quicker than `headers`, which first decodes them all."""
        value = self._raw_headers.get(name)
        return None if value is None else value.decode(errors="replace")

    @property
    def seat(self) -> Seat:
        """The caller's seat. The guard sets it, on the routes that need one."""
        seat: Seat = self.scope["user"]
        return seat

    @property
    def language(self) -> Language:
        """The language that problems are worded in."""
        chosen: Language | None = self.scope["state"].get("language")
        return chosen or preferred_language(self.header(b"accept-language") or "")

    def speak(self, language: Language | None) -> Language:
        """Lets a request's body overrule `Accept-Language`."""
        self.scope["state"]["language"] = language
        return self.language

    def parse_query(self, shape: type[T]) -> T:
        given: dict[str, str] = {}
        for name, value in self.query_params.items():
            if given.setdefault(name, value) != value:
                raise GIVEN_TWICE(name=name)
        try:
            return msgspec.convert(given, shape, strict=False)
        except msgspec.ValidationError as error:
            raise BAD_QUERY(cause=explained(error, shape)) from None

    async def fight(self) -> Loaded:
        """The path's `{fight}` at its latest version, if the caller may see it."""
        return await self.services.fights.seen_by(self.path_params["fight"], self.seat)

    def ruleset(self, ruleset_id: str | None = None) -> Ruleset:
        """The path's `{ruleset}`, unless another is named."""
        rulesets, ruleset_id = self.services.rulesets, ruleset_id or self.path_params["ruleset"]
        if ruleset_id not in rulesets:
            raise NO_SUCH_RULESET(choices=tuple(rulesets))
        return rulesets[ruleset_id]


class ApiRequest(Request[Seat, Any, State], ApiConnection):
    async def body(self) -> bytes:
        """Without the byte order mark that editors on Windows put at the start of a file."""
        body = await super().body()
        client_gone.set(self.disconnected)
        return body.removeprefix(BOM_UTF8)

    async def parse_body(self, shape: type[T]) -> T:
        """Decodes strictly, where Litestar's `data` would take "1" for 1. No body reads as `{}`."""
        body = await self.body()
        return await self.decode(shape, body, lambda text: msgspec.json.decode(text or b"{}", type=shape))

    async def parse_content(self) -> Content:
        """The body, as content of the path's ruleset."""
        ruleset = self.ruleset()
        return await self.decode(ruleset.types.content, await self.body(), ruleset.codec.content)

    async def parse_sheet(self, ruleset: Ruleset, document: msgspec.Raw) -> Sheet:
        return await self.decode(ruleset.types.sheet, bytes(document), ruleset.codec.sheet)

    async def decode(self, shape: object, document: bytes, decoder: Callable[[bytes], T]) -> T:
        """A large document is decoded in the table's thread. A route with no seat takes only small ones."""

        def decoded() -> T:
            with decoding(shape, document):
                return decoder(document)

        is_large = len(document) > QUICK_BYTES and self.scope.get("user") is not None
        return await self.compute(decoded) if is_large else decoded()

    async def compute(self, work: Callable[[], T]) -> T:
        """Runs costly, pure work in the thread of the caller's table."""
        return await self.services.ports.work.run(self.seat.table, work)

    def idempotency_key(self) -> str | None:
        return check_key(self.header(b"idempotency-key"))

    def last_event_id(self, default: int | None) -> int | None:
        if not (text := self.headers.get("last-event-id")):
            return default
        try:
            cursor: int = msgspec.convert(text, Annotated[int, Meta(ge=0, le=MAX_VERSION)], strict=False)
        except msgspec.ValidationError:
            raise BAD_LAST_EVENT_ID() from None
        return cursor

    async def disconnected(self) -> None:
        """Returns when the client hangs up. Read the body first, since this discards what is left of it."""
        while (await self.receive())["type"] != "http.disconnect":
            pass


class ApiSocket(WebSocket[Seat, Any, State], ApiConnection):
    pass
