"""The port through which workers add up what each seat uses."""

from collections.abc import Mapping
from typing import Protocol


class UsageStore(Protocol):
    """One worker's connection to the counts that all workers share."""

    async def charge(self, costs_s: Mapping[str, float]) -> dict[str, float]:
        """Adds to each seat's debt, and returns the totals. A debt falls by one second each second."""

    async def streams_elsewhere(self, seat_id: str, here: int) -> int:
        """Records this worker's streams first, so that of two workers that race, at least one sees both."""

    async def set_streams(self, counts: Mapping[str, int]) -> None:
        """This worker's open streams, for some seats."""

    async def heartbeat(self) -> bool:
        """Keeps this worker's streams counted. False if they were lost, and must be set again."""
