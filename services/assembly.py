"""The services of one process, put together over any ports."""

from dataclasses import dataclass
from typing import Protocol, TypeVar, cast

from services.auth import Auth
from services.background import Task, every
from services.feeds import Feeds
from services.ports import Bus, Clock, FightStore, ProjectionStore, TableStore
from services.rates import Rates
from services.streams import Streams
from services.tables import Tables

T = TypeVar("T")


@dataclass(frozen=True)
class Ports:
    tables: TableStore
    fights: FightStore
    projections: ProjectionStore
    bus: Bus
    clock: Clock


class Tuning(Protocol):
    """The settings that the services read."""

    @property
    def admin_token(self) -> str: ...
    @property
    def cached_fights(self) -> int: ...
    @property
    def max_pending_commands(self) -> int: ...
    @property
    def feed_check_s(self) -> float: ...
    @property
    def rate_limit(self) -> int: ...
    @property
    def rate_burst(self) -> int: ...
    @property
    def gm_rate_limit(self) -> int: ...
    @property
    def max_streams(self) -> int: ...


class Services:
    def __init__(self, ports: Ports, tuning: Tuning) -> None:
        self.ports = ports
        self.auth = Auth(ports.tables, tuning.admin_token)
        self.rates = Rates(tuning.rate_limit, tuning.rate_burst, tuning.gm_rate_limit)
        self.streams = Streams(ports.tables, tuning.max_streams)
        self.tables = Tables(ports.tables, ports.clock)
        self.feeds = Feeds(ports.fights, ports.bus)
        self.tasks: list[Task] = [
            every(tuning.feed_check_s, self.feeds.check),
            every(tuning.feed_check_s, self.streams.end_revoked),
        ]
        self._added: dict[type, object] = {}

    def add(self, service: object) -> None:
        """Keep a feature's service, which `services[ItsClass]` then finds."""
        self._added[type(service)] = service

    def __getitem__(self, kind: type[T]) -> T:
        return cast(T, self._added[kind])
