"""Prometheus metrics. Labels come from a fixed set, and never from a request."""

import os
from functools import cache

from prometheus_client import (
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    disable_created_metrics,
    generate_latest,
)
from prometheus_client.multiprocess import MultiProcessCollector

from ransen.infra.postgres.database import Database
from ransen.infra.settings import Settings
from ransen.services.assembly import Services
from ransen.services.base.background import every

SAMPLE_S = 2

disable_created_metrics()  # type: ignore[no-untyped-call]

_requests = Histogram(
    "ransen_request_seconds",
    "Time until an answer is ready; for a stream, until it opens.",
    ["method", "route", "status"],
    buckets=(0.001, 0.005, 0.025, 0.1, 0.5, 2.5),
)
_cache = Counter("ransen_fight_lookups", "Look-ups of a fight's state in memory.", ["result"])
_streams = Gauge("ransen_open_streams", "Open feeds.", multiprocess_mode="livesum")
_pending = Gauge("ransen_pending_commands", "Commands in progress or queued.", multiprocess_mode="livesum")
_cached = Gauge("ransen_cached_fights", "Fights held in memory.", multiprocess_mode="livesum")


@cache
def request_timer(method: str, route: str, status: int) -> Histogram:
    return _requests.labels(method, route, status)


class Metrics:
    """Samples the services' counters on a timer, which keeps metrics off the path of a command."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._hits = self._misses = 0

    async def sample(self) -> None:
        fights = self._services.fights
        _cache.labels("hit").inc(fights.hits - self._hits)
        _cache.labels("miss").inc(fights.misses - self._misses)
        self._hits, self._misses = fights.hits, fights.misses
        _cached.set(len(fights))
        _streams.set(len(self._services.streams))
        _pending.set(self._services.commands.fight_queue.pending)

    async def exposition(self) -> bytes:
        """The whole node's metrics: its workers share theirs through files."""
        await self.sample()
        if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
            return generate_latest(REGISTRY)
        registry = CollectorRegistry()
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        return generate_latest(registry)


def install(services: Services, database: Database, settings: Settings) -> None:
    metrics = Metrics(services)
    services.add(metrics)
    services.tasks.append(every(SAMPLE_S, metrics.sample))
