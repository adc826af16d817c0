"""A table's pack, and the numbers that its imported abilities wait for."""

import msgspec
from litestar import Response

from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, Body, route
from ransen.services.imports.formats import Answers
from ransen.services.imports.keeping.numbers import WaitingAbilities, give_numbers
from ransen.services.imports.keeping.packs import Packs
from ransen.services.imports.pack import TablePack

WAITING = "/v1/tables/{table}/waiting/{ruleset}"


class Numbers(Body):
    answers: Answers


@route("GET", "/v1/tables/{table}/pack", Access.GM, answer=TablePack)
async def export_pack(request: ApiRequest) -> Response[bytes]:
    """The table's content, library and import answers. Another table imports it as a file."""
    pack = await request.services[Packs].export(request.seat.table)
    headers = {"content-disposition": 'attachment; filename="table.ransen-pack.json"'}
    return Response(
        await request.compute(lambda: msgspec.json.encode(pack)),
        media_type="application/json",
        headers=headers,
    )


@route("GET", WAITING, Access.GM, answer=WaitingAbilities)
async def list_waiting_abilities(request: ApiRequest) -> WaitingAbilities:
    """The imported abilities that are only reminders until the table gives their numbers."""
    return await _give_numbers(request, {})


@route("POST", WAITING, Access.GM, body=Numbers, answer=WaitingAbilities)
async def answer_waiting_abilities(request: ApiRequest) -> WaitingAbilities:
    """Give some abilities their numbers, by question id. An open fight then needs `LoadContent`."""
    given = await request.parse_body(Numbers)
    return await _give_numbers(request, given.answers)


async def _give_numbers(request: ApiRequest, answers: Answers) -> WaitingAbilities:
    services, table = request.services, request.seat.table
    return await give_numbers(services.contents, services.ports.work, table, request.ruleset(), answers)
