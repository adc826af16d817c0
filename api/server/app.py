"""The Litestar app of one worker process."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from litestar import Litestar
from litestar.datastructures import State

from ransen.api.server.http.errors import handle_error
from ransen.api.server.http.handlers import litestar_handler
from ransen.api.server.http.middleware import with_common_headers
from ransen.api.server.http.request import ApiRequest, ApiSocket
from ransen.api.server.page import page
from ransen.api.server.routes import ROUTES
from ransen.api.server.socket.session import serve_socket
from ransen.api.wiring import open_services
from ransen.infra.settings import Settings
from ransen.services.assembly import Services


def create_app(settings: Settings, stopping: asyncio.Event) -> Litestar:
    """Open streams end when `stopping` is set, so that the server need not wait for their clients."""

    @asynccontextmanager
    async def lifespan(app: Litestar) -> AsyncIterator[None]:
        async with open_services(settings) as services:
            app.state["services"] = services
            tasks = [asyncio.ensure_future(task()) for task in services.tasks]
            tasks.append(asyncio.create_task(_end_streams(services, stopping)))
            try:
                yield
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.wait(tasks)

    app = Litestar(
        [*(litestar_handler(route, settings) for route in ROUTES), serve_socket, page],
        lifespan=[lifespan],
        state=State({"settings": settings, "routes": tuple(ROUTES)}),
        request_class=ApiRequest,
        websocket_class=ApiSocket,
        exception_handlers={Exception: handle_error},  # type: ignore[dict-item]
        logging_config=None,
        openapi_config=None,
    )
    # Litestar's `middleware` runs inside its router, where it would miss a 404, a 405 and a preflight.
    app.asgi_handler = with_common_headers(app.asgi_handler)
    return app


async def _end_streams(services: Services, stopping: asyncio.Event) -> None:
    await stopping.wait()
    services.streams.stop()
