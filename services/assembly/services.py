"""The core services of one process, and the place where features add theirs."""

from collections.abc import Mapping
from typing import TypeVar, cast

from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.rulesets import RULESETS
from ransen.services.access.auth import Auth
from ransen.services.access.rates import Rates
from ransen.services.access.streams import Streams
from ransen.services.assembly.chores import core_chores
from ransen.services.assembly.inputs import Ports, Tuning
from ransen.services.autoplay.orders import Orders
from ransen.services.autoplay.standing import StandingAutoplay
from ransen.services.base.background import Task
from ransen.services.base.cache_shares import CacheShare
from ransen.services.chat.lines import Lines
from ransen.services.commands.carrying import Carrier
from ransen.services.commands.commands import Commands
from ransen.services.commands.committing import Committer
from ransen.services.commands.creation import Creation
from ransen.services.commands.deciding import Decider
from ransen.services.commands.expiry import Expiry
from ransen.services.commands.fight_queue import FightQueue
from ransen.services.feeds.feed_formats import FeedFormats
from ransen.services.feeds.feeds import Feeds
from ransen.services.fights.cache import FightCache
from ransen.services.fights.fights import Fights
from ransen.services.fights.history import History
from ransen.services.fights.projector import Projector
from ransen.services.tables.content import Contents
from ransen.services.tables.tables import Tables

T = TypeVar("T")


class Services:
    def __init__(self, ports: Ports, tuning: Tuning, rulesets: Mapping[str, Ruleset] = RULESETS) -> None:
        self.rulesets = rulesets
        self.ports = ports
        self.auth = Auth(ports.tables, tuning.admin_token, ports.clock)
        self.rates = Rates(ports.usage, tuning.rate_limit, tuning.rate_burst, tuning.gm_rate_limit)
        self.streams = Streams(ports.tables, ports.usage, tuning.max_streams)
        self.tables = Tables(ports.tables, ports.clock)
        self.feeds = Feeds(ports.fights, ports.bus)
        cache = FightCache(tuning.cached_fights, CacheShare.FIGHTS.of(tuning.cache_bytes))
        self.fights = Fights(ports.fights, rulesets, cache, ports.work)
        self.contents = Contents(
            ports.tables, ports.work, tuning.max_fight_bytes, CacheShare.CONTENT.of(tuning.cache_bytes)
        )
        self.history = History(ports.fights, self.fights)
        self.feed_formats = FeedFormats(self.feeds, self.fights)
        self.projector = Projector(ports.projections, self.fights)
        self.decider = Decider(ports.fights, self.fights, self.contents, ports.clock, ports.random_bytes)
        carrier, fight_queue = Carrier(ports.tables, self.fights), FightQueue(tuning.max_pending_commands)
        committer = Committer(ports.fights, self.fights, self.decider, self.feeds, self.auth)
        self.commands = Commands(self.fights, committer, carrier, self.auth, fight_queue)
        self.expiry = Expiry(ports.fights, self.commands, ports.clock)
        self.lines = Lines(ports.fights, self.fights, self.decider, committer, fight_queue)
        self.orders = Orders(self.fights, committer, fight_queue)
        standing = StandingAutoplay(self.fights, self.commands, self.orders)
        self.expiry.listeners.append(standing.note)
        self.creation = Creation(
            ports.fights,
            self.fights,
            self.decider,
            carrier,
            self.feeds,
            self.tables,
            rulesets,
            ports.random_bytes,
            ports.work,
        )
        self.feeds.listeners.append(self.projector.note)
        self.creation.listeners.append(self.projector.note)
        self.tasks: list[Task] = core_chores(
            self.expiry, self.projector, self.feeds, self.rates, self.streams, tuning.feed_check_s
        )
        self.tasks.append(standing.run)
        self._added: dict[type, object] = {}

    def add(self, service: object) -> None:
        """Keep a feature's service, which `services[ItsClass]` then finds."""
        self._added[type(service)] = service

    def __getitem__(self, kind: type[T]) -> T:
        return cast(T, self._added[kind])
