"""Adds to a commit's message what it did in words, and the prompt that is open after it."""

import msgspec

from ransen.domain.chat.telling import LONG_COMMIT_BYTES, told
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.log.sealing import replay
from ransen.domain.kernel.model.state import Fight
from ransen.services.base.records import StoredCommit
from ransen.services.feeds.messages import with_member
from ransen.services.fights.fights import Fights, Loaded


class CommitTexts:
    """For commits in order. It keeps the latest state, so that each commit is replayed only once."""

    def __init__(self, fights: Fights) -> None:
        self._fights = fights
        self._reached: Fight | None = None

    async def add(
        self, head: Loaded, commit: StoredCommit, message: bytes, language: Language, for_gm: bool
    ) -> bytes:
        """`commit` is upcast, and `head` is at or after it."""
        before, half = self._reached, commit.full if for_gm else commit.public
        if before is None or before.record.version != commit.version - 1:
            before = (await self._fights.at(head, commit.version - 1, before)).state

        def work() -> bytes:
            self._reached = after = replay(head.ruleset, before, [commit.as_stored().full], commit.hash)
            text, prompt = map(msgspec.json.encode, told(head.ruleset, half, before, after, language, for_gm))
            return with_member(with_member(message, b"text", text), b"prompt", prompt)

        return await self._fights.compute(head, work, len(commit.full) > LONG_COMMIT_BYTES)
