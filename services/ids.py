"""Random ids and tokens."""

import hashlib
import secrets


def new_id() -> str:
    return secrets.token_hex(12)


def new_token() -> str:
    # The prefix lets secret scanners, and people, tell a token from an id.
    return "rsn_" + secrets.token_urlsafe(32)


def hash_token(token: str) -> bytes:
    """Tokens are 256 random bits, so a fast hash is enough."""
    return hashlib.sha256(token.encode()).digest()
