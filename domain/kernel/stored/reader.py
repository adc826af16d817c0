"""The one way in for everything that is read from storage."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Raw, Struct, ValidationError, inspect
from msgspec.json import Decoder

from ransen.domain.kernel.stored.lenient import build
from ransen.domain.kernel.stored.upcasting import Upcast, Upcaster
from ransen.domain.kernel.stored.versions import FORMAT, KERNEL, UPGRADE_NEEDED, Versions, versions_of

T = TypeVar("T")


class Shape(Generic[T]):
    """A type that is stored."""

    def __init__(self, kind: Any) -> None:
        self._kind = kind
        self.decode_strictly: Callable[[bytes | Raw], T] = Decoder(kind).decode

    @cached_property
    def info(self) -> inspect.Type:
        return inspect.type_info(self._kind)

    def decode(self, text: bytes | Raw) -> T:
        """`text` has today's shape, but need not be within today's limits."""
        try:
            return self.decode_strictly(text)
        except ValidationError as error:
            try:
                built: T = build(msgspec.json.decode(text), self.info)
            except ValidationError:
                raise error from None  # It has the path.
            return built


class _Stamped(Versions, frozen=True):
    """How a sheet or a table's content is stored. The first release stored the bare value."""

    value: Raw = Raw()


_decode_stamped = Decoder(_Stamped).decode


def unstamped(document: bytes) -> bytes:
    """The value, in whatever shape it was stored."""
    return bytes(_decode_stamped(document).value) or document


class Reader:
    """Brings the documents of one ruleset up to date. The stored bytes and their hashes never change."""

    def __init__(
        self,
        rules: int,
        kernel_upcasts: Sequence[Upcast],
        own_upcasts: Sequence[Upcast],
        raw_fields: Mapping[tuple[type[Struct], str], Shape[Any]],
    ) -> None:
        self.versions = Versions(FORMAT, KERNEL, rules)
        self.prefix = self.versions.prefix
        self._kernel_upcasts = kernel_upcasts
        self._own_upcasts = own_upcasts
        self._raw_fields = raw_fields
        self._upcasters: dict[Versions, Upcaster] = {}
        self._affected: dict[tuple[Versions, Shape[Any]], re.Pattern[bytes]] = {}

    def upcast(self, text: bytes, shape: Shape[Any], stamped: bytes) -> bytes:
        """`text` in today's shape. `stamped` is the document that names its versions, often itself."""
        if stamped.startswith(self.prefix):
            return text
        upcaster = self._upcaster(versions_of(stamped))
        return msgspec.json.encode(upcaster.apply(msgspec.json.decode(text), shape.info))

    def may_change(self, document: bytes, root: type[Struct], union: Shape[Any]) -> bool:
        """False means that no upcast touches the `root` struct, or any member of `union` in the document.

        A decoder of only those can then read it as it is, which is ten times as fast as upcasting.
        """
        stored = versions_of(document)
        if (pattern := self._affected.get((stored, union))) is None:
            upcaster = self._upcaster(stored)
            tags = "|".join(map(re.escape, upcaster.affected_tags(union.info))) or "(?!)"
            pattern = re.compile(b"" if upcaster.changes(root) else f'"(?:{tags})"'.encode())
            self._affected[stored, union] = pattern
        return pattern.search(document) is not None

    def stamp(self, value: Struct) -> bytes:
        """The document in which a sheet or a table's content is stored."""
        return b'%b"value":%b}' % (self.prefix, msgspec.json.encode(value))

    def open(self, document: bytes, shape: Shape[T]) -> T:
        """The value that `stamp` stored, in this release or an earlier one."""
        return shape.decode(self.upcast(unstamped(document), shape, document))

    def _upcaster(self, stored: Versions) -> Upcaster:
        if stored not in self._upcasters:
            if not self.versions.can_read(stored):
                raise UPGRADE_NEEDED(stored=str(stored), running=str(self.versions))
            due = [each for each in self._kernel_upcasts if stored.kernel < each.to]
            due += [each for each in self._own_upcasts if stored.rules < each.to]
            raw_fields = {field: shape.info for field, shape in self._raw_fields.items()}
            self._upcasters[stored] = Upcaster(due, raw_fields)
        return self._upcasters[stored]
