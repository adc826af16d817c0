"""A combatant as a piece for CCFOLIA or Udonarium."""

from ransen.api.server.http.call import Call
from ransen.api.server.http.replies import Whole
from ransen.api.server.http.route import Access, route
from ransen.api.server.routes.fights import AtQuery
from ransen.domain.kernel.base.values import Id
from ransen.services.exports.ccfolia import CcfoliaClipboard, to_ccfolia
from ransen.services.exports.piece import Piece, piece_of
from ransen.services.exports.udonarium import to_udonarium

ZIP = "application/zip"


class PieceQuery(AtQuery, kw_only=True):
    combatant: Id


@route("GET", "/v1/fights/{fight}/ccfolia", Access.SEAT, query=PieceQuery, answer=CcfoliaClipboard)
async def export_to_ccfolia(call: Call) -> CcfoliaClipboard:
    """A combatant, as far as the caller sees it, to paste into a CCFOLIA room."""
    return to_ccfolia(await _piece(call))


@route("GET", "/v1/fights/{fight}/udonarium", Access.SEAT, query=PieceQuery, answer=bytes, answer_media=ZIP)
async def export_to_udonarium(call: Call) -> Whole:
    """A combatant, as far as the caller sees it, as a zip to drop on an Udonarium table."""
    headers = [(b"content-disposition", b'attachment; filename="piece.zip"')]
    return Whole(to_udonarium(await _piece(call)), ZIP, headers)


async def _piece(call: Call) -> Piece:
    query, head = call.query(PieceQuery), await call.fight()
    loaded = await call.services.fights.at(head, query.at or head.version)
    return piece_of(loaded, query.combatant, head.opens_to(call.seat))
