"""The hash chain. Each hash covers the one before it, and both halves of its commit."""

from hashlib import sha256


def chain(previous_hash: bytes, public_digest: bytes, full_digest: bytes) -> bytes:
    return sha256(previous_hash + public_digest + full_digest).digest()


def link(previous_hash: bytes, public: bytes, full: bytes) -> bytes:
    return chain(previous_hash, sha256(public).digest(), sha256(full).digest())


def wire(commit_hash: bytes, public: bytes, full: bytes, for_gm: bool) -> bytes:
    """A commit as clients get it: the reader's half, with the hash and the other half's digest added."""
    shown, name, other = (full, b"public", public) if for_gm else (public, b"full", full)
    digests = (commit_hash.hex().encode(), name, sha256(other).hexdigest().encode())
    return b'{"hash":"%s","%s_digest":"%s",' % digests + shown[1:]
