"""Encodes a fight's feed in the form that a client asked for, for SSE and WebSocket alike."""

from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from typing import NamedTuple

import msgspec

from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.views.projections import view
from ransen.services.feeds.commit_texts import CommitTexts
from ransen.services.feeds.feeds import Feeds, Update
from ransen.services.feeds.messages import commit_message, with_member, with_proof
from ransen.services.fights.fights import Fights, Loaded


class Form(NamedTuple):
    """`wrap` makes what is sent from a message and its version. Equal forms share each encoding."""

    wrap: Callable[[bytes, int], bytes]
    for_gm: bool
    view: bool = False
    proof: bool = False
    language: Language | None = None


def view_json(loaded: Loaded, for_gm: bool) -> bytes:
    return msgspec.json.encode(view(loaded.ruleset, loaded.fight.id, loaded.state, for_gm))


class FeedFormats:
    def __init__(self, feeds: Feeds, fights: Fights) -> None:
        self._feeds = feeds
        self._fights = fights

    async def follow(self, head: Loaded, after: int, form: Form) -> AsyncGenerator[bytes, None]:
        """One message for each commit that follows version `after`, without end."""
        fight_id, ruleset, version = head.fight.id, head.ruleset, head.version
        del head  # An open stream must not keep an old state in memory.
        async with aclosing(self._feeds.follow(fight_id, after, version)) as batches:
            async for updates in batches:
                texts = CommitTexts(self._fights)
                for update in updates:
                    yield update.encoded.get(form) or await self._encode(
                        fight_id, ruleset, update, form, texts
                    )
                del texts

    async def view(self, loaded: Loaded, for_gm: bool) -> bytes:
        return await self._fights.compute(loaded, lambda: view_json(loaded, for_gm))

    async def _encode(
        self, fight_id: str, ruleset: Ruleset, update: Update, form: Form, texts: CommitTexts
    ) -> bytes:
        async with update.encoding:
            if form not in update.encoded:
                commit = update.commit.upcast(ruleset)
                message = commit_message(commit, form.for_gm)
                if form.proof:
                    message = with_proof(message, commit)
                if form.view:
                    then = await self._at(fight_id, commit.version)
                    message = with_member(message, b"view", await self.view(then, form.for_gm))
                if form.language is not None:
                    head = await self._reaching(fight_id, commit.version)
                    message = await texts.add(head, commit, message, form.language, form.for_gm)
                update.encoded[form] = form.wrap(message, commit.version)
        return update.encoded[form]

    async def _at(self, fight_id: str, version: int) -> Loaded:
        return await self._fights.at(await self._reaching(fight_id, version), version)

    async def _reaching(self, fight_id: str, version: int) -> Loaded:
        known = self._fights.guess(fight_id, None)
        if known is None or known.version < version:
            known = await self._fights.current(fight_id, None)
        return known
