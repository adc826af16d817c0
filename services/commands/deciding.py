"""Fetches what a command needs from outside its fight, decides it, and seals the commit."""

from collections.abc import Awaitable, Callable

from msgspec import Struct

from ransen.domain.kernel.engine import context as kernel
from ransen.domain.kernel.engine.context import Context, Earlier, Need, Sender
from ransen.domain.kernel.log.decide import AnyCommand, context_for, decide
from ransen.domain.kernel.log.sealing import seal
from ransen.domain.kernel.mechanics.memory import TableTaught
from ransen.domain.kernel.revising.going_back import GoingBack, ruling_in
from ransen.domain.table.seats import Seat, SeatRole
from ransen.services.base.ports import Clock, FightStore
from ransen.services.base.records import Lesson, Origin, StoredCommit
from ransen.services.fights.fights import Fights, Loaded
from ransen.services.tables.content import Contents

SALT_BYTES = 16
ROLES = {role: kernel.SenderRole(role.value) for role in SeatRole}


class Proposal(Struct, frozen=True):
    """A commit that is not stored yet, and the fight as it would then be."""

    commit: StoredCommit
    after: Loaded
    lessons: tuple[Lesson, ...]


def sender_of(seat: Seat) -> Sender:
    return Sender(seat.id, seat.name, ROLES[seat.role], seat.via)


class Decider:
    def __init__(
        self,
        store: FightStore,
        fights: Fights,
        contents: Contents,
        clock: Clock,
        random_bytes: Callable[[int], bytes],
    ) -> None:
        self._store = store
        self._fights = fights
        self._contents = contents
        self._clock = clock
        self._random_bytes = random_bytes
        # Each may refuse a GM's command for something that it names outside the fight.
        self.checks: list[Callable[[Loaded, AnyCommand], Awaitable[None]]] = []

    def bare_context(self, seat: Seat) -> Context:
        """A context for read-only questions. It lacks the master key, so no answer can reveal a die."""
        return Context(sender_of(seat), self._clock())

    async def context(self, loaded: Loaded, command: AnyCommand, sender: Sender) -> Context:
        table = earlier = None
        if sender.is_gm and command.gm_only:
            for check in self.checks:
                await check(loaded, command)
        # Nothing is fetched for a command that will be refused as GM-only.
        if sender.is_gm or not command.gm_only:
            if Need.TABLE in command.needs:
                table = await self._contents.facts(loaded.fight, loaded.ruleset)
            if isinstance(ruling := ruling_in(command), GoingBack):
                earlier = await self._earlier(loaded, ruling)
        return context_for(
            loaded.state, command, sender, self._clock(), loaded.fight.master_key, table, earlier
        )

    def propose(self, loaded: Loaded, command: AnyCommand, context: Context) -> Proposal:
        """Raises `Refusal`."""
        decision = decide(loaded.ruleset, loaded.state, command, context)
        sealed = seal(loaded.ruleset, decision, self._random_bytes(SALT_BYTES).hex())
        record = sealed.fight.record
        # Play in a fork or an import must not settle monster knowledge, or spend uses, for the live fights.
        events = decision.events if loaded.fight.origin is Origin.LIVE else ()
        lessons = [Lesson(event.topic, event.level) for event in events if type(event) is TableTaught]
        commit = StoredCommit(record.version, record.hash, sealed.full, sealed.public)
        return Proposal(commit, loaded.then(sealed.fight), tuple(lessons))

    async def _earlier(self, head: Loaded, ruling: GoingBack) -> Earlier | None:
        """`find_earlier`, for a fight whose commits are in the store."""
        record, later = head.state.record, list[bytes]()
        version: int = ruling.first_candidate(record)
        while 1 <= version < head.version:
            then = (await self._fights.at(head, version)).state
            unread = head.version - version - len(later)
            later[:0], _ = await self._store.fulls(head.fight.id, version, unread)
            further = ruling.next_candidate(head.ruleset, record, then, later[0])
            if further is None:
                return Earlier(version, then.play, then.record.seats, later)
            version = further
        return None
