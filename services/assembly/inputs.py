"""What the services are built from: ports to the outside, and settings."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from ransen.services.access.usage import UsageStore
from ransen.services.base.fair_work import FairWork
from ransen.services.base.ports import Bus, Clock, FightStore, ProjectionStore, TableStore


@dataclass(frozen=True)
class Ports:
    tables: TableStore
    fights: FightStore
    projections: ProjectionStore
    usage: UsageStore
    bus: Bus
    clock: Clock
    random_bytes: Callable[[int], bytes] = secrets.token_bytes
    work: FairWork = field(default_factory=FairWork)


class Tuning(Protocol):
    """The settings that the services read."""

    @property
    def admin_token(self) -> str: ...
    @property
    def cached_fights(self) -> int: ...
    @property
    def cache_bytes(self) -> int: ...
    @property
    def max_pending_commands(self) -> int: ...
    @property
    def max_fight_bytes(self) -> int: ...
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
