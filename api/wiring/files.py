"""Adds imports, pictures and the library to the services."""

from ransen.infra.file_readers import FileReaders
from ransen.infra.postgres.database import Database
from ransen.infra.postgres.library import PostgresLibrary
from ransen.infra.postgres.pictures import PostgresPictures
from ransen.infra.settings import Settings
from ransen.services.assembly import Services
from ransen.services.imports.importer import Importer
from ransen.services.tables.library import Library
from ransen.services.tables.pictures import Pictures


def install(services: Services, database: Database, settings: Settings) -> None:
    pictures, library = Pictures(PostgresPictures(database)), Library(PostgresLibrary(database))
    services.add(pictures)
    services.add(library)
    services.add(Importer(FileReaders().read, services.contents, pictures, library, settings.max_file_bytes))
