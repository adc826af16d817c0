"""Where a clause comes from: the game's combat page, its other wiki pages, or us."""

from domain.kernel.glossary import Basis, Clause, Words


def page(en: str, ja: str) -> Clause:
    return Clause(Basis.PAGE, Words(en, ja))


def wiki(en: str, ja: str) -> Clause:
    return Clause(Basis.WIKI, Words(en, ja))


def ours(en: str, ja: str) -> Clause:
    return Clause(Basis.RULING, Words(en, ja))
