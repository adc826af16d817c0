"""Takes in a command: queues it behind the fight's others, decodes it, and has it committed."""

from collections.abc import Callable

import msgspec

from ransen.domain.kernel.log.decide import AnyCommand
from ransen.domain.kernel.model.state import Fight
from ransen.domain.table.seats import Seat
from ransen.services.access.auth import Auth
from ransen.services.base.errors import Malformed, NotFound
from ransen.services.base.fair_work import QUICK_BYTES
from ransen.services.base.records import StoredCommit
from ransen.services.base.requests import decoding, keyed
from ransen.services.commands.carrying import Carrier, carries_over
from ransen.services.commands.committing import Committer, Submission
from ransen.services.commands.fight_queue import FightQueue
from ransen.services.fights.fights import Fights, Loaded, is_visible

_encode = msgspec.json.Encoder().encode


class Commands:
    def __init__(
        self, fights: Fights, committer: Committer, carrier: Carrier, auth: Auth, fight_queue: FightQueue
    ) -> None:
        self._fights = fights
        self._committer = committer
        self._carrier = carrier
        self._auth = auth
        self.fight_queue = fight_queue

    async def submit(
        self,
        fight_id: str,
        seat: Seat,
        body: bytes,
        key: str | None = None,
        expected_version: int | None = None,
    ) -> StoredCommit:
        """Returns the command's durable commit, which is an earlier one if its idempotency key was used.

        `seat` may come from the cache, so its token is checked against the database before any answer: by the
        append if the command succeeds, and by a query if it fails.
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
                if commit := await self._committer.first_answer(fight_id, seat, request):
                    return commit.upcast(loaded.ruleset)
                body = await self._carrier.expand_join(body, seat.table, loaded.ruleset)
                command = await self.decode(loaded, body)
            else:
                command = await self.decode(loaded, body)
                request = keyed(key, _encode(command))
            return await self._committer.commit(loaded, Submission(command, seat, request, expected_version))
        except (Malformed, NotFound):
            await self._auth.confirm(seat.token_hash)
            raise
        finally:
            self.fight_queue.leave(fight_id)

    async def decode(self, loaded: Loaded, body: bytes) -> AnyCommand:
        if len(body) <= QUICK_BYTES:
            return decode_command(loaded, body)
        return await self._fights.compute(loaded, lambda: decode_command(loaded, body), costly=True)

    async def submit_own(self, fight_id: str, choose: Callable[[Fight], AnyCommand | None]) -> None:
        """Sends, as the server, the command that `choose` picks for the latest state, if it picks one."""
        await self.fight_queue.enter(fight_id)
        try:
            loaded = await self._fights.current(fight_id, None)
            if (command := choose(loaded.state)) is not None:
                await self._committer.commit(loaded, Submission(command, None, None, loaded.version))
        finally:
            self.fight_queue.leave(fight_id)


def decode_command(loaded: Loaded, body: bytes) -> AnyCommand:
    with decoding(loaded.ruleset.codec.command_type, body):
        return loaded.ruleset.codec.command(body)
