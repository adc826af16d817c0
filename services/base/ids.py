"""Random ids and tokens."""

import hashlib
import secrets

# It lets secret scanners, and people, tell a token from an id.
TOKEN_PREFIX = "rsn_"


def new_id() -> str:
    return secrets.token_hex(12)


def new_token() -> str:
    return TOKEN_PREFIX + secrets.token_urlsafe(32)


def hash_token(token: str) -> bytes:
    """Tokens are 256 random bits, so a fast hash is enough."""
    return hashlib.sha256(token.encode()).digest()
