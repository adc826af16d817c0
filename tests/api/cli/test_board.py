from rich.console import Console

from ransen.api.cli.board import Board
from ransen.domain.explain.voice import Language, Voice
from ransen.domain.kernel.views.projections import view
from tests.domain.sword_world.board import set_up


def test_a_large_creature_is_drawn_on_all_its_cells():
    given = set_up("A a .\n. . .", a={"size": 2})
    seen = view(given.ruleset, "fight", given.fight, for_gm=True)
    console = Console(width=80, color_system=None)
    with console.capture() as captured:
        console.print(Board(seen, Voice(given.ruleset, Language.EN), console.width))
    rows = [line.split()[1:] for line in captured.get().splitlines()[1:3]]
    assert rows == [["F1", "H1", "H1"], [".", "H1", "H1"]]
