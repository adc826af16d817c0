"""The Litestar app of one worker process."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from litestar import Litestar
from litestar.config.cors import CORSConfig
from litestar.types import ASGIApp, ControllerRouterHandler

from ransen.api.server.http.dispatch import handlers
from ransen.api.server.http.problems import answer_with_problem
from ransen.api.server.http.shortcut import Shortcut
from ransen.api.server.page import page
from ransen.api.server.routes import ROUTES
from ransen.api.server.routes.commands import send_command
from ransen.api.server.socket.session import socket_handler
from ransen.api.wiring import open_services
from ransen.infra.settings import Settings
from ransen.services.assembly import Services

# Every virtual tabletop is another origin. No cookie is ever read, so a page has only its own token.
ANY_ORIGIN = CORSConfig(
    allow_headers=["Authorization", "Content-Type", "Idempotency-Key", "Last-Event-ID", "Cache-Control"],
    allow_methods=["GET", "POST", "PUT", "PATCH", "DELETE"],
    expose_headers=["Retry-After", "Content-Disposition"],
    max_age=7200,
)


def create_app(settings: Settings, stopping: asyncio.Event) -> ASGIApp:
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

    route_handlers: list[ControllerRouterHandler] = [
        *handlers(ROUTES, settings),
        socket_handler(settings),
        page,
    ]
    app = Litestar(
        route_handlers,
        lifespan=[lifespan],
        exception_handlers={Exception: answer_with_problem},
        cors_config=ANY_ORIGIN,
        logging_config=None,
        openapi_config=None,
    )
    return Shortcut(app, send_command, settings)


async def _end_streams(services: Services, stopping: asyncio.Event) -> None:
    await stopping.wait()
    services.streams.stop()
