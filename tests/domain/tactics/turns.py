"""Asking tactics for a turn, and playing it."""

from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.engine.context import Context
from ransen.domain.local.driver import NOON
from ransen.domain.tactics.suggesting import suggest
from tests.domain.given import GM, plain


def suggestion(given, actor, by=GM, language=Language.EN):
    return plain(suggest(given.ruleset, given.fight, actor, Context(by, NOON), language))


def commands(given, actor):
    return suggestion(given, actor)["commands"]


def action(given, actor):
    """The last command that is not a move or a pass."""
    return [each for each in commands(given, actor) if each["type"] not in ("Move", "EndTurn")][-1]


def take_turn(given, actor):
    """Sends the suggestion as it is. Gives the types of its commands."""
    sent = commands(given, actor)
    for command in sent:
        given.send(**command)
    return [each["type"] for each in sent]


def wall(x, rows):
    """On the east side of column `x`."""
    return [[[x, y], [x + 1, y]] for y in rows]
