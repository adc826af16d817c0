"""Whether a fight has moved on from the version that a command's sender expected."""

import msgspec
from msgspec import Struct

from ransen.domain.kernel.log.decide import AnyCommand
from ransen.domain.kernel.rulings.free_roll import DiceRolled, DiceRolledInSecret, RollDice
from ransen.domain.kernel.rulings.seeds import SeedsCommitted
from ransen.services.base.errors import VersionConflict
from ransen.services.base.ports import FightStore
from ransen.services.fights.fights import Loaded

MAX_ROLLS_BETWEEN = 100

MOVED_ON = VersionConflict.declare(
    "version_conflict",
    "The fight is at version {version}, not {expected}. Read it again, and then decide.",
    "先に盤面が変わりました（記録は {expected} 番ではなく {version} 番です）。確認してからもう一度どうぞ。",
)

_ROLLS = {kind.__struct_config__.tag for kind in (DiceRolled, DiceRolledInSecret)}
# The first commit in a fork or an import also commits to new seeds.
_HARMLESS = _ROLLS | {SeedsCommitted.__struct_config__.tag}


class _Tagged(Struct):
    type: str


class _Events(Struct):
    events: list[_Tagged]


_decode_events = msgspec.json.Decoder(_Events).decode


async def require_only_rolls_since(
    store: FightStore, head: Loaded, expected: int, command: AnyCommand, for_gm: bool
) -> None:
    """Raises unless only free rolls were made since the expected version, as they change no action.

    A free roll itself must match the version exactly, since that is how clients avoid sending one twice. Only
    what the sender may see is read, so the answer reveals no secret.
    """
    behind = head.version - expected
    if 0 < behind <= MAX_ROLLS_BETWEEN and not isinstance(command, RollDice):
        commits = await store.commits(head.fight.id, expected, behind)
        if all(_is_free_roll(commit.full if for_gm else commit.public) for commit in commits):
            return
    raise MOVED_ON(version=head.version, expected=expected)


def _is_free_roll(shown: bytes) -> bool:
    types = {event.type for event in _decode_events(shown).events}
    return types <= _HARMLESS and not types.isdisjoint(_ROLLS)
