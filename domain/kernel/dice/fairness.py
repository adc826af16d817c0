"""Seeds, their commitments, and the dice that follow from them: the algorithm `hmac-sha256-v1`."""

import hmac
from functools import lru_cache
from hashlib import sha256

from ransen.domain.kernel.base.values import Plain

ALGORITHM = "hmac-sha256-v1"
EMPTY_POOL = bytes(32)
_SPAN = 2**64


class SeedPair(Plain, frozen=True):
    """The seeds for open and for secret rolls, or their commitments, in hex."""

    open: str
    secret: str


@lru_cache(maxsize=8192)
def seeds_of(master_key: bytes, epoch: int) -> SeedPair:
    """Derives an epoch's seeds. Revealing one tells nothing of the master key, or of the next seed."""
    seeds = (hmac.digest(master_key, b"%s:%d" % (use, epoch), "sha256") for use in (b"open", b"secret"))
    return SeedPair(*(seed.hex() for seed in seeds))


def commitment(seed: str) -> str:
    return sha256(bytes.fromhex(seed)).hexdigest()


@lru_cache(maxsize=8192)
def commitments_of(master_key: bytes, epoch: int) -> SeedPair:
    seeds = seeds_of(master_key, epoch)
    return SeedPair(commitment(seeds.open), commitment(seeds.secret))


def stir(pool: bytes, entropy: str | None) -> bytes:
    """Mixes a seat's entropy into the pool, so that the server cannot choose a seed for its dice."""
    return pool if entropy is None else sha256(pool + entropy.encode()).digest()


def die(seed: bytes, pool: bytes, index: int, sides: int) -> int:
    """The face of a seed's `index`th die. Draws past the last whole multiple of `sides` are made again."""
    attempt = 0
    while True:
        digest = hmac.digest(seed, pool + index.to_bytes(8) + attempt.to_bytes(4), "sha256")
        draw = int.from_bytes(digest[:8])
        if draw < _SPAN - _SPAN % sides:
            return draw % sides + 1
        attempt += 1
