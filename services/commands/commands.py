"""A command's way in: decide on the cached fight, append if that is still the head, then tell everyone."""

from collections.abc import Callable

import msgspec
import structlog
from msgspec import Struct

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.engine.context import SERVER
from ransen.domain.kernel.engine.prompt_commands import ExpirePrompt
from ransen.domain.kernel.log.decide import AnyCommand
from ransen.domain.kernel.model.state import Fight
from ransen.domain.table.seats import Seat
from ransen.services.access.auth import Auth
from ransen.services.base.errors import Malformed, NotFound, Unavailable, VersionConflict
from ransen.services.base.ports import Clock, FightStore
from ransen.services.base.records import Append, RequestKey, StoredCommit
from ransen.services.base.requests import decoding, keyed, same_request
from ransen.services.commands.carrying import Carrier, carries_over
from ransen.services.commands.deciding import Decider, sender_of
from ransen.services.commands.fight_queue import FightQueue
from ransen.services.feeds.feeds import Feeds
from ransen.services.fights.fights import Fights, Loaded, is_visible

log = structlog.get_logger()

MAX_ATTEMPTS = 16
SWEPT_AT_ONCE = 256

_encode = msgspec.json.Encoder().encode

CONTENDED = Unavailable.declare(
    "contended",
    "Other commands kept overtaking this one. Send it again.",
    "ほかの操作と重なりました。もう一度どうぞ。",
)
MOVED_ON = VersionConflict.declare(
    "version_conflict",
    "The fight is at version {version}, not {expected}. Read it again, and then decide.",
    "先に盤面が変わりました（記録は {expected} 番ではなく {version} 番です）。確認してからもう一度どうぞ。",
)


class Submission(Struct, frozen=True):
    """`seat` is None for the server's own commands."""

    command: AnyCommand
    seat: Seat | None
    request: RequestKey | None
    expected_version: int | None


class Commands:
    def __init__(
        self,
        store: FightStore,
        fights: Fights,
        decider: Decider,
        carrier: Carrier,
        feeds: Feeds,
        auth: Auth,
        fight_queue: FightQueue,
        clock: Clock,
    ) -> None:
        self._store = store
        self._fights = fights
        self._decider = decider
        self._carrier = carrier
        self._feeds = feeds
        self._auth = auth
        self._clock = clock
        self.fight_queue = fight_queue

    async def submit(
        self,
        fight_id: str,
        seat: Seat,
        body: bytes,
        key: str | None = None,
        expected_version: int | None = None,
    ) -> StoredCommit:
        """The durable commit that the command made, now or when its key was first used.

        `seat` may come from memory: its token is confirmed by the append, or before any other answer.
        """
        await self.fight_queue.enter(fight_id)
        try:
            guess = self._fights.guess(fight_id, seat.table)
            if guess is not None and is_visible(guess.fight, seat):
                loaded = guess
            else:
                loaded = await self._fights.seen_by(fight_id, seat)
            if seat.is_gm and carries_over(body):
                request = keyed(key, body)
                # The earlier fight may have changed since, so that the reference no longer resolves.
                if commit := await self._first_answer(fight_id, seat, request):
                    return commit
                body = await self._carrier.expand_join(body, seat.table, loaded.ruleset)
                command = decode_command(loaded, body)
            else:
                command = decode_command(loaded, body)
                request = keyed(key, _encode(command))
            return await self._settle(loaded, Submission(command, seat, request, expected_version))
        except (Malformed, NotFound):
            await self._auth.confirm(seat.token_hash)
            raise
        finally:
            self.fight_queue.leave(fight_id)

    async def expire_overdue(self) -> None:
        """Any node may sweep: of those that race, and of a late answer, the append lets one through."""
        for fight_id in await self._store.overdue(self._clock(), SWEPT_AT_ONCE):
            try:
                await self.submit_own(fight_id, self._expiry)
            except (VersionConflict, NotFound):
                continue
            except Unavailable:
                raise
            except Exception:
                log.exception("expiry_failed", fight=fight_id)

    def _expiry(self, fight: Fight) -> ExpirePrompt | None:
        prompt = fight.prompt
        if prompt is None or prompt.deadline is None or prompt.deadline > self._clock():
            return None
        return ExpirePrompt(prompt.id)

    async def submit_own(self, fight_id: str, choose: Callable[[Fight], AnyCommand | None]) -> None:
        """The server's own command, if it has one for the fight as it stands."""
        await self.fight_queue.enter(fight_id)
        try:
            loaded = await self._fights.current(fight_id, None)
            if (command := choose(loaded.state)) is not None:
                await self._settle(loaded, Submission(command, None, None, loaded.version))
        finally:
            self.fight_queue.leave(fight_id)

    async def _settle(self, loaded: Loaded, submission: Submission) -> StoredCommit:
        for _ in range(MAX_ATTEMPTS):
            refusal = None
            try:
                if commit := await self._attempt(loaded, submission):
                    return commit
            except (Refusal, VersionConflict) as error:
                refusal = error
            if commit := await self._first_answer(loaded.fight.id, submission.seat, submission.request):
                return commit
            guessed, loaded = loaded, await self._fights.current(loaded.fight.id, None)
            if refusal is not None and loaded.state.record.hash == guessed.state.record.hash:
                raise refusal
        raise CONTENDED()

    async def _attempt(self, loaded: Loaded, submission: Submission) -> StoredCommit | None:
        command, seat, expected = submission.command, submission.seat, submission.expected_version
        if expected is not None and expected != loaded.version:
            raise MOVED_ON(version=loaded.version, expected=expected)
        context = await self._decider.context(loaded, command, SERVER if seat is None else sender_of(seat))
        proposal = self._decider.propose(loaded, command, context)
        append = Append(
            fight=loaded.fight,
            previous_hash=loaded.state.record.hash,
            commit=proposal.commit,
            deadline=proposal.after.state.deadline,
            lessons=proposal.lessons,
            seat_id=None if seat is None else seat.id,
            token_hash=None if seat is None else seat.token_hash,
            request=submission.request,
        )
        # If this fails with its outcome unknown, the cache is at worst behind, which the next append finds.
        if not await self._store.append(append):
            return None
        self._fights.keep(proposal.after)
        self._feeds.announce(loaded.fight, proposal.commit)
        return proposal.commit

    async def _first_answer(
        self, fight_id: str, seat: Seat | None, request: RequestKey | None
    ) -> StoredCommit | None:
        if seat is None:
            return None
        await self._auth.confirm(seat.token_hash)
        if request is None:
            return None
        earlier = same_request(await self._store.appended_with(fight_id, seat.id, request.key), request)
        return None if earlier is None else earlier.commit


def decode_command(loaded: Loaded, body: bytes) -> AnyCommand:
    with decoding(loaded.ruleset.codec.command_type, body):
        return loaded.ruleset.codec.command(body)
