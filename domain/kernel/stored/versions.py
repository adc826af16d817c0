"""The versions that every stored document names, so that a later release knows how to read it."""

import msgspec
from msgspec import Struct

from ransen.domain.kernel.base.refusal import Refusal

# The layout of a commit.
FORMAT = 2
# Goes up when a shared command could be decided, stored or redacted differently.
KERNEL = 2


class Versions(Struct, frozen=True, gc=False):
    """A member that is left out is 1: the first release named no kernel, and nothing on sheets or content."""

    format: int = 1
    kernel: int = 1
    rules: int = 1

    def __str__(self) -> str:
        return f"format {self.format}, kernel {self.kernel} and rules {self.rules}"

    @property
    def prefix(self) -> bytes:
        """The bytes with which every document of these versions begins."""
        return msgspec.json.encode(self)[:-1] + b","

    def can_read(self, stored: "Versions") -> bool:
        pairs = ((stored.format, self.format), (stored.kernel, self.kernel), (stored.rules, self.rules))
        return all(1 <= theirs <= ours for theirs, ours in pairs)


versions_of = msgspec.json.Decoder(Versions).decode


class CannotOpen(Refusal):
    """This Ransen lacks the code to read something that is stored. The data itself is unharmed."""


UPGRADE_NEEDED = CannotOpen.declare(
    "upgrade_needed",
    "It was stored with {stored}, and this Ransen has {running}. Upgrade Ransen and its rulesets.",
    "より新しい版で保存されているため、この Ransen では開けません。Ransen とルールセットを更新してください。",
)
