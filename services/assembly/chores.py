"""The background work of the core services, and how often each runs."""

from ransen.services.access.rates import Rates
from ransen.services.access.streams import Streams
from ransen.services.base.background import Task, every
from ransen.services.commands.expiry import Expiry
from ransen.services.feeds.feeds import Feeds
from ransen.services.fights.projector import ABANDONED_S, Projector

EXPIRE_S = 0.5
PROJECT_S = 2.0
REPORT_RATES_S = 0.25


def core_chores(
    expiry: Expiry, projector: Projector, feeds: Feeds, rates: Rates, streams: Streams, check_s: float
) -> list[Task]:
    return [
        every(EXPIRE_S, expiry.expire_overdue, overlapping=True),
        every(PROJECT_S, projector.project_noted),
        every(ABANDONED_S, projector.project_abandoned),
        every(REPORT_RATES_S, rates.report),
        every(check_s, feeds.check),
        every(check_s, streams.end_revoked),
        every(check_s, streams.report),
    ]
