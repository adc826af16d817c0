"""A commit as clients get it. The bytes are passed on as they are, never decoded."""

import hashlib

import msgspec

from ransen.domain.kernel.log.commit import wire
from ransen.services.base.records import StoredCommit


def commit_message(commit: StoredCommit, for_gm: bool) -> bytes:
    """A commit's JSON, which is the same in a command's answer, the history and the feed."""
    stored = commit.as_stored()
    if for_gm:
        return wire(commit.hash, stored.public, commit.full, for_gm)
    return wire(commit.hash, commit.public, stored.full, for_gm)


def with_member(message: bytes, name: bytes, value: bytes) -> bytes:
    return b'%b,"%b":%b}' % (message[:-1], name, value)


class Proof(msgspec.Struct):
    """What anyone needs to recompute a commit's hash from the one before it."""

    public: str
    full_digest: str


def with_proof(message: bytes, commit: StoredCommit) -> bytes:
    stored = commit.as_stored()
    proof = Proof(stored.public.decode(), hashlib.sha256(stored.full).hexdigest())
    return with_member(message, b"proof", msgspec.json.encode(proof))
