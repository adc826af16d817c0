"""A ruleset's words, in English and Japanese, from which results are explained."""

from collections.abc import Mapping
from enum import StrEnum

from domain.kernel.values import Plain


class Words(Plain, frozen=True):
    en: str
    ja: str


class Basis(StrEnum):
    """Where a rule comes from. `unconfirmed` is the book's as far as we know, and `ruling` is ours."""

    PAGE = "page"
    WIKI = "wiki"
    BOOK = "book"
    UNCONFIRMED = "unconfirmed"
    RULING = "ruling"


class Clause(Plain, frozen=True):
    basis: Basis
    gist: Words


class Glossary(Plain, frozen=True):
    """`rules` is by rule id, and `terms` by the words that events hold: purposes, stats, reasons, commands.

    `phrases` has sentences for each event type, with `{field}` for its fields. A sentence is left out
    where a field that it names is null or empty, so one without secrets comes first. `{?field}` and
    `{!field}` write nothing, and keep a sentence only if the field is true, or only if it is false.
    """

    rules: Mapping[str, tuple[Clause, ...]]
    terms: Mapping[str, Words]
    phrases: Mapping[str, tuple[Words, ...]]
