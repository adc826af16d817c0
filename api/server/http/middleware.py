"""What every HTTP response gets, errors included: CORS and safety headers, and a sample in the metrics."""

from time import perf_counter

from litestar.config.cors import CORSConfig
from litestar.enums import ScopeType
from litestar.response.base import ASGIResponse
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from ransen.infra.metrics import request_timer
from ransen.services.base.fair_work import client_gone

# Every virtual tabletop is another origin. No cookie is ever read, so a page has only its own token.
ANY_ORIGIN = CORSConfig(
    allow_headers=[
        "Authorization",
        "Cache-Control",
        "Content-Type",
        "Idempotency-Key",
        "Last-Event-ID",
        "Ransen-Seat",
    ],
    allow_methods=["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"],
    expose_headers=["Retry-After", "Content-Disposition"],
    max_age=7200,
)
# With any origin allowed these never vary, so they are encoded once. Litestar's CORS middleware
# works them out for each response.
_CORS = [(name.lower().encode(), value.encode()) for name, value in ANY_ORIGIN.simple_headers.items()]
# Answers hold users' text, which no browser may take for a page.
_ALWAYS = [*_CORS, (b"x-content-type-options", b"nosniff")]
# Answers differ by token. Only a response that has its own `Cache-Control` may be cached.
_UNCACHED = [*_ALWAYS, (b"cache-control", b"no-store")]


def with_common_headers(app: ASGIApp) -> ASGIApp:
    preflight = ASGIResponse(status_code=204, headers=ANY_ORIGIN.preflight_headers)

    async def middleware(scope: Scope, receive: Receive, send: Send) -> None:
        client_gone.set(None)  # A request can inherit the context of the last one on its connection.
        if scope["type"] != ScopeType.HTTP:
            return await app(scope, receive, send)
        method = scope["method"]
        if method == "OPTIONS" and any(name == b"origin" for name, _ in scope["headers"]):
            return await preflight(scope, receive, send)
        began = perf_counter()

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = message["headers"]
                message["headers"] = [*own, *(_ALWAYS if b"cache-control" in dict(own) else _UNCACHED)]
                if route := scope.get("path_template"):
                    request_timer(method, route, message["status"]).observe(perf_counter() - began)
            await send(message)

        return await app(scope, receive, send_with_headers)

    return middleware
