"""Turns each declared route into a Litestar route handler."""

from litestar.config.compression import CompressionConfig
from litestar.di import Provide
from litestar.handlers import HTTPRouteHandler
from litestar.middleware import DefineMiddleware
from litestar.middleware.compression import CompressionMiddleware
from litestar.types import Method, Middleware

from ransen.api.server.http.guards import require_access
from ransen.api.server.http.hot_route import hot_app
from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, Query, Route
from ransen.infra.settings import Settings

GZIP = CompressionConfig("gzip", minimum_size=4096, gzip_compress_level=4)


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
        middleware=_middleware(route),
        opt={"route": route},
    )
    return declare(route.handler)


def _middleware(route: Route) -> list[Middleware]:
    if route.hot:  # This one answers by itself, and never calls the `app` that it is given.
        return [lambda app: hot_app(route)]
    # Only public answers are compressed, since the compressed length of a secret can give it away.
    if route.access is Access.PUBLIC and route.method == "GET":
        return [DefineMiddleware(CompressionMiddleware, config=GZIP)]
    return []


def litestar_path(path: str) -> str:
    return path.replace("}", ":str}")


async def _query_parameters(request: ApiRequest) -> Query:
    """One struct for all of them, since Litestar's separate parameters let an unknown one pass."""
    route: Route = request.route_handler.opt["route"]
    return request.parse_query(route.query)
