"""Serves the one route whose speed is the server's: that of commands.

Its requests pass the same middleware, router, guard function and error handler as any other. They skip
Litestar's running of guards, reading of bodies, and building of arguments and responses, which together
cost about as much as deciding a command. `python -m tests.bench.routing` times both ways.
"""

from codecs import BOM_UTF8
from typing import Any

from litestar.exceptions.http_exceptions import RequestEntityTooLarge
from litestar.types import ASGIApp, Receive, Scope, Send

from ransen.api.server.http.guards import require_access
from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Route
from ransen.services.base.fair_work import ABANDONED, client_gone


class _HotRequest(ApiRequest):
    async def body(self) -> bytes:
        """Can be read only once."""
        limit = self.route_handler.resolve_request_max_body_size() or 0
        if int(self.header(b"content-length") or 0) > limit:
            raise RequestEntityTooLarge
        parts, size, more = [], 0, True
        while more:
            message: Any = await self.receive()
            if message["type"] != "http.request":
                raise ABANDONED()
            parts.append(message["body"])
            size, more = size + len(message["body"]), message["more_body"]
            if size > limit:
                raise RequestEntityTooLarge
        client_gone.set(self.disconnected)
        return b"".join(parts).removeprefix(BOM_UTF8)


def hot_app(route: Route) -> ASGIApp:
    """Calls the route's handler with only the request, and sends the bytes that it returns."""
    content_type = (b"content-type", route.answer_media.encode())

    async def respond(scope: Scope, receive: Receive, send: Send) -> None:
        request = _HotRequest(scope, receive, send)
        await require_access(request, scope["route_handler"])
        body: bytes = await route.handler(request)
        headers: Any = [content_type, (b"content-length", b"%d" % len(body))]
        await send({"type": "http.response.start", "status": route.status, "headers": headers})
        await send({"type": "http.response.body", "body": body, "more_body": False})

    return respond
