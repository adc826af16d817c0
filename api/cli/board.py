"""A view of a fight, drawn for a terminal."""

from collections import Counter
from collections.abc import Iterator

from rich.console import Group
from rich.table import Table
from rich.text import Text

from ransen.domain.explain.plain_text import one_line
from ransen.domain.explain.voice import Voice
from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.values import Cell, CombatantState, Side
from ransen.domain.kernel.board.footprints import Footprint
from ransen.domain.kernel.board.grid import ordered
from ransen.domain.kernel.model.views import CombatantView, View

MAX_ROWS = 40
MARGIN_CELLS = 2

_COLOURS = {Side.FRIENDLY: "bold blue", Side.NEUTRAL: "bold yellow", Side.HOSTILE: "bold red"}
_KEY = Words(
    "> has the turn  ~ melee  | - wall  + door  ' open door  lower case: out",
    "> 手番  ~ 乱戦エリア  | - 壁  + 閉じた扉  ' 開いた扉  小文字：戦線離脱",
)


class Board:
    """A map too large for the terminal is cut down to where the combatants are."""

    def __init__(self, view: View, voice: Voice, width_characters: int) -> None:
        self._view, self._voice = view, voice
        self._labels = _labels(view)
        self._cell_width = max(map(len, [*self._labels.values(), str(view.map.width - 1), "F1"]))
        present = [each for each in view.combatants if each.state is not CombatantState.FLED]
        # One who stands is drawn over one who lies there.
        self._tokens = {
            cell: each
            for each in sorted(present, key=lambda c: c.state is CombatantState.ACTIVE)
            for cell in Footprint(each.position, each.size).cells
        }
        self._melee = {cell for area in getattr(view, "melee_areas", ()) for cell in area.cells}
        self._walls = set(map(ordered, view.map.walls))
        self._doors = {ordered(door.between): door for door in view.map.doors}
        room = (width_characters - 5) // (self._cell_width + 1)
        self._columns = _window(view.map.width, room, [x for x, _ in self._tokens])
        self._rows = _window(view.map.height, MAX_ROWS, [y for _, y in self._tokens])

    def __rich__(self) -> Group:
        return Group(*self._lines(), Text(self._voice.say(_KEY), "dim"), self._roster())

    def _lines(self) -> Iterator[Text]:
        yield Text("    " + "".join(f" {x:>{self._cell_width}}" for x in self._columns), "dim", no_wrap=True)
        for y in self._rows:
            yield from self._edges_above(y)
            line = Text.assemble((f"{y:>3} ", "dim"), no_wrap=True)
            for x in self._columns:
                line += self._edge((x - 1, y), (x, y), "|")
                line += self._cell((x, y))
            yield line + self._edge((self._columns[-1], y), (self._columns[-1] + 1, y), "|")
        yield from self._edges_above(self._rows[-1] + 1)

    def _edges_above(self, y: int) -> Iterator[Text]:
        edges = "".join(" " + self._edge((x, y - 1), (x, y), "-") * self._cell_width for x in self._columns)
        if not edges.isspace():
            yield Text("    " + edges, no_wrap=True)

    def _edge(self, a: Cell, b: Cell, wall: str) -> str:
        if (door := self._doors.get((a, b))) is not None:
            return "+" if door.shut else "'"
        return wall if (a, b) in self._walls else " "

    def _cell(self, cell: Cell) -> Text:
        if (token := self._tokens.get(cell)) is not None:
            return Text(self._labels[token.id].rjust(self._cell_width), _COLOURS[token.side])
        return Text(("~" if cell in self._melee else ".").rjust(self._cell_width), "dim")

    def _roster(self) -> Table:
        term = self._voice.term
        table = Table("", "", "", *map(term, ("hp", "mp", "position", "state")), box=None, pad_edge=False)
        for each in self._view.combatants:
            turn = ">" if each.id in self._view.turn.actors else ""
            cells = (
                each.name,
                _gauge(each.hp, each.max_hp),
                _gauge(each.mp, each.max_mp),
                str(each.position),
            )
            texts = [Text(one_line(text)) for text in (*cells, self._condition(each))]
            table.add_row(turn, Text(self._labels[each.id], _COLOURS[each.side]), *texts)
        return table

    def _condition(self, combatant: CombatantView) -> str:
        words = [combatant.state, *(each.id for each in combatant.conditions)]
        if combatant.hidden:
            words.append("hidden")
        return self._voice.language.listed(map(self._voice.term, words))


def _labels(view: View) -> dict[str, str]:
    """The initial of the side, and a number."""
    labels: dict[str, str] = {}
    counts: Counter[Side] = Counter()
    for each in view.combatants:
        counts[each.side] += 1
        label = f"{each.side[0]}{counts[each.side]}"
        labels[each.id] = label.upper() if each.state is CombatantState.ACTIVE else label
    return labels


def _window(size: int, room: int, taken: list[int]) -> range:
    start = max(min(min(taken, default=0) - MARGIN_CELLS, size - room), 0)
    return range(start, min(start + max(room, 1), size))


def _gauge(now: int | None, most: int | None) -> str:
    return "?" if now is None else f"{now}/{most}"
