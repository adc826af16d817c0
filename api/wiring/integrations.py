"""Wires what other programs connect through: tickets, the table's feed, webhooks and dice bots."""

from ransen.infra.maintenance.restore_points import PostgresRestorePoints
from ransen.infra.postgres.arrivals import PostgresArrivals
from ransen.infra.postgres.database import Database
from ransen.infra.postgres.dice_bots import PostgresDiceBots
from ransen.infra.postgres.repeats import PostgresRepeats
from ransen.infra.postgres.webhooks import PostgresWebhooks
from ransen.infra.settings import Settings
from ransen.infra.webhooks.destinations import Destinations
from ransen.infra.webhooks.sender import HttpSender
from ransen.services.access.repeats import Repeats
from ransen.services.access.tickets import Tickets
from ransen.services.assembly import Services
from ransen.services.base.background import every
from ransen.services.chat.bot_answers import BotAnswers
from ransen.services.chat.dice_bots import DiceBots
from ransen.services.feeds.arrivals import Arrivals
from ransen.services.feeds.resuming import ResumeCheck
from ransen.services.webhooks.dispatcher import Dispatcher
from ransen.services.webhooks.registry import Webhooks

# Commits gather this long, so that one query looks for the webhooks of all their tables.
DISPATCH_S = 0.1
FORGET_KEYS_S = 600


def install(services: Services, database: Database, settings: Settings) -> None:
    services.add(Tickets(services.ports.tables, services.ports.clock, settings.ticket_s))
    repeats = Repeats(PostgresRepeats(database))
    services.add(repeats)
    services.tasks.append(every(FORGET_KEYS_S, repeats.forget_old))
    services.add(ResumeCheck(PostgresRestorePoints(database), services.ports.fights))
    arrivals = Arrivals(PostgresArrivals(database), services.ports.bus)
    services.add(arrivals)
    services.creation.listeners.append(arrivals.announce)
    services.tasks.append(every(settings.feed_check_s, arrivals.check))
    _install_webhooks(services, database, settings)
    _install_dice_bots(services, database)


def _install_dice_bots(services: Services, database: Database) -> None:
    store, ports = PostgresDiceBots(database), services.ports
    services.add(DiceBots(store, services.tables))
    services.add(
        BotAnswers(
            store,
            ports.tables,
            ports.fights,
            services.projector,
            services.fights,
            services.lines,
            ports.clock,
        )
    )


def _install_webhooks(services: Services, database: Database, settings: Settings) -> None:
    store = PostgresWebhooks(database)
    sender = HttpSender(Destinations(settings.webhook_allow_private), settings.webhook_timeout_s)
    # Between two renewals of a lease lie one attempt and at most three queries.
    lease_s = settings.webhook_timeout_s + 3 * settings.database_timeout_s
    dispatcher = Dispatcher(store, services.ports.fights, sender, lease_s)
    services.add(Webhooks(store, sender, dispatcher))
    services.feeds.listeners.append(lambda fight, _: dispatcher.note(fight.table))
    services.creation.listeners.append(lambda fight: dispatcher.note(fight.table))
    services.tasks += [
        every(DISPATCH_S, dispatcher.start_noted),
        every(settings.feed_check_s, dispatcher.note_unchecked),
        dispatcher.stop_with_the_server,
    ]
