"""A save's pieces, as sheets of whichever ruleset is asked for."""

import dataclasses
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.values import MAX_COMBATANTS, Side
from ransen.domain.kernel.board.grid import Map
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.combatant import Sheet
from ransen.domain.rulesets import RULESETS
from ransen.domain.sword_world.model.sheet import Part, SwordSheet
from ransen.services.base.errors import TooLarge
from ransen.services.imports.interview import Interview
from ransen.services.imports.piece import DELETED, ON_TABLE, Piece, piece_of
from ransen.services.imports.reading import SWORD_WORLD_ID, Findings, Reading, Unreadable
from ransen.services.imports.typed import Ids, number, plain, quoted
from ransen.services.imports.udonarium.mapping import Labels
from ransen.services.imports.udonarium.positions import positions_of
from ransen.services.imports.udonarium.room import read_table
from ransen.services.imports.udonarium.save import Save
from ransen.services.imports.ytsheet.from_piece import fields_of, is_from_ytsheet
from ransen.services.imports.ytsheet.sheets import read_sheet
from ransen.services.tables.pictures import Picture, picture_of

PC, SKIP = "pc", "skip"
ROLES = {
    PC: Words("Player character", "プレイヤーキャラクター"),
    Side.FRIENDLY.value: Words("Ally", "味方のNPC"),
    Side.HOSTILE.value: Words("Enemy", "敵"),
    SKIP: Words("Leave out", "取り込まない"),
}

TOO_MANY_PIECES = TooLarge.declare(
    "too_large",
    "The save has over {limit} pieces, the most that a fight holds.",
    "セーブデータのコマが、戦闘の上限である {limit} 体を超えています。",
)

NO_PIECES = Unreadable.declare(
    "unreadable_file",
    "The file holds no Udonarium piece or room. Save one there, and send that zip.",
    "ユドナリウムのコマも部屋も入っていません。ユドナリウムで保存した zip を送ってください。",
)


def read_udonarium(reading: Reading) -> Findings:
    interview = reading.interview
    save = Save(reading.data, reading.max_unpacked_bytes)
    pieces = _pieces(save, interview)
    occupied = [each.cell for each in pieces if each.cell and each.location == ON_TABLE]
    grid, picture = read_table(save, occupied, interview)
    if not pieces and not any(root.find("game-table") is not None for root in save.roots):
        raise NO_PIECES()
    if not pieces:
        return Findings(map=grid, picture=picture)
    found = read_pieces(reading, pieces, _portraits(save, pieces, interview), grid)
    return dataclasses.replace(found, picture=picture)


def read_pieces(
    reading: Reading, pieces: Sequence[Piece], portraits: Mapping[str, Picture], grid: Map | None
) -> Findings:
    """A piece that ytsheet2 wrote is read whole, as Sword World. Any other needs its labels named."""
    interview, ids = reading.interview, Ids()
    named = {ids.of(piece.name): piece for piece in pieces}
    known = {piece_id for piece_id, piece in named.items() if is_from_ytsheet(piece)}
    ruleset = RULESETS.get(SWORD_WORLD_ID if known else reading.ruleset or _ask_ruleset(interview) or "")
    if ruleset is None:
        return Findings()
    roles = _ask_roles(named, known, interview)
    wanted = {piece_id: piece for piece_id, piece in named.items() if roles[piece_id] != SKIP}
    sheets = _labelled({key: each for key, each in wanted.items() if key not in known}, ruleset, interview)
    origins = {}
    for piece_id in filter(known.__contains__, wanted):
        fields = fields_of(wanted[piece_id], interview, f"{piece_id}." if len(named) > 1 else "")
        sheets[piece_id] = _as_it_stands(read_sheet(fields, reading.matcher), wanted[piece_id])
        if len(named) == 1:
            origins[piece_id] = fields.origin
    _report_sizes(list(wanted.values()), interview)
    if not interview.complete:
        return Findings(ruleset.id)
    cells = {} if grid is None else positions_of(wanted, grid, interview)
    placed = [
        replace(
            _in_role(sheets[piece_id], roles[piece_id]),
            id=piece_id,
            name=piece.name,
            position=cells.get(piece_id, (0, 0)),
            size=piece.size_cells,
            portrait=portraits[piece.image].id if piece.image in portraits else None,
            hidden=piece_id in cells and piece.location != ON_TABLE,
        )
        for piece_id, piece in wanted.items()
    ]
    used = {sheet.portrait for sheet in placed}
    shown = [each for each in portraits.values() if each.id in used]
    return Findings(ruleset.id, placed, grid, portraits=shown, origins=origins)


