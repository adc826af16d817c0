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

TOO_MANY_MARKS = TooLarge.declare(
    "too_large",
    "The save has over {limit} tags and attributes. Save fewer pieces at once.",
    "セーブデータのタグと属性が {limit} 個を超えています。コマを分けて保存してください。",
)
TOO_MANY_FILES = TooLarge.declare(
    "too_large",
    "The zip holds over {limit} files. Zip only its data.xml.",
    "zip のファイルが {limit} 個を超えています。data.xml だけを圧縮してください。",
)
TOO_LARGE_UNPACKED = TooLarge.declare(
    "too_large",
    "Unpacked, the zip is over {max_unpacked_bytes} bytes. Send only its data.xml.",
    "zip を展開すると {max_unpacked_bytes} バイトを超えます。data.xml だけを送ってください。",
)

UNUSUAL_ZIP = Unreadable.declare(
    "unreadable_file",
    "The zip is packed in an unusual way. Send it as Udonarium saved it.",
    "zip の圧縮方式が特殊です。ユドナリウムが保存したまま送ってください。",
)
DAMAGED_ZIP = Unreadable.declare(
    "unreadable_file",
    "The zip is damaged, cut short or locked: {cause}",
    "zip が壊れているか、途中で切れているか、パスワード付きです。保存し直してください。",
)
DAMAGED_XML = Unreadable.declare(
    "unreadable_file",
    "The XML is damaged, or not in UTF-8: {cause}",
    "XML が壊れているか、UTF-8 ではありません。保存し直してください。",
)
HAS_DOCTYPE = Unreadable.declare(
    "unreadable_file",
    "The file has a DOCTYPE, which no Udonarium save has. Is it a web page?",
    "ユドナリウムのセーブデータにはない DOCTYPE があります。ウェブページではありませんか。",
)


class Save:
    """`roots` are its `room` and `character` elements."""

    def __init__(self, data: bytes, max_unpacked_bytes: int) -> None:
        self._members: list[ZipInfo] = []
        documents = self._unpack(data, max_unpacked_bytes) if data.startswith(b"PK") else [data]
        # Parsed, each tag and attribute takes many times the room of its text.
        if sum(document.count(b"<") + document.count(b"=") for document in documents) > MAX_MARKS:
            raise TOO_MANY_MARKS(limit=MAX_MARKS)
        self.roots = [root for root in map(_parse, documents) if root.tag in ROOTS]

    def image(self, identifier: str) -> bytes | None:
        member = next((m for m in self._members if PurePosixPath(m.filename).stem == identifier), None)
        return None if member is None else self._read(member, member.file_size)

    def _unpack(self, data: bytes, max_unpacked_bytes: int) -> list[bytes]:
        if data.count(ZIP_ENTRY) > MAX_MEMBERS:
            raise TOO_MANY_FILES(limit=MAX_MEMBERS)
        with _unzipping():
            self._zip = ZipFile(io.BytesIO(data))
        self._members = self._zip.infolist()
        if sum(member.file_size for member in self._members) > max_unpacked_bytes:
            raise TOO_LARGE_UNPACKED(max_unpacked_bytes=max_unpacked_bytes)
        documents = [member for member in self._members if member.filename.lower().endswith(".xml")]
        return [self._read(m, m.file_size) for m in documents if HOLDS_PIECES.search(self._read(m, 1024))]

    def _read(self, member: ZipInfo, size_bytes: int) -> bytes:
        # Only these two methods unpack no more than is asked for.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise UNUSUAL_ZIP()
        with _unzipping(), self._zip.open(member) as stream:
            return stream.read(size_bytes)


@contextmanager
def _unzipping() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError) as error:
        raise DAMAGED_ZIP(cause=str(error)) from None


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
        raise DAMAGED_XML(cause=str(error)) from None
    return builder.close()


def _refuse_doctype(*declared: object) -> None:
    raise HAS_DOCTYPE()
