"""What every entry of a table's content has."""

from ransen.domain.kernel.base.values import Id, Name, Plain


class Entry(Plain, frozen=True, kw_only=True, omit_defaults=True):
    id: Id
    name: Name = ""
    name_ja: Name = ""

    @property
    def title(self) -> str:
        return self.name or self.name_ja or self.id
