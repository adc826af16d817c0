"""Adds imports, pictures, the library and players' proposals to the services."""

from functools import partial

from ransen.infra.file_readers import FileReaders
from ransen.infra.postgres.database import Database
from ransen.infra.postgres.imports import PostgresImports
from ransen.infra.postgres.library import PostgresLibrary
from ransen.infra.postgres.pictures import PostgresPictures
from ransen.infra.postgres.proposals import PostgresProposals
from ransen.infra.settings import Settings
from ransen.services.assembly import Services
from ransen.services.imports.keeping.importer import Importer
from ransen.services.imports.keeping.numbers import adopted
from ransen.services.imports.keeping.packs import Packs
from ransen.services.tables.entries import Entries
from ransen.services.tables.library import Library
from ransen.services.tables.picture_check import require_pictures
from ransen.services.tables.pictures import Pictures
from ransen.services.tables.proposals import Proposals


def install(services: Services, database: Database, settings: Settings) -> None:
    work = services.ports.work
    pictures, library = Pictures(PostgresPictures(database)), Library(PostgresLibrary(database), work)
    services.add(pictures)
    services.decider.checks.append(partial(require_pictures, pictures))
    services.add(library)
    proposals = Proposals(
        PostgresProposals(database), library, pictures, services.contents, work, services.rulesets, adopted
    )
    services.add(proposals)
    services.add(Entries(services.contents, library))
    memory, limit = PostgresImports(database), settings.max_file_bytes
    packs = Packs(services.contents, pictures, library, memory, work, limit)
    services.add(packs)
    services.add(
        Importer(
            FileReaders().read, services.contents, pictures, library, proposals, packs, memory, work, limit
        )
    )
