"""A combatant as a piece for CCFOLIA or Udonarium."""

from litestar import Response
from litestar.di import NamedDependency

from ransen.api.server.http.queries import AtQuery
from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, route
from ransen.domain.kernel.base.values import Id
from ransen.services.exports.ccfolia import CcfoliaClipboard, to_ccfolia
from ransen.services.exports.piece import Piece, piece_of
from ransen.services.exports.udonarium import to_udonarium

ZIP = "application/zip"


class PieceQuery(AtQuery, kw_only=True):
    combatant: Id


@route("GET", "/v1/fights/{fight}/ccfolia", Access.SEAT, answer=CcfoliaClipboard)
async def export_to_ccfolia(request: ApiRequest, params: NamedDependency[PieceQuery]) -> CcfoliaClipboard:
    """A combatant, as far as the caller sees it, to paste into a CCFOLIA room."""
    return to_ccfolia(await _piece(request, params))


@route("GET", "/v1/fights/{fight}/udonarium", Access.SEAT, answer=bytes, answer_media=ZIP)
async def export_to_udonarium(request: ApiRequest, params: NamedDependency[PieceQuery]) -> Response[bytes]:
    """A combatant, as far as the caller sees it, as a zip to drop on an Udonarium table."""
    headers = {"content-disposition": 'attachment; filename="piece.zip"'}
    return Response(to_udonarium(await _piece(request, params)), headers=headers)


async def _piece(request: ApiRequest, query: PieceQuery) -> Piece:
    head = await request.fight()
    loaded = await request.services.fights.at(head, query.at or head.version)
    return piece_of(loaded, query.combatant, head.opens_to(request.seat))
