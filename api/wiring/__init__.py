"""The one place where the services meet Postgres and Redis."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime

from ransen.api.wiring import audit, files, integrations, simulation
from ransen.infra import metrics
from ransen.infra.postgres.database import open_database
from ransen.infra.postgres.fights import PostgresFights
from ransen.infra.postgres.projections import PostgresProjections
from ransen.infra.postgres.tables import PostgresTables
from ransen.infra.postgres.usage import PostgresUsage
from ransen.infra.redis_bus import NoBus, RedisBus
from ransen.infra.settings import Settings
from ransen.services.assembly import Ports, Services

# A feature adds its services, indexes, listeners and background tasks to the core.
FEATURES = (integrations.install, metrics.install, files.install, audit.install, simulation.install)


@asynccontextmanager
async def open_services(settings: Settings) -> AsyncIterator[Services]:
    """The services, on a migrated database. Running their `tasks` is left to a caller that serves."""
    async with open_database(settings) as database:
        bus = RedisBus(settings.redis_url) if settings.redis_url else NoBus()
        ports = Ports(
            tables=PostgresTables(database),
            fights=PostgresFights(database),
            projections=PostgresProjections(database),
            usage=PostgresUsage(database, settings.feed_check_s),
            bus=bus,
            clock=lambda: datetime.now(UTC),
        )
        services = Services(ports, settings)
        services.tasks.append(bus.run)
        for install in FEATURES:
            install(services, database, settings)
        yield services
