"""Takes the busiest route straight to its handler, past the router and middleware that it has no use for."""

import re
from typing import cast

from litestar import Litestar
from litestar.types import HTTPScope, Receive, Scope, Send

from ransen.api.server.http.call import Call
from ransen.api.server.http.dispatch import serve_route
from ransen.api.server.http.route import Route
from ransen.infra.settings import Settings


class Shortcut:
    """A browser's request goes the long way, for its CORS headers. Both ways end in `serve_route`."""

    def __init__(self, app: Litestar, route: Route, settings: Settings) -> None:
        self.app = app
        self._route = route
        self._settings = settings
        self._match = re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>\\w+)", route.path), re.ASCII).fullmatch

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == self._route.method and (match := self._match(scope["path"])):
            scope["path_params"] = match.groupdict()
            call = Call(self.app.state["services"], self._settings, cast(HTTPScope, scope), receive)
            if call.header(b"origin") is None:
                return await serve_route(self._route, call, send)
        return await self.app(scope, receive, send)
