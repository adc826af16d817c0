"""The board as a PNG. It is drawn from one reader's view, so it can show nothing that the view does not."""

import re
from collections import Counter
from collections.abc import Iterable
from io import BytesIO

from PIL import Image, ImageDraw

from ransen.domain.chat.telling import hp_of
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.base.values import Cell, CombatantState, Side
from ransen.domain.kernel.board.grid import Edge
from ransen.domain.kernel.engine.names import FightNames
from ransen.domain.kernel.model.views import CombatantView, View
from ransen.services.chat.lettering import Lettering

CELL_PX = 44
SMALLEST_CELL_PX = 12
BOARD_PX = 1400
MARGIN_PX = 32
TEXT_PX = 16
LINE_PX = 26
LEGEND_PX = 400
MAX_LEGEND = 40
# A larger map is cut down to where the combatants are, with this many cells around them.
WHOLE_UP_TO_CELLS = 32
AROUND_CELLS = 6

PAPER, GRID, INK, FAINT, AREA, DOOR, AWAITED = (
    "#faf7f0",
    "#d8d2c4",
    "#22201c",
    "#8b867b",
    "#f6dfb4",
    "#b0721c",
    "#f2b705",
)
SIDES = {Side.FRIENDLY: "#2f66b8", Side.HOSTILE: "#b5392a", Side.NEUTRAL: "#6b6f4e"}
_ENDING = re.compile(r"(?<=.)(?:[0-9]{1,2}|(?<![A-Za-z])[A-Z])$")


def labels_of(names: Iterable[str]) -> list[str]:
    """The first short form of each name that no other shares, or else a number."""
    forms = [_short_forms(name) for name in names]
    shared = Counter(form for each in forms for form in set(each))
    return [
        next((form for form in each if form and shared[form] == 1), f"#{number}")
        for number, each in enumerate(forms, 1)
    ]


def _short_forms(name: str) -> list[str]:
    """`Go` for the Goblin, `G2` for Goblin 2, and then `arc` for the Goblin archer."""
    if ending := _ENDING.search(name):
        return [name[0] + ending[0]]
    last, width = (name.replace("・", " ").split() or [""])[-1], 2 if name[:2].isascii() else 1
    return [name[:width], last[: width + 1], name[: width + 1]]


