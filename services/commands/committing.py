"""Decides a command on the cached fight and appends its commit. Retries if another commit came first."""

import asyncio

from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.engine.context import SERVER
from ransen.domain.kernel.log.decide import AnyCommand
from ransen.domain.table.seats import Seat
from ransen.services.access.auth import Auth
from ransen.services.base.errors import Unavailable, VersionConflict
from ransen.services.base.ports import FightStore
from ransen.services.base.records import Append, RequestKey, StoredCommit
from ransen.services.base.requests import same_request
from ransen.services.commands.deciding import Decider, sender_of
from ransen.services.commands.staleness import require_only_rolls_since
from ransen.services.feeds.feeds import Feeds
from ransen.services.fights.fights import Fights, Loaded

MAX_ATTEMPTS = 16

CONTENDED = Unavailable.declare(
    "contended",
    "Other commands kept overtaking this one. Send it again.",
    "ほかの操作と重なりました。もう一度どうぞ。",
)


class Submission(Struct, frozen=True):
    """`seat` is None for the server's own commands. `autoplay` is as in `Sender`."""

    command: AnyCommand
    seat: Seat | None
    request: RequestKey | None
    expected_version: int | None
    autoplay: int | None = None


class Committer:
    def __init__(self, store: FightStore, fights: Fights, decider: Decider, feeds: Feeds, auth: Auth) -> None:
        self._store = store
        self._fights = fights
        self._decider = decider
        self._feeds = feeds
        self._auth = auth

    async def commit(self, loaded: Loaded, submission: Submission) -> StoredCommit:
        """`loaded` may be stale, so a refusal is raised only if it was decided on the database's head."""
        # Checking for newer commits costs less than deciding on a stale state and failing to append.
        if self._fights.is_written_elsewhere(loaded.fight.id):
            loaded = await self._fights.newer_guess(loaded) or loaded
        else:
            # Yielding lets commands that came together be decided in a row, which suits the CPU's caches.
            await asyncio.sleep(0)
        for attempt in range(MAX_ATTEMPTS):
            refusal = None
            try:
                if commit := await self._attempt(loaded, submission):
                    return commit
            except (Refusal, VersionConflict) as error:
                refusal = error
            # Most often another node has moved the fight on, which is the cheapest cause to look for.
            if attempt == 0 and (newer := await self._fights.newer_guess(loaded)):
                loaded = newer
                continue
            if commit := await self.first_answer(loaded.fight.id, submission.seat, submission.request):
                return commit.upcast(loaded.ruleset)
            guessed, loaded = loaded, await self._fights.current(loaded.fight.id, None)
            if refusal is not None and loaded.state.record.hash == guessed.state.record.hash:
                raise refusal
        raise CONTENDED()

    async def first_answer(
        self, fight_id: str, seat: Seat | None, request: RequestKey | None
    ) -> StoredCommit | None:
        """The commit that an idempotency key has already made. Also checks that the token still holds."""
        if seat is None:
            return None
        await self._auth.confirm(seat.token_hash)
        if request is None:
            return None
        earlier = same_request(await self._store.appended_with(fight_id, seat.id, request.key), request)
        return None if earlier is None else earlier.commit

    async def _attempt(self, loaded: Loaded, submission: Submission) -> StoredCommit | None:
        """None if the database did not take it: the head has moved, the key is used or the token revoked."""
        command, seat, request = submission.command, submission.seat, submission.request
        sender = SERVER if seat is None else sender_of(seat)
        if submission.autoplay is not None:
            sender = replace(sender, autoplay=submission.autoplay)
        if (expected := submission.expected_version) is not None and expected != loaded.version:
            await require_only_rolls_since(self._store, loaded, expected, command, sender.is_gm)
        context = await self._decider.context(loaded, command, sender)
        if request is not None:  # The commit carries the key, so that its sender knows it in a feed.
            context = replace(context, idempotency_key=request.key)
        # What only a GM may send, such as `StartFight` or `Improvise`, can touch every combatant.
        costly = command.gm_only and sender.is_gm
        proposal = await self._fights.compute(
            loaded, lambda: self._decider.propose(loaded, command, context), costly
        )
        after = proposal.after.state
        append = Append(
            fight=loaded.fight,
            previous_hash=loaded.state.record.hash,
            commit=proposal.commit,
            deadline=context.at if after.waits_for_autoplay else after.deadline,
            lessons=proposal.lessons,
            seat_id=None if seat is None else seat.id,
            token_hash=None if seat is None else seat.token_hash,
            request=request,
        )
        # If this raises, the commit may be stored all the same. The next append then finds the cache behind.
        if not await self._store.append(append):
            return None
        self._fights.keep(proposal.after, proposal.commit)
        self._feeds.announce(loaded.fight, proposal.commit)
        return proposal.commit
