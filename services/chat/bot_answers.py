"""Answers a line sent to a dice bot. We cannot post to its chat, so each answer also reports recent play."""

import asyncio
from contextlib import aclosing, suppress
from datetime import timedelta
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.chat import overhearing, telling
from ransen.domain.chat.grammar.tokens import language_of
from ransen.domain.chat.interpreting import actors_named, is_a_question, needs_no_actor
from ransen.domain.chat.replies import Remark
from ransen.domain.explain.plain_text import chat_lines
from ransen.domain.explain.reading import Reading, read
from ransen.domain.kernel.base.glossary import Language, Words
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import FightStatus
from ransen.domain.kernel.dice.notation import is_a_roll
from ransen.domain.table.seats import Seat, SeatRole
from ransen.services.base.errors import VersionConflict
from ransen.services.base.ports import Clock, FightStore, TableStore
from ransen.services.base.records import FightSearch, StoredCommit
from ransen.services.chat.dice_bots import DiceBotStore, Listening
from ransen.services.chat.lines import Lines
from ransen.services.chat.retries import Heard, first_time
from ransen.services.commands.committing import CONTENDED, MAX_ATTEMPTS
from ransen.services.fights.fights import Fights, Loaded
from ransen.services.fights.projector import Projector

MAX_FIGHTS_TRIED = 50
MAX_COMMITS_TOLD = 30
# An answer waits this long for monsters on autoplay, so that it can tell what they did.
AUTOPLAY_WAITS, AUTOPLAY_WAIT_S = 20, 0.1
_UNREADABLE = ("not_understood", "incomplete_line")

_NO_FIGHT = Words(
    "The table has no fight yet. The GM makes one on its page.",
    "この卓にはまだ戦闘がありません。GM がページで作成します。",
)
_NAME_FIRST = Words(
    "Begin the line with the name of your character.",
    "行の先頭に、自分のキャラクターの名前を書いてください。",
)
_WHICH_ONE = Words("Which of them? {names}", "誰ですか？ {names}")
_NOT_A_PLAYERS = Words(
    "{name} is not a player's. The GM can hand it to a player's seat, or to this bot's.",
    "{name}はプレイヤーの担当ではありません。GM がプレイヤーかこのボットの席に割り当てると使えます。",
)
_DONE_ONCE = Words(
    "(This line came twice, and was carried out once. To do it again, add // 2 to it.)",
    "（同じ行が続けて届いたので、一度だけ実行しました。もう一度行うには、末尾に // 2 を付けてください。）",
)


class BotAnswer(Struct, frozen=True):
    """`commit` is the public half of what the line did, if it did anything."""

    text: str
    commit: Reading | None = None


class _Outcome(Struct, frozen=True):
    """The news begins after version `told`, and `remark` follows it."""

    told: int
    remark: str = ""
    commit: StoredCommit | None = None