def _pieces(save: Save, interview: Interview) -> list[Piece]:
    elements = [each for root in save.roots for each in (root, *root) if each.tag == "character"]
    if len(elements) > MAX_COMBATANTS:
        raise TOO_MANY_PIECES(limit=MAX_COMBATANTS)
    pieces = list(map(piece_of, elements))
    if len(pieces) > 1 and (deleted := quoted(each.name for each in pieces if each.location == DELETED)):
        interview.left_out(f"Pieces in the graveyard: {deleted}.", f"墓場のコマ: {deleted}")
        return [each for each in pieces if each.location != DELETED]
    return pieces


def _portraits(save: Save, pieces: Sequence[Piece], interview: Interview) -> dict[str, Picture]:
    """By Udonarium's identifier. Its built-in sample pictures are not in a save."""
    identifiers = dict.fromkeys(piece.image for piece in pieces if piece.image)
    found = {each: picture for each in identifiers if (picture := picture_of(save.image(each) or b""))}
    if missing := quoted(piece.name for piece in pieces if piece.image and piece.image not in found):
        interview.left_out(
            f"Pictures that the save does not hold as PNG, JPEG or WebP: {missing}.",
            f"PNG・JPEG・WebP として含まれていないコマの画像: {missing}",
        )
    return found


def _ask_ruleset(interview: Interview) -> str | None:
    options = {ruleset.id: Words(ruleset.name, ruleset.name) for ruleset in RULESETS.values()}
    return interview.choose(
        "ruleset", Words("Which rules are the pieces for?", "どのルールのコマですか？"), options
    )


def _labelled(pieces: Mapping[str, Piece], ruleset: Ruleset, interview: Interview) -> dict[str, Sheet]:
    if not pieces:
        return {}
    labels = Labels(ruleset, list(pieces.values()), interview)
    numbers = {piece_id: labels.numbers_of(piece, piece_id) for piece_id, piece in pieces.items()}
    interview.left_out(
        "Pieces' chat palettes. Add weapons, spells and feats to the sheets yourself.",
        "コマのチャットパレット。コマには武器・魔法・特技がないため、シートに追加してください。",
    )
    if not interview.complete:
        return {}
    return {
        piece_id: ruleset.types.sheet(id=piece_id, side=Side.FRIENDLY, position=(0, 0), **_nested(each))  # type: ignore[arg-type]
        for piece_id, each in numbers.items()
    }


def _as_it_stands(sheet: SwordSheet, piece: Piece) -> SwordSheet:
    """With the HP and MP that the piece has left, where those are below its maximum."""
    gauges = {
        resource: [value for label, value in piece.values.items() if label.rpartition(":")[2] == resource]
        for resource in ("hp", "mp")
    }
    bodies: list[SwordSheet | Part] = [sheet, *sheet.parts]
    for resource, values in gauges.items():
        for place, value in enumerate(values if len(values) == len(bodies) else ()):
            left, most = number(value.current or ""), getattr(bodies[place], resource)
            if left is not None and left < most and (left >= 0 or resource == "hp"):
                bodies[place] = replace(bodies[place], **{resource: left, f"max_{resource}": most})
    return replace(bodies[0], parts=tuple(bodies[1:]))  # type: ignore[return-value]


def _in_role(sheet: Sheet, role: str | None) -> Sheet:
    if role is None:
        return sheet
    return replace(sheet, side=Side.HOSTILE if role == Side.HOSTILE else Side.FRIENDLY, pc=role == PC)


def _nested(numbers: dict[str, int]) -> dict[str, int | dict[str, int]]:
    own: dict[str, int] = {}
    mappings: dict[str, dict[str, int]] = {}
    for path, value in numbers.items():
        field, _, key = path.rpartition(".")
        holder = mappings.setdefault(field, {}) if field else own
        holder[key] = value
    return {**own, **mappings}


def _ask_roles(pieces: dict[str, Piece], known: set[str], interview: Interview) -> dict[str, str | None]:
    """One answer serves for all, and each of several pieces may have its own. Those `known` need none."""
    text = Words("Which side are the pieces on?", "コマの陣営はどれですか？")
    common = interview.choose("side", text, ROLES, required=len(known) < len(pieces))
    if len(pieces) == 1:
        return dict.fromkeys(pieces, common)
    roles = {}
    for piece_id in pieces:
        text = Words(f"{piece_id}: its side, if it differs", f"{piece_id}: 陣営（異なる場合）")
        usual = None if piece_id in known and len(known) < len(pieces) else common
        roles[piece_id] = interview.choose(f"{piece_id}.side", text, ROLES, required=False) or usual
    return roles


def _report_sizes(pieces: Sequence[Piece], interview: Interview) -> None:
    if resized := quoted(
        piece.name for piece in pieces if plain(piece.size) not in ("", str(piece.size_cells))
    ):
        interview.assumed(
            f"Sizes were rounded to whole cells: {resized}.", f"サイズを整数のマスに丸めたコマ: {resized}"
        )
