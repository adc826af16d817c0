"""New ids, tokens and secrets. They are random, except in a call that has an idempotency key."""

import hashlib
import hmac
import secrets
from base64 import urlsafe_b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import count

# It lets secret scanners, and people, tell a token from an id.
TOKEN_PREFIX = "rsn_"
ID_BYTES = 12
SECRET_BYTES = 32


class Derivation:
    """Gives the same ids and tokens, in the same order, for the same secret."""

    def __init__(self, secret: bytes) -> None:
        self._secret = secret
        self._bytes_made = count()
        self._tokens_made = count()

    def next_bytes(self) -> bytes:
        return self._derive("bytes", next(self._bytes_made))

    def next_token(self) -> str:
        return self.token(next(self._tokens_made))

    def token(self, number: int) -> str:
        return _as_token(self._derive("token", number))

    def placeholder(self, number: int) -> str:
        """Stands for that token wherever it would be stored."""
        return self._derive("placeholder", number).hex()

    def _derive(self, purpose: str, number: int) -> bytes:
        return hmac.digest(self._secret, f"{purpose} {number}".encode(), "sha256")


_derivation: ContextVar[Derivation | None] = ContextVar("derivation", default=None)


@contextmanager
def derived_from(derivation: Derivation) -> Iterator[None]:
    """Within this, the current task's new ids, tokens and secrets come from `derivation`."""
    earlier = _derivation.set(derivation)
    try:
        yield
    finally:
        _derivation.reset(earlier)


def new_secret() -> bytes:
    derivation = _derivation.get()
    return derivation.next_bytes() if derivation else secrets.token_bytes(SECRET_BYTES)


def new_id() -> str:
    return new_secret()[:ID_BYTES].hex()


def new_token() -> str:
    derivation = _derivation.get()
    return derivation.next_token() if derivation else _as_token(new_secret())


def hash_token(token: str) -> bytes:
    """Tokens are 256 random bits, so a fast hash is enough."""
    return hashlib.sha256(token.encode()).digest()


def _as_token(secret: bytes) -> str:
    return TOKEN_PREFIX + urlsafe_b64encode(secret).rstrip(b"=").decode()