class BotAnswers:
    def __init__(
        self,
        store: DiceBotStore,
        tables: TableStore,
        commits: FightStore,
        projector: Projector,
        fights: Fights,
        lines: Lines,
        clock: Clock,
    ) -> None:
        self._store = store
        self._tables = tables
        self._commits = commits
        self._projector = projector
        self._fights = fights
        self._lines = lines
        self._clock = clock

    async def fight_of(self, bot: Listening) -> Loaded | None:
        """The newest fight that is running, unless a newer one has been played. Else the newest of all."""
        search = FightSearch(for_gm=False, limit=MAX_FIGHTS_TRIED, newest_first=True)
        fights = await self._projector.summaries(bot.seat.table, search)
        if not fights:
            return None
        played = next((each for each in fights if each.status != FightStatus.SETUP), fights[0])
        chosen = played if played.status == FightStatus.RUNNING else fights[0]
        return await self._fights.seen_by(chosen.id, bot.seat)

    async def answer(self, bot: Listening, typed: str, retry_window: timedelta) -> BotAnswer | None:
        """None if the line is only talk."""
        text, is_marked = overhearing.without_prefix(typed.strip())
        language, head = language_of(text) or bot.language, await self.fight_of(bot)
        if head is None:
            return (
                BotAnswer(language.of(_NO_FIGHT))
                if is_marked or is_a_roll(text) or is_a_question(text)
                else None
            )
        told = min(bot.told, head.version) if bot.fight == head.fight.id else 1
        for _ in range(MAX_ATTEMPTS):
            with suppress(VersionConflict):
                try:
                    outcome = await self._act(bot, head, text, language, _Outcome(told), retry_window)
                except Refusal as refusal:
                    is_meant = is_marked or overhearing.has_a_verb(head.ruleset, text)
                    is_talk = refusal.code in _UNREADABLE and not is_meant
                    outcome = None if is_talk else _Outcome(told, refusal.say(language))
                if outcome is None and not is_marked:
                    return None
                return await self._tell(
                    bot, head, outcome or _Outcome(told, language.of(_NAME_FIRST)), language
                )
            head = await self._fights.current(head.fight.id, None)
        raise CONTENDED()

    async def _act(
        self,
        bot: Listening,
        head: Loaded,
        text: str,
        language: Language,
        nothing: _Outcome,
        window: timedelta,
    ) -> _Outcome | None:
        speaker, seat, actor = self._lines.speaker(head, bot.seat), bot.seat, None
        compute = self._fights.compute
        if not await compute(head, partial(needs_no_actor, speaker, text)):
            if not (named := await compute(head, partial(actors_named, speaker, text))):
                lacks_name = await compute(head, partial(overhearing.lacks_only_its_actor, speaker, text))
                return replace(nothing, remark=language.of(_NAME_FIRST)) if lacks_name else None
            players = await self._players_of(bot, head, named)
            if len(players) != 1:
                names = language.listed(speaker.combatants[each].name for each in players or named[:1])
                words = language.of(_WHICH_ONE if players else _NOT_A_PLAYERS)
                is_talk = not overhearing.has_a_verb(head.ruleset, text)
                return None if is_talk else replace(nothing, remark=words.format(name=names, names=names))
            ((actor, seat),) = players.items()
        heard = Heard(bot.seat.id, actor, text)
        if earlier := await first_time(self._commits, head, heard, self._clock(), window):
            return _Outcome(earlier[1], language.of(_DONE_ONCE), earlier[0])
        result = await self._lines.attempt(head, seat, text, language, heard.key(nothing.told, head.version))
        return (
            replace(nothing, remark=result.text)
            if isinstance(result, Remark)
            else replace(nothing, commit=result)
        )

    async def _players_of(self, bot: Listening, head: Loaded, combatants: list[str]) -> dict[str, Seat]:
        """Those that a player's seat commands, each with that seat as the bot acts for it."""
        own, seated = bot.seat, head.state.record.seats
        players = {
            each.id: own if each.id == own.id else replace(each, token_hash=own.token_hash, via=own.id)
            for each in await self._tables.seats(own.table)
            if each.role is SeatRole.PLAYER
        }
        return {each: players[seated[each]] for each in combatants if seated.get(each) in players}

    async def _tell(self, bot: Listening, known: Loaded, outcome: _Outcome, language: Language) -> BotAnswer:
        head = await self._fights.current(known.fight.id, None)
        for _ in range(AUTOPLAY_WAITS):
            if outcome.commit is not None and head.state.waits_for_autoplay:
                await asyncio.sleep(AUTOPLAY_WAIT_S)
                head = await self._fights.current(head.fight.id, None)
        after = max(outcome.told, head.version - MAX_COMMITS_TOLD)
        news = ["…"] if after > outcome.told else []
        async with aclosing(self._fights.walk(head, after)) as steps:
            async for commit, before, state in steps:
                tell = partial(telling.happened, head.ruleset, commit.public, before, state, language, False)
                news.append(
                    await self._fights.compute(head, tell, len(commit.public) > telling.LONG_COMMIT_BYTES)
                )
        awaited = (await self._lines.situation(head, bot.seat, language)).text
        await self._store.note_told(bot.seat.id, head.fight.id, head.version)
        text = chat_lines([*news, outcome.remark, "" if awaited in outcome.remark else awaited])
        return BotAnswer(text, None if outcome.commit is None else read(outcome.commit.public))
