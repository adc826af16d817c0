"""How a process divides `RANSEN_CACHE_BYTES` among its caches."""

from enum import Enum


class CacheShare(Enum):
    """In hundredths."""

    FIGHTS = 75
    CONTENT = 20
    TRANSCRIPTS = 3
    STATISTICS = 2

    def of(self, cache_bytes: int) -> int:
        return max(cache_bytes * self.value // 100, 1)