class BoardPicture:
    """Each token has a short label, and a legend gives its name, cell and condition."""

    def __init__(self, view: View, names: FightNames, language: Language, lettering: Lettering) -> None:
        self._view, self._names, self._lettering = view, names, lettering
        self._language = language if lettering.can_write("あ") else Language.EN
        self._tokens = [each for each in view.combatants if each.state is not CombatantState.FLED]
        self._columns, self._rows = self._window(0, view.map.width), self._window(1, view.map.height)
        longest = max(len(self._columns), len(self._rows))
        self._cell = max(min(CELL_PX, BOARD_PX // longest), SMALLEST_CELL_PX)
        self._right, bottom = self._corner((self._columns.stop, self._rows.stop))
        legend_bottom = MARGIN_PX + LINE_PX * min(len(self._tokens), MAX_LEGEND + 1)
        self._image = Image.new("RGB", (self._right + LEGEND_PX, max(bottom, legend_bottom) + TEXT_PX), PAPER)
        self._draw = ImageDraw.Draw(self._image)

    def png(self) -> bytes:
        self._floor()
        for edge in self._view.map.walls:
            self._edge(edge, INK, 4)
        for door in self._view.map.doors:
            self._edge(door.between, DOOR, 6 if door.shut else 2)
        labelled = list(zip(labels_of(map(self._name, self._tokens)), self._tokens, strict=True))
        for label, token in sorted(labelled, key=lambda each: each[1].state is CombatantState.ACTIVE):
            self._token(label, token)
        self._legend(labelled)
        saved = BytesIO()
        self._image.save(saved, "PNG", compress_level=3)
        return saved.getvalue()

    def _name(self, token: CombatantView) -> str:
        """A name that the font cannot write gives way to the id, which can be typed just as well."""
        return next(filter(self._lettering.can_write, (token.name, token.id)), "")

    def _window(self, axis: int, extent: int) -> range:
        if extent <= WHOLE_UP_TO_CELLS or not self._tokens:
            return range(min(extent, WHOLE_UP_TO_CELLS))
        first = min(each.position[axis] for each in self._tokens) - AROUND_CELLS
        last = max(each.position[axis] + each.size for each in self._tokens) + AROUND_CELLS
        return range(max(first, 0), min(last, extent))

    def _corner(self, cell: Cell) -> tuple[int, int]:
        """The top left pixel of a cell."""
        x, y = cell[0] - self._columns.start, cell[1] - self._rows.start
        return MARGIN_PX + x * self._cell, MARGIN_PX + y * self._cell

    def _write(
        self, at: tuple[float, float], text: str, size_px: int, colour: str, anchor: str = "mm"
    ) -> None:
        self._draw.text(at, text, colour, self._lettering.font(size_px), anchor)

    def _floor(self) -> None:
        columns, rows, half = self._columns, self._rows, self._cell / 2
        areas = (area for name in self._view.on_grid for area in getattr(self._view, name))
        for x, y in (cell for area in areas for cell in getattr(area, "cells", ())):
            if x in columns and y in rows:
                self._draw.rectangle((self._corner((x, y)), self._corner((x + 1, y + 1))), AREA)
        for x in range(columns.start, columns.stop + 1):
            self._draw.line((self._corner((x, rows.start)), self._corner((x, rows.stop))), GRID)
        for y in range(rows.start, rows.stop + 1):
            self._draw.line((self._corner((columns.start, y)), self._corner((columns.stop, y))), GRID)
        every = 1 if self._cell >= MARGIN_PX else 5
        for x in (each for each in columns if each % every == 0):
            self._write((self._corner((x, 0))[0] + half, MARGIN_PX / 2), str(x), TEXT_PX, INK)
        for y in (each for each in rows if each % every == 0):
            self._write((MARGIN_PX / 2, self._corner((0, y))[1] + half), str(y), TEXT_PX, INK)

    def _edge(self, edge: Edge, colour: str, width_px: int) -> None:
        if any(x in self._columns and y in self._rows for x, y in edge):
            x, y = max(edge)
            end = (x, y + 1) if edge[0][1] == edge[1][1] else (x + 1, y)
            self._draw.line((self._corner((x, y)), self._corner(end)), colour, width_px)

    def _token(self, label: str, token: CombatantView) -> None:
        (left, top), across = self._corner(token.position), token.size * self._cell
        self._disc(label, token, (left + across / 2, top + across / 2), across / 2 - 1)

    def _disc(self, label: str, token: CombatantView, centre: tuple[float, float], radius: float) -> None:
        """Draws a token: grey if the combatant is out, hollow if hidden, and ringed if play waits for it."""
        colour = SIDES[token.side] if token.state is CombatantState.ACTIVE else FAINT
        awaited = any(each.combatant == token.id for each in self._view.awaiting)
        fill, ink = (PAPER, colour) if token.hidden else (colour, "white")
        self._draw.circle(
            centre, radius, fill, AWAITED if awaited else colour, max(int(min(radius, 20) / 5), 1)
        )
        scale = 1 if len(label) < (3 if label.isascii() else 2) else 0.8
        self._write(centre, label, max(int(min(radius, CELL_PX) * scale), 8), ink)

    def _legend(self, labelled: list[tuple[str, CombatantView]]) -> None:
        left, font = self._right + LINE_PX, self._lettering.font(TEXT_PX)
        room = LEGEND_PX - 2 * LINE_PX
        for number, (label, token) in enumerate(labelled[:MAX_LEGEND], 1):
            y = MARGIN_PX + LINE_PX * (number - 0.5)
            self._disc(label, token, (left, y), LINE_PX / 2 - 1)
            text = self._caption(token)[:60]
            while font.getlength(text) > room:
                text = text[:-3] + ".."
            self._write((left + LINE_PX * 0.75, y), text, TEXT_PX, INK, "lm")
        if (more := len(labelled) - MAX_LEGEND) > 0:
            self._write((left, MARGIN_PX + LINE_PX * (MAX_LEGEND + 0.5)), f"+{more}", TEXT_PX, INK)

    def _caption(self, token: CombatantView) -> str:
        name = self._name(token)
        facts = [name if len(name) <= 18 else f"{name[:12]}..{name[-4:]}", "({},{})".format(*token.position)]
        if token.hp is not None:
            facts.append(hp_of(token, named=False))
        if token.state is not CombatantState.ACTIVE:
            facts.append(self._names.term(token.state, self._language))
        facts += (self._names.name(each.id, self._language) for each in token.conditions)
        return "  ".join(filter(self._lettering.can_write, facts))
