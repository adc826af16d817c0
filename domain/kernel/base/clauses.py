"""Shorthands that make a rule's clause, one for each source that it can come from."""

from ransen.domain.kernel.base.glossary import Basis, Clause, Words


def page(en: str, ja: str) -> Clause:
    return Clause(Basis.PAGE, Words(en, ja))


def wiki(en: str, ja: str) -> Clause:
    return Clause(Basis.WIKI, Words(en, ja))


def book(en: str, ja: str) -> Clause:
    return Clause(Basis.BOOK, Words(en, ja))


def unconfirmed(en: str, ja: str) -> Clause:
    return Clause(Basis.UNCONFIRMED, Words(en, ja))


def ours(en: str, ja: str) -> Clause:
    return Clause(Basis.RULING, Words(en, ja))
