"""Adds explanations, copies and the index of rulings to the services."""

from ransen.infra.postgres.database import Database
from ransen.infra.postgres.rulings import PostgresRulings
from ransen.infra.settings import Settings
from ransen.services.assembly import Services
from ransen.services.audit.copies import Copies
from ransen.services.audit.narrator import Narrator
from ransen.services.audit.rulings import Rulings


def install(services: Services, database: Database, _settings: Settings) -> None:
    rulings = Rulings(PostgresRulings(database), services.projector)
    services.projector.indexes.append(rulings)
    services.add(rulings)
    services.add(Narrator(services.ports.fights, services.fights))
    services.add(Copies(services.ports.fights, services.fights, services.creation))
