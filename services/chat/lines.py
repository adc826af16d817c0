"""Takes a typed line: reads it on the latest state, commits what it orders, and says what happened."""

from functools import partial

from msgspec.structs import replace

from ransen.domain.chat import telling
from ransen.domain.chat.commands import worded_for_typing
from ransen.domain.chat.grammar.naming import Speaker
from ransen.domain.chat.interpreting import Order, interpret
from ransen.domain.chat.offered import completions
from ransen.domain.chat.replies import Remark, TextChoice, TextReply
from ransen.domain.explain.reading import read
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import MAX_NUMBER
from ransen.domain.kernel.log.decide import AnyCommand
from ransen.domain.kernel.mechanics.vitals import ChangeHp
from ransen.domain.kernel.rulings.free_roll import DiceRolled, DiceRolledInSecret
from ransen.domain.table.seats import Seat
from ransen.services.base.errors import VersionConflict
from ransen.services.base.ports import FightStore
from ransen.services.base.records import RequestKey, StoredCommit
from ransen.services.base.requests import keyed
from ransen.services.commands.committing import CONTENDED, MAX_ATTEMPTS, Committer, Submission
from ransen.services.commands.deciding import Decider
from ransen.services.commands.fight_queue import FightQueue
from ransen.services.fights.fights import Fights, Loaded, is_visible

NO_TOTAL = Refusal.declare(
    "no_such_roll",
    "#{version} is not a free roll with a total.",
    "#{version} は、合計のあるダイスロールではありません。",
)


class Lines:
    def __init__(
        self, store: FightStore, fights: Fights, decider: Decider, committer: Committer, queue: FightQueue
    ) -> None:
        self._store = store
        self._fights = fights
        self._decider = decider
        self._committer = committer
        self._queue = queue

    async def say(
        self, fight_id: str, seat: Seat, text: str, language: Language, key: str | None
    ) -> TextReply:
        """`seat` may come from the cache, so its token is checked against the database before any answer."""
        request = keyed(key, b"text " + text.encode())
        await self._queue.enter(fight_id)
        try:
            loaded = self._fights.guess(fight_id, seat.table)
            if loaded is None or not is_visible(loaded.fight, seat):
                loaded = await self._fights.seen_by(fight_id, seat)
            loaded, result = await self._on_the_latest(loaded, seat, text, language, request)
        finally:
            self._queue.leave(fight_id)
        if isinstance(result, Remark):
            return replace(
                await self.situation(loaded, seat, language), text=result.text, choices=result.choices
            )
        return await self._reply(loaded, result, seat.is_gm, language)

    async def attempt(
        self, loaded: Loaded, seat: Seat, text: str, language: Language, request: RequestKey | None
    ) -> StoredCommit | Remark:
        """Raises `VersionConflict` if play has moved on from `loaded`, where the line may mean otherwise."""
        read_line = partial(interpret, self.speaker(loaded, seat), text, language)
        # Only a line that needs the legal actions is costly, and few do.
        meant = await self._fights.compute(loaded, partial(read_line, quickly=True))
        meant = meant or await self._fights.compute(loaded, read_line, costly=True)
        assert meant is not None
        if isinstance(meant, Remark):
            return meant
        command = meant.command if meant.roll is None else await self._with_total(loaded, meant)
        try:
            return await self._committer.commit(loaded, Submission(command, seat, request, loaded.version))
        except Refusal as refusal:
            raise worded_for_typing(refusal, command) from None

    async def situation(self, head: Loaded, seat: Seat, language: Language) -> TextReply:
        work = partial(telling.situation, self.speaker(head, seat), language)
        text, prompt = await self._fights.compute(head, work)
        return TextReply(text, head.version, False, None, [], prompt)

    async def completions(self, head: Loaded, seat: Seat, typed: str, language: Language) -> list[TextChoice]:
        work = partial(completions, self.speaker(head, seat), typed, language)
        return await self._fights.compute(head, work, costly=True)

    def speaker(self, loaded: Loaded, seat: Seat) -> Speaker:
        return Speaker(loaded.ruleset, loaded.state, self._decider.bare_context(seat))

    async def _on_the_latest(
        self, loaded: Loaded, seat: Seat, text: str, language: Language, request: RequestKey | None
    ) -> tuple[Loaded, StoredCommit | Remark]:
        """`loaded` may be stale, so a refusal or a remark is given only if it holds at the head."""
        for _ in range(MAX_ATTEMPTS):
            result: StoredCommit | Remark | Exception
            try:
                result = await self.attempt(loaded, seat, text, language, request)
            except (Refusal, VersionConflict) as error:
                result = error
            if isinstance(result, StoredCommit):
                return loaded, result
            earlier = await self._committer.first_answer(loaded.fight.id, seat, request)
            guessed, loaded = loaded, await self._fights.current(loaded.fight.id, None)
            if earlier is not None:
                return loaded, earlier
            if loaded.state.record.hash == guessed.state.record.hash:
                if isinstance(result, Exception):
                    raise result
                return loaded, result
        raise CONTENDED()

    async def _with_total(self, loaded: Loaded, order: Order) -> AnyCommand:
        command = order.command
        assert isinstance(command, ChangeHp) and order.roll is not None
        commits = await self._store.commits(loaded.fight.id, order.roll - 1, 1) if order.roll else []
        commit = read(commits[0].upcast(loaded.ruleset).full) if commits else None
        rolled = commit and (commit.first(DiceRolled) or commit.first(DiceRolledInSecret))
        if not rolled or rolled["total"] is None:
            raise NO_TOTAL(version=order.roll)
        return replace(command, difference=command.difference * min(max(rolled["total"], 0), MAX_NUMBER))

    async def _reply(
        self, known: Loaded, commit: StoredCommit, for_gm: bool, language: Language
    ) -> TextReply:
        fights, version = self._fights, commit.version
        head = fights.guess(known.fight.id, None)
        if head is None or head.version < version:
            head = await fights.current(known.fight.id, None)
        before = known if known.version == version - 1 else await fights.at(head, version - 1)
        after, commit = await fights.at(head, version), commit.upcast(head.ruleset)

        def reply() -> TextReply:
            public = telling.told(after.ruleset, commit.public, before.state, after.state, language, False)
            own = (
                telling.told(after.ruleset, commit.full, before.state, after.state, language, True)
                if for_gm
                else public
            )
            return TextReply(own[0], version, True, public[0], [], own[1])

        return await fights.compute(after, reply, len(commit.full) > telling.LONG_COMMIT_BYTES)
