"""Dice bots: addresses at which a chat that takes a custom BCDice server can play at this table."""

from typing import Annotated

from litestar.params import FromPath
from msgspec import Meta, Struct

from ransen.api.server.http.idempotency import once
from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, Body, route
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.base.values import ONE_LINE
from ransen.services.chat.dice_bots import DiceBot, DiceBots

DICE_BOTS = "/v1/tables/{table}/dice-bots"


class NewDiceBot(Body):
    """`lang` is for lines that have no Japanese in them. Without it, `Accept-Language` decides."""

    name: Annotated[str, Meta(min_length=1, max_length=200, pattern=ONE_LINE)]
    lang: Language | None = None


class DiceBotCreated(Struct):
    """`url` holds the key, and is shown only here."""

    id: str
    url: str


class DiceBotList(Struct):
    dice_bots: list[DiceBot]


@route("POST", DICE_BOTS, Access.GM, status=201, body=NewDiceBot, answer=DiceBotCreated, idempotent=True)
async def create_dice_bot(request: ApiRequest) -> object:
    """An address for the BCDice-API v2. It commands players' combatants, and reads what players see."""
    wanted = await request.parse_body(NewDiceBot)
    base = (request.settings.public_url or str(request.base_url)).rstrip("/")

    async def create() -> DiceBotCreated:
        bots = request.services[DiceBots]
        bot_id, key = await bots.add(request.seat.table, wanted.name, wanted.lang or request.language)
        return DiceBotCreated(bot_id, f"{base}/bcdice/{key}")

    return await once(request, create)


@route("GET", DICE_BOTS, Access.GM, answer=DiceBotList)
async def list_dice_bots(request: ApiRequest) -> DiceBotList:
    """The table's dice bots, oldest first."""
    return DiceBotList(await request.services[DiceBots].of_table(request.seat.table))


@route("DELETE", DICE_BOTS + "/{bot}", Access.GM, status=204)
async def revoke_dice_bot(request: ApiRequest, bot: FromPath[str]) -> None:
    """Its address stops working at once, and its seat is removed."""
    await request.services[DiceBots].revoke(request.seat.table, bot)
