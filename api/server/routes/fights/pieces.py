"""A combatant as a piece for CCFOLIA or Udonarium."""

from collections.abc import Callable
from typing import TypeVar

from litestar import Response
from litestar.di import NamedDependency

from ransen.api.server.http.queries import AtQuery
from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, route
from ransen.domain.kernel.base.values import Id
from ransen.services.exports.ccfolia import CcfoliaClipboard, to_ccfolia
from ransen.services.exports.piece import Piece, piece_of
from ransen.services.exports.udonarium import to_udonarium

T = TypeVar("T")

ZIP = "application/zip"


class PieceQuery(AtQuery, kw_only=True):
    combatant: Id


@route("GET", "/v1/fights/{fight}/ccfolia", Access.SEAT, answer=CcfoliaClipboard)
async def export_to_ccfolia(request: ApiRequest, params: NamedDependency[PieceQuery]) -> CcfoliaClipboard:
    """A combatant, as far as the caller sees it, to paste into a CCFOLIA room."""
    return await _exported(request, params, to_ccfolia)


@route("GET", "/v1/fights/{fight}/udonarium", Access.SEAT, answer=bytes, answer_media=ZIP)
async def export_to_udonarium(request: ApiRequest, params: NamedDependency[PieceQuery]) -> Response[bytes]:
    """A combatant, as far as the caller sees it, as a zip to drop on an Udonarium table."""
    headers = {"content-disposition": 'attachment; filename="piece.zip"'}
    return Response(await _exported(request, params, to_udonarium), headers=headers)


async def _exported(request: ApiRequest, query: PieceQuery, write: Callable[[Piece], T]) -> T:
    head = await request.fight()
    loaded = await request.services.fights.at(head, query.at or head.version)
    for_gm = head.opens_to(request.seat)
    return await request.compute(lambda: write(piece_of(loaded, query.combatant, for_gm)))
