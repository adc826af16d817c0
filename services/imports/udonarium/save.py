"""Opens a save, bare XML or a zip, within limits that hold however it was packed."""

import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from ransen.services.base.errors import TooLarge
from ransen.services.imports.reading import Unreadable

MAX_MEMBERS = 10_000
MAX_MARKS = 500_000
ZIP_ENTRY = b"PK\x01\x02"
ROOTS = ("room", "character")
# The chat log beside them can be far longer, so it is never parsed.
HOLDS_PIECES = re.compile(rb"<(room|character)[\s>]")


class Save:
    """`roots` are its `room` and `character` elements."""

    def __init__(self, data: bytes, max_unpacked_bytes: int) -> None:
        self._members: list[ZipInfo] = []
        documents = self._unpack(data, max_unpacked_bytes) if data.startswith(b"PK") else [data]
        # Parsed, each tag and attribute takes many times the room of its text.
        if sum(document.count(b"<") + document.count(b"=") for document in documents) > MAX_MARKS:
            raise TooLarge(f"The save has over {MAX_MARKS:,} tags and attributes. Save fewer pieces at once.")
        self.roots = [root for root in map(_parse, documents) if root.tag in ROOTS]

    def image(self, identifier: str) -> bytes | None:
        member = next((m for m in self._members if PurePosixPath(m.filename).stem == identifier), None)
        return None if member is None else self._read(member, member.file_size)

    def _unpack(self, data: bytes, max_unpacked_bytes: int) -> list[bytes]:
        if data.count(ZIP_ENTRY) > MAX_MEMBERS:
            raise TooLarge(f"The zip holds over {MAX_MEMBERS:,} files. Zip only its data.xml.")
        with _unzipping():
            self._zip = ZipFile(io.BytesIO(data))
        self._members = self._zip.infolist()
        if sum(member.file_size for member in self._members) > max_unpacked_bytes:
            raise TooLarge(f"Unpacked, the zip is over {max_unpacked_bytes:,} bytes. Send only its data.xml.")
        documents = [member for member in self._members if member.filename.lower().endswith(".xml")]
        return [self._read(m, m.file_size) for m in documents if HOLDS_PIECES.search(self._read(m, 1024))]

    def _read(self, member: ZipInfo, size_bytes: int) -> bytes:
        # Only these two methods unpack no more than is asked for.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Unreadable("The zip is packed in an unusual way. Send it as Udonarium saved it.")
        with _unzipping(), self._zip.open(member) as stream:
            return stream.read(size_bytes)


@contextmanager
def _unzipping() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError) as error:
        raise Unreadable(f"The zip is damaged, cut short or locked: {error}") from None


def _parse(document: bytes) -> Element:
    """With no DOCTYPE and no namespaces, nothing in a document can expand or name an outside file."""
    builder, parser = TreeBuilder(), expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.data
    parser.StartDoctypeDeclHandler = _refuse_doctype
    try:
        parser.Parse(document.lstrip(), True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise Unreadable(f"The XML is damaged, or not in UTF-8: {error}") from None
    return builder.close()


def _refuse_doctype(*declared: object) -> None:
    raise Unreadable("The file has a DOCTYPE, which no Udonarium save has. Is it a web page?")
