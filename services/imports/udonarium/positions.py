"""Where a room's pieces stand, on a map where no two may overlap."""

from collections.abc import Mapping

from ransen.domain.kernel.base.values import Cell
from ransen.domain.kernel.board.footprints import Footprint
from ransen.domain.kernel.board.grid import Map
from ransen.services.imports.interview import Interview
from ransen.services.imports.piece import ON_TABLE, Piece
from ransen.services.imports.typed import quoted
from ransen.services.tables.placing import Floor


def positions_of(pieces: Mapping[str, Piece], grid: Map, interview: Interview) -> dict[str, Cell]:
    """Of pieces that overlap, the largest stays, then the first by name. The rest move to free cells."""
    pieces = dict(sorted(pieces.items(), key=lambda each: (-each[1].size_cells, each[1].name, each[0])))
    floor, cells = Floor(grid), dict[str, Cell]()
    for piece_id, piece in pieces.items():
        if (
            piece.location == ON_TABLE
            and piece.cell
            and floor.has_room(Footprint(piece.cell, piece.size_cells))
        ):
            cells[piece_id] = floor.take_cell(piece.cell, piece.size_cells)
    displaced = {piece_id: piece for piece_id, piece in pieces.items() if piece_id not in cells}
    for piece_id, piece in displaced.items():
        x, y = piece.cell or (0, 0)
        near = min(max(x, 0), grid.width - 1), min(max(y, 0), grid.height - 1)
        cells[piece_id] = floor.take_any_cell(near, piece.size_cells)
    if moved := quoted(piece.name for piece in displaced.values() if piece.location == ON_TABLE):
        interview.assumed(
            f"Moved to the nearest free cell: {moved}.", f"最寄りの空きマスに移したコマ: {moved}"
        )
    if stowed := quoted(piece.name for piece in displaced.values() if piece.location != ON_TABLE):
        interview.assumed(
            f"Not on the table, so hidden on a free cell: {stowed}.",
            f"テーブル外のため、空きマスに隠して置いたコマ: {stowed}",
        )
    return cells
