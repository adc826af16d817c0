"""The export: a header, a line for each commit, and then the fight's pictures.

A commit's two halves are held as JSON strings, so that their exact bytes survive.
"""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import partial
from hashlib import sha256
from io import TextIOWrapper
from itertools import islice
from typing import IO, Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.values import Id, Version
from ransen.domain.kernel.log.commit import chain
from ransen.domain.kernel.model.state import GENESIS
from ransen.services.base.records import StoredCommit

FORMAT = "ransen-log"
FORMAT_VERSION = 1
MEDIA_TYPE = "application/jsonl"
MAX_LINE_CHARACTERS = 64 * 2**20
MAX_EMPTY_LINES = 1000

Digest = Annotated[str, Meta(pattern="^[0-9a-f]{64}$", max_length=64)]

T = TypeVar("T")


class Audience(StrEnum):
    """The table's export has only the public half of each commit."""

    GM = "gm"
    TABLE = "table"


class Stamp(Struct, frozen=True):
    format: str
    format_version: int


class Header(Stamp, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    audience: Audience
    ruleset: Id
    commits: Version
    head: Digest
    pictures: Annotated[int, Meta(ge=0)] = 0


class Line(Struct, frozen=True, gc=False, forbid_unknown_fields=True, omit_defaults=True):
    version: int
    hash: Digest
    public: str
    full: str | None = None
    full_digest: Digest | None = None


class PicturePart(Struct, frozen=True, forbid_unknown_fields=True):
    """A picture takes as many lines in a row as it needs. `data` is written in base64."""

    picture: Id
    data: bytes


_NOT_AN_EXPORT = "Ransen が書き出したログではありません。ダウンロードしたファイルをそのまま使ってください。"
_NOT_GENUINE = (
    "記録の内容が、ハッシュ・ダイス・ルールのどれかと合いません。詳細は `ransen verify` で確認できます。"
)


def _damaged_line(number: int) -> str:
    return f"{number} 行目が壊れています。書き出し直してください。"


class BadLog(Exception):
    """Why a file fails verification. `version` is the first commit at fault, if the fault is in one.

    A fault with no Japanese of its own is one for an auditor, whom `ransen verify` gives the details.
    """

    def __init__(self, why: str, version: int | None = None, *, ja: str = _NOT_GENUINE) -> None:
        self.words = (
            Words(why, ja) if version is None else Words(f"Commit {version}: {why}", f"#{version}：{ja}")
        )
        super().__init__(self.words.en)
        self.version = version


class Unreadable(BadLog):
    """The file is not an export, or is damaged or incomplete."""


def header_line(audience: Audience, ruleset: str, commits: int, head: bytes, pictures: int = 0) -> bytes:
    header = Header(FORMAT, FORMAT_VERSION, audience, ruleset, commits, head.hex(), pictures)
    return msgspec.json.encode(header) + b"\n"


def commit_lines(commits: Iterable[StoredCommit], audience: Audience) -> bytes:
    return msgspec.json.Encoder().encode_lines([_line(commit, audience) for commit in commits])


def _line(commit: StoredCommit, audience: Audience) -> Line:
    line = partial(Line, commit.version, commit.hash.hex(), commit.public.decode())
    if audience is Audience.GM:
        return line(full=commit.full.decode())
    return line(full_digest=sha256(commit.full).hexdigest())


class LogFile:
    """An export in a file that can be read more than once."""

    def __init__(self, file: IO[bytes]) -> None:
        # A byte that is not UTF-8 then fails the hash of the commit that it is in.
        self._text = TextIOWrapper(file, encoding="utf-8-sig", errors="replace")
        _, first = next(self._lines(), (1, ""))
        self.header = _header(first)

    def commits(self) -> Iterator[StoredCommit]:
        """Checks the hash chain on the way. `full` is empty in the table's export."""
        lines = islice(self._lines(), 1, self.header.commits + 1 if self.header.pictures else None)
        version, previous = 0, GENESIS
        for version, (number, text) in enumerate(lines, 1):
            commit = self._linked(self._decoded(text, number, version), version, previous)
            previous = commit.hash
            yield commit
        if version < self.header.commits:
            raise self._cut_short(version)
        if previous.hex() != self.header.head:
            raise BadLog("its hash is not the `head` that the first line names.", version)

    def picture_parts(self) -> Iterator[PicturePart]:
        if not self.header.pictures:
            return
        for number, text in islice(self._lines(), self.header.commits + 1, None):
            try:
                yield msgspec.json.decode(text, type=PicturePart)
            except (msgspec.DecodeError, RecursionError) as error:
                raise Unreadable(
                    f"Line {number} is not a part of a picture: {error}.", ja=_damaged_line(number)
                ) from None

    def _lines(self) -> Iterator[tuple[int, str]]:
        self._text.seek(0)
        last = 0
        for number, text in enumerate(iter(lambda: self._text.readline(MAX_LINE_CHARACTERS), ""), 1):
            if len(text) == MAX_LINE_CHARACTERS:
                raise Unreadable(
                    f"Line {number} is over {MAX_LINE_CHARACTERS:,} characters, as no commit is.",
                    ja=_damaged_line(number),
                )
            if not text.isspace():
                last = number
                yield number, text
            elif number - last > MAX_EMPTY_LINES:
                raise Unreadable(
                    f"More than {MAX_EMPTY_LINES:,} empty lines follow line {last}. Delete them.",
                    ja=f"{last} 行目のあとに空行が続いています。削除してください。",
                )

    def _decoded(self, text: str, number: int, version: int) -> Line:
        if version > self.header.commits:
            raise BadLog(
                f"The first line counts {self.header.commits} commits, but line {number} has more.",
                ja=f"{number} 行目以降に、余分な行があります。",
            )
        try:
            return _decode_line(text)
        except msgspec.ValidationError as error:
            raise BadLog(
                f"line {number} is not a commit: {error}.", version, ja=_damaged_line(number)
            ) from None
        except (msgspec.DecodeError, RecursionError) as error:
            if not text.endswith("\n"):
                raise self._cut_short(version - 1) from None
            raise Unreadable(
                f"line {number} is damaged: {error}.", version, ja=_damaged_line(number)
            ) from None

    def _linked(self, line: Line, version: int, previous: bytes) -> StoredCommit:
        if line.version != version:
            raise BadLog(
                f"commit {line.version} stands in its place, so it was dropped or moved.",
                version,
                ja="この記録が抜けているか、順序が変わっています。",
            )
        for_gm = self.header.audience is Audience.GM
        if (line.full is not None, line.full_digest is None) != (for_gm, for_gm):
            needed = "`full`" if for_gm else "`full_digest`"
            raise BadLog(
                f"an export for the {self.header.audience} has {needed} alone on each line.", version
            )
        public, full = line.public.encode(), (line.full or "").encode()
        full_digest = bytes.fromhex(line.full_digest) if line.full_digest else sha256(full).digest()
        computed = chain(previous, sha256(public).digest(), full_digest)
        if computed.hex() != line.hash:
            raise BadLog(
                "its hash does not match its contents, so it was changed.",
                version,
                ja="ハッシュが内容と合いません。書き換えられています。",
            )
        return StoredCommit(version, computed, full, public)

    def _cut_short(self, whole: int) -> Unreadable:
        counted = self.header.commits
        return Unreadable(
            f"The file is cut short: it ends after commit {whole} of {counted}. Export it again.",
            ja=f"ファイルが途中（{counted} 件中 {whole} 件）で終わっています。書き出し直してください。",
        )


_decode_line = msgspec.json.Decoder(Line).decode


def _header(text: str) -> Header:
    stamp = _first_line(text, Stamp)
    if stamp.format != FORMAT:
        raise Unreadable(f"This is not a Ransen export: its `format` is not {FORMAT!r}.", ja=_NOT_AN_EXPORT)
    if stamp.format_version != FORMAT_VERSION:
        raise Unreadable(
            f"The export has format version {stamp.format_version}, and this Ransen reads {FORMAT_VERSION}. "
            "Use the release that made it, or a later one.",
            ja="この版では読めない形式です。書き出したときの版か、それ以降の Ransen を使ってください。",
        )
    return _first_line(text, Header)


def _first_line(text: str, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, RecursionError) as error:
        cause = error if text else "the file is empty"
        raise Unreadable(
            f"The first line is not the header of a Ransen export ({cause}). "
            "An export is JSON Lines in UTF-8, whole and as it was downloaded.",
            ja=_NOT_AN_EXPORT,
        ) from None
