"""Adds imports, pictures and the library to the services."""

from infra.file_readers import FileReaders
from infra.postgres.database import Database
from infra.postgres.library import PostgresLibrary
from infra.postgres.pictures import PostgresPictures
from infra.settings import Settings
from services.assembly import Services
from services.imports.importer import Importer
from services.library import Library
from services.pictures import Pictures


def install(services: Services, database: Database, settings: Settings) -> None:
    pictures, library = Pictures(PostgresPictures(database)), Library(PostgresLibrary(database))
    services.add(pictures)
    services.add(library)
    services.add(Importer(FileReaders().read, services.contents, pictures, library, settings.max_file_bytes))
