"""The BCDice-API v2, under a dice bot's key. Its shapes are those that chats expect, errors included."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from litestar import Response
from msgspec import Struct

from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, Body, Query, route
from ransen.domain.chat.grammar.tokens import MAX_LINE
from ransen.domain.chat.overhearing import command_pattern
from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.dice.notation import RollOutcome
from ransen.domain.kernel.rulings.free_roll import DiceRolled
from ransen.services.chat.bot_answers import BotAnswer, BotAnswers
from ransen.services.chat.dice_bots import DiceBots, Listening

API = "/bcdice/{key}/v2"
FORM = "application/x-www-form-urlencoded"
# Chats retry a GET that failed. They send a POST once, so only a double click repeats it.
RETRY_WINDOWS = {"GET": timedelta(seconds=15), "POST": timedelta(seconds=3)}
MAX_NAMES = 100

HELP = Words(
    "Begin a line with your character's name: Gant attack goblin / Gant move 3,4 / Gant yes.\n"
    "Gant help lists what Gant can do. status tells the news, and who is awaited.\n"
    "Dice: 2d6+3, 1d100, k20+5@10. Where only one word is passed on: rs.gant.attack.goblin",
    "行の先頭にキャラクターの名前を書きます：ガント 攻撃 ゴブリン／ガント 移動 3,4／ガント はい\n"
    "「ガント ヘルプ」でできる行動を、「状況」で新しい出来事と手番を確認できます。\n"
    "ダイス：2d6+3、1d100、k20+5@10。最初の一語しか送れない場合：rs.gant.attack.goblin",
)


class BcdiceVersion(Struct):
    """The versions whose shapes and notation this follows."""

    api: str = "2.0.0"
    bcdice: str = "3.0.0"


class BcdiceAdmin(Struct):
    name: str = ""
    url: str = ""
    email: str = ""


class GameSystem(Struct, kw_only=True):
    id: str = "Ransen"
    name: str = "Ransen"
    sort_key: str = "らんせん"


class GameSystems(Struct):
    game_system: list[GameSystem]


class GameSystemInfo(GameSystem, kw_only=True):
    ok: bool = True
    command_pattern: str
    help_message: str


class RollQuery(Query):
    command: str = ""


class RollForm(Body):
    command: str


class BcdiceDie(Struct):
    kind: str
    sides: int
    value: int


class BcdiceResult(Struct, kw_only=True):
    """The flags are those of a free roll. `rands` has the dice of the line's commit that players see."""

    ok: bool = True
    text: str
    secret: bool = False
    success: bool
    failure: bool
    critical: bool
    fumble: bool
    rands: list[BcdiceDie]


@route("GET", API + "/version", Access.PUBLIC, answer=BcdiceVersion)
async def get_bcdice_version(request: ApiRequest) -> BcdiceVersion:
    """A chat asks this to find out whether the address works."""
    await _bot(request)
    return BcdiceVersion()


@route("GET", API + "/admin", Access.PUBLIC, answer=BcdiceAdmin)
async def get_bcdice_admin(request: ApiRequest) -> BcdiceAdmin:
    """Who runs the server. It is left blank."""
    await _bot(request)
    return BcdiceAdmin()


@route("GET", API + "/game_system", Access.PUBLIC, answer=GameSystems)
async def list_game_systems(request: ApiRequest) -> GameSystems:
    """There is one, `Ransen`, whatever the fight's ruleset."""
    await _bot(request)
    return GameSystems([GameSystem()])


@route("GET", API + "/game_system/{system}", Access.PUBLIC, answer=GameSystemInfo)
async def get_game_system(request: ApiRequest) -> Response[Any]:
    """Which lines a chat should pass on, and how to write them."""
    bot = await _bot(request)
    if refusal := _unknown_system(request):
        return refusal
    head, names = await request.services[BotAnswers].fight_of(bot), list[str]()
    if head is not None:
        seen = head.state.play.as_players_know_it().combatants.values()
        names = [name for it in seen if it.id in head.state.record.seats for name in (it.id, it.name)]
    pattern = command_pattern(request.services.rulesets.values(), names[:MAX_NAMES])
    return Response(GameSystemInfo(command_pattern=pattern, help_message=bot.language.of(HELP)))


@route("GET", API + "/game_system/{system}/roll", Access.PUBLIC, answer=BcdiceResult, query=RollQuery)
async def roll_by_query(request: ApiRequest) -> Response[Any]:
    """Carry out a line, and tell what has happened since the last. Mere talk gets 400, `ok: false`."""
    return await _roll(request, await _bot(request), request.query_params.get("command"))


@route(
    "POST",
    API + "/game_system/{system}/roll",
    Access.PUBLIC,
    body=RollForm,
    body_media=FORM,
    answer=BcdiceResult,
)
async def roll_by_form(request: ApiRequest) -> Response[Any]:
    """As by GET, with `command` in a form of either encoding."""
    bot, command = await _bot(request), request.query_params.get("command")
    with suppress(UnicodeError, LookupError):  # The form is not in the character set that it claims.
        command = (await request.form()).get("command") or command
    return await _roll(request, bot, command)


async def _bot(request: ApiRequest) -> Listening:
    bot = await request.services[DiceBots].find(request.path_params["key"])
    request.services.rates.admit(bot.seat)
    return bot


def _unknown_system(request: ApiRequest) -> Response[Any] | None:
    """`DiceBot` is what a chat asks for until a system is chosen."""
    known = request.path_params["system"] in (GameSystem().id, "DiceBot")
    return None if known else _refusal("unsupported game system")


def _refusal(reason: str) -> Response[Any]:
    return Response({"ok": False, "reason": reason}, status_code=400)


async def _roll(request: ApiRequest, bot: Listening, command: object) -> Response[Any]:
    if refusal := _unknown_system(request):
        return refusal
    answer = None
    if isinstance(command, str) and 0 < len(command) <= MAX_LINE and request.method in RETRY_WINDOWS:
        answer = await request.services[BotAnswers].answer(bot, command, RETRY_WINDOWS[request.method])
    return _refusal("unsupported command") if answer is None else Response(_result(answer))


def _result(answer: BotAnswer) -> BcdiceResult:
    rolled = (answer.commit and answer.commit.first(DiceRolled)) or {}
    outcome, rolls = rolled.get("outcome"), answer.commit.rolls if answer.commit else ()
    return BcdiceResult(
        text=answer.text,
        success=outcome in (RollOutcome.SUCCESS, RollOutcome.AUTOMATIC_SUCCESS),
        failure=outcome in (RollOutcome.FAILURE, RollOutcome.AUTOMATIC_FAILURE),
        critical=outcome == RollOutcome.AUTOMATIC_SUCCESS or len(rolled.get("values", ())) > 1,
        fumble=outcome == RollOutcome.AUTOMATIC_FAILURE,
        rands=[BcdiceDie("normal", roll.sides, face) for roll in rolls for face in roll.faces],
    )
