"""Playing by text, as in a chat."""

from typing import Annotated

import msgspec
from litestar.di import NamedDependency
from msgspec import Meta, Struct

from ransen.api.server.http.queries import AtQuery, InLanguage
from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, Body, route
from ransen.domain.chat.grammar.tokens import MAX_LINE, language_of
from ransen.domain.chat.replies import TextChoice, TextReply
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.engine.names import FightNames
from ransen.domain.kernel.views.projections import view
from ransen.services.chat.board_picture import BoardPicture
from ransen.services.chat.lettering import Lettering, japanese_font

_encode = msgspec.json.Encoder().encode


class TypedLine(Body):
    """Without `lang`, the answer is in Japanese if the line is, and otherwise follows `Accept-Language`."""

    text: Annotated[str, Meta(min_length=1, max_length=MAX_LINE, examples=["attack goblin"])]
    lang: Language | None = None


class CompletionsQuery(InLanguage):
    text: Annotated[str, Meta(max_length=MAX_LINE, description="What has been typed so far.")] = ""


class BoardQuery(AtQuery):
    lang: Language = Language.EN


class Completions(Struct):
    choices: list[TextChoice]


@route(
    "POST",
    "/v1/fights/{fight}/text",
    Access.SEAT_CONFIRMED_BY_WRITE,
    body=TypedLine,
    answer=TextReply,
    idempotent=True,
    hot=True,
)
async def send_text(request: ApiRequest) -> bytes:
    """Take a line as a player types it: an action, an answer, a roll or `help`. If it is ambiguous, ask."""
    line = await request.parse_body(TypedLine)
    language = request.speak(line.lang or language_of(line.text))
    fight_id, key = request.path_params["fight"], request.idempotency_key()
    return _encode(await request.services.lines.say(fight_id, request.seat, line.text, language, key))


@route("GET", "/v1/fights/{fight}/text", Access.SEAT, answer=TextReply)
async def read_text(request: ApiRequest, params: NamedDependency[InLanguage]) -> TextReply:
    """Who is awaited now, in words, and the open prompt with its answers."""
    return await request.services.lines.situation(await request.fight(), request.seat, params.lang)


@route("GET", "/v1/fights/{fight}/completions", Access.SEAT, answer=Completions)
async def list_completions(request: ApiRequest, params: NamedDependency[CompletionsQuery]) -> Completions:
    """Up to 25 legal lines that hold the words typed so far, each of at most 100 characters."""
    lines = request.services.lines
    return Completions(await lines.completions(await request.fight(), request.seat, params.text, params.lang))


@route("GET", "/v1/fights/{fight}/board.png", Access.SEAT, answer=bytes, answer_media="image/png")
async def draw_board(request: ApiRequest, params: NamedDependency[BoardQuery]) -> bytes:
    """The board as a picture for a chat, with only what the caller may see."""
    head = await request.fight()
    for_gm, fights = head.opens_to(request.seat), request.services.fights
    then = await fights.at(head, params.at or head.version)
    names = FightNames(then.ruleset, then.state.play, then.state.record, for_gm, guarded=False)

    def draw() -> bytes:
        seen = view(then.ruleset, then.fight.id, then.state, for_gm)
        return BoardPicture(seen, names, params.lang, Lettering(japanese_font())).png()

    return await fights.compute(then, draw, costly=True)
