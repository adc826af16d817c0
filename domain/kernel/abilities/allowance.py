"""How much a command may spend on triggers, and on whatever else happens by itself.

Past the allowance these are skipped, and not refused, so that a turn or a round can end.
"""

from collections.abc import Iterable
from typing import Any

import msgspec

from ransen.domain.kernel.engine.draft import Draft

MAX_AUTOMATIC_WORK = 20_000
# Events are stored twice, and waiting steps once. Together these leave room in a commit for the rest.
MAX_EVENT_BYTES = 4 * 2**20
MAX_WAITING_BYTES = 8 * 2**20
# Encoding this many bytes takes about as long as one check.
BYTES_PER_CHECK = 1000

_encode = msgspec.json.Encoder().encode


def is_spent(draft: Draft[Any], to_come: int = 0) -> bool:
    """`to_come` is work that is already queued. Events count from the first time that this is asked."""
    measured, draft.events_measured = draft.events_measured, len(draft.events)
    if measured is not None and measured < len(draft.events):
        draft.event_bytes += len(_encode(draft.events[measured:]))
    return (
        draft.event_bytes > MAX_EVENT_BYTES
        or draft.waiting_bytes > MAX_WAITING_BYTES
        or draft.work - (draft.automatic_from or 0) + to_come > MAX_AUTOMATIC_WORK
    )


def make_room(draft: Draft[Any], listener: object) -> bool:
    """Counts a trigger that waits for its turn, since a prompt would store it. False if it does not fit."""
    size = len(_encode(listener))
    draft.waiting_bytes += size
    draft.checks += 1 + size // BYTES_PER_CHECK
    return draft.waiting_bytes <= MAX_WAITING_BYTES


def can_pause(draft: Draft[Any], steps: Iterable[object]) -> bool:
    """Whether a prompt could store these steps. If not, the allowance is spent."""
    size = 0
    for step in steps:
        size += len(_encode(step))
        if size > MAX_WAITING_BYTES:
            draft.waiting_bytes = size
            return False
    return True
