"""Adds explanations, copies and the index of rulings to the services."""

from infra.postgres.database import Database
from infra.postgres.rulings import PostgresRulings
from infra.settings import Settings
from services.assembly import Services
from services.audit.copies import Copies
from services.audit.narrator import Narrator
from services.audit.rulings import Rulings


def install(services: Services, database: Database, _settings: Settings) -> None:
    rulings = Rulings(PostgresRulings(database), services.projector)
    services.projector.indexes.append(rulings)
    services.add(rulings)
    services.add(Narrator(services.ports.fights, services.fights))
    services.add(Copies(services.ports.fights, services.fights, services.creation))
