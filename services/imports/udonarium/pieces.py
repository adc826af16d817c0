"""A save's pieces, as sheets of whichever ruleset is asked for."""

from collections.abc import Iterator, Mapping, Sequence

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.values import MAX_COMBATANTS, Side
from ransen.domain.kernel.board.grid import Map
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.combatant import Sheet
from ransen.domain.rulesets import RULESETS
from ransen.services.base.errors import TooLarge
from ransen.services.imports.interview import Interview
from ransen.services.imports.reading import Findings, Reading, Unreadable
from ransen.services.imports.typed import Ids, plain, quoted
from ransen.services.imports.udonarium.mapping import Labels
from ransen.services.imports.udonarium.piece import DELETED, ON_TABLE, Piece, piece_of
from ransen.services.imports.udonarium.positions import positions_of
from ransen.services.imports.udonarium.room import read_table
from ransen.services.imports.udonarium.save import Save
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
    ruleset = RULESETS.get(reading.ruleset or _ask_ruleset(interview) or "")
    if ruleset is None:
        return Findings()
    portraits = _portraits(save, pieces, interview)
    sheets = list(_sheets(ruleset, pieces, portraits, grid, interview))
    used = {sheet.portrait for sheet in sheets}
    return Findings(
        ruleset.id, sheets, grid, picture, [each for each in portraits.values() if each.id in used]
    )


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


def _sheets(
    ruleset: Ruleset,
    pieces: Sequence[Piece],
    portraits: Mapping[str, Picture],
    grid: Map | None,
    interview: Interview,
) -> Iterator[Sheet]:
    ids = Ids()
    named = {ids.of(piece.name): piece for piece in pieces}
    roles = _ask_roles(named, interview)
    wanted = {piece_id: piece for piece_id, piece in named.items() if roles[piece_id] != SKIP}
    labels = Labels(ruleset, list(wanted.values()), interview)
    numbers = {piece_id: labels.numbers_of(piece, piece_id) for piece_id, piece in wanted.items()}
    _report(list(wanted.values()), interview)
    if not interview.complete:
        return
    cells = {} if grid is None else positions_of(wanted, grid, interview)
    for piece_id, piece in wanted.items():
        role = roles[piece_id]
        yield ruleset.types.sheet(
            id=piece_id,
            name=piece.name,
            side=Side.HOSTILE if role == Side.HOSTILE else Side.FRIENDLY,
            pc=role == PC,
            position=cells.get(piece_id, (0, 0)),
            size=piece.size_cells,
            portrait=portraits[piece.image].id if piece.image in portraits else None,
            hidden=piece_id in cells and piece.location != ON_TABLE,
            **_nested(numbers[piece_id]),  # type: ignore[arg-type]
        )


def _nested(numbers: dict[str, int]) -> dict[str, int | dict[str, int]]:
    own: dict[str, int] = {}
    mappings: dict[str, dict[str, int]] = {}
    for path, value in numbers.items():
        field, _, key = path.rpartition(".")
        holder = mappings.setdefault(field, {}) if field else own
        holder[key] = value
    return {**own, **mappings}


def _ask_roles(pieces: dict[str, Piece], interview: Interview) -> dict[str, str | None]:
    """One answer serves for all, and each of several pieces may have its own."""
    common = interview.choose(
        "side", Words("Which side are the pieces on?", "コマの陣営はどれですか？"), ROLES
    )
    if len(pieces) == 1:
        return dict.fromkeys(pieces, common)
    roles = {}
    for piece_id in pieces:
        text = Words(f"{piece_id}: its side, if it differs", f"{piece_id}: 陣営（異なる場合）")
        roles[piece_id] = interview.choose(f"{piece_id}.side", text, ROLES, required=False) or common
    return roles


def _report(pieces: Sequence[Piece], interview: Interview) -> None:
    interview.left_out(
        "Pieces' chat palettes. Add weapons, spells and feats to the sheets yourself.",
        "コマのチャットパレット。コマには武器・魔法・特技がないため、シートに追加してください。",
    )
    if resized := quoted(
        piece.name for piece in pieces if plain(piece.size) not in ("", str(piece.size_cells))
    ):
        interview.assumed(
            f"Sizes were rounded to whole cells: {resized}.", f"サイズを整数のマスに丸めたコマ: {resized}"
        )
