"""Adds explanations, copies and the index of rulings to the services."""

from ransen.infra.postgres.database import Database
from ransen.infra.postgres.pictures import PostgresPictures
from ransen.infra.postgres.rulings import PostgresRulings
from ransen.infra.settings import Settings
from ransen.services.assembly import Services
from ransen.services.audit.copies import Copies
from ransen.services.audit.narrator import Narrator
from ransen.services.audit.rulings import Rulings
from ransen.services.audit.statistics.counting import Statistician
from ransen.services.base.cache_shares import CacheShare
from ransen.services.tables.pictures import Pictures


def install(services: Services, database: Database, settings: Settings) -> None:
    narrator = Narrator(
        services.ports.fights, services.fights, CacheShare.TRANSCRIPTS.of(settings.cache_bytes)
    )
    rulings = Rulings(PostgresRulings(database), services.projector, services.fights, narrator)
    services.projector.indexes.append(rulings)
    services.add(rulings)
    services.add(narrator)
    statistics_bytes = CacheShare.STATISTICS.of(settings.cache_bytes)
    services.add(Statistician(services.ports.fights, services.fights, statistics_bytes))
    pictures = Pictures(PostgresPictures(database))
    services.add(
        Copies(
            services.ports.fights,
            services.fights,
            services.creation,
            pictures,
            services.ports.work,
            settings.max_file_bytes,
        )
    )
