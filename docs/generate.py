"""Writes each manual's table of rules from its ruleset's glossary. `./run generate` runs this."""

import re
from collections.abc import Iterator
from pathlib import Path

from ransen.domain.elona.ruleset import ELONA
from ransen.domain.kernel.base.glossary import Basis
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.sword_world.ruleset import SWORD_WORLD

DOCS = Path(__file__).parent
MANUALS = {DOCS / "elona.md": ELONA, DOCS / "sword-world.md": SWORD_WORLD}

NOTICE = "<!-- Generated from the ruleset's words/ folder by ./run generate. -->"
TABLE = re.compile(re.escape(NOTICE) + r"\n\n(?:\|.*\n)*")
SOURCES = {
    Basis.PAGE: "Page",
    Basis.WIKI: "Wiki",
    Basis.BOOK: "Book",
    Basis.UNCONFIRMED: "Book, *unconfirmed*",
    Basis.RULING: "Ours",
    Basis.GM: "GM",
}


def rows(ruleset: Ruleset) -> Iterator[str]:
    yield "| Id | From | Rule |\n|---|---|---|\n"
    for rule, clauses in ruleset.glossary.rules.items():
        for place, clause in enumerate(clauses):
            label = "|" if place else f"| {rule}"
            yield f"{label} | {SOURCES[clause.basis]} | {clause.gist.en} |\n"


def with_current_table(manual: Path) -> str:
    before, after = TABLE.split(manual.read_text("utf-8"))
    return f"{before}{NOTICE}\n\n{''.join(rows(MANUALS[manual]))}{after}"


if __name__ == "__main__":
    for path in MANUALS:
        path.write_text(with_current_table(path), "utf-8", newline="\n")
