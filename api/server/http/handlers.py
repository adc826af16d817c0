"""Turns each declared route into a Litestar route handler."""

from typing import Any

from litestar.di import Provide
from litestar.handlers import HTTPRouteHandler
from litestar.types import ASGIApp, Method, Receive, Scope, Send

from ransen.api.server.http.guards import require_access
from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, Handler, Query, Route
from ransen.infra.settings import Settings


def litestar_handler(route: Route, settings: Settings) -> HTTPRouteHandler:
    # The HTTP server leaves out the body of an answer to HEAD.
    methods: list[Method] = ["GET", "HEAD"] if route.method == "GET" else [route.method]
    declare = HTTPRouteHandler(
        litestar_path(route.path),
        http_method=methods,
        status_code=route.status,
        media_type=None if "*" in route.answer_media else route.answer_media,
        guards=[] if route.access is Access.PUBLIC else [require_access],
        request_max_body_size=getattr(settings, route.limit),
        dependencies={"params": Provide(_query_parameters)},
        opt={"route": route},
    )
    return declare(_without_injection(route) if route.hot else route.handler)


def litestar_path(path: str) -> str:
    return path.replace("}", ":str}")


async def _query_parameters(request: ApiRequest) -> Query:
    """One struct for all of them, since Litestar's separate parameters let an unknown one pass."""
    route: Route = request.route_handler.opt["route"]
    return request.parse_query(route.query)


def _without_injection(route: Route) -> Handler:
    """Calls the handler with only the request, and sends the bytes that it returns.

    The request passes the same router, guard, body limit and error handler as any other. It skips
    Litestar's building of arguments and of a response object: `python -m tests.bench.routing` times both.
    """
    content_type = (b"content-type", route.answer_media.encode())

    async def respond(scope: Scope, receive: Receive, send: Send) -> None:
        body: bytes = await route.handler(ApiRequest(scope, receive, send))
        headers: Any = [content_type, (b"content-length", b"%d" % len(body))]
        await send({"type": "http.response.start", "status": route.status, "headers": headers})
        await send({"type": "http.response.body", "body": body, "more_body": False})

    async def handler() -> ASGIApp:
        return respond

    return handler
