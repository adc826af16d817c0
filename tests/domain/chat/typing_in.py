"""Types lines into a fight that is played in memory."""

import json

from ransen.domain.chat.grammar.naming import Speaker
from ransen.domain.chat.grammar.writing import fields_of
from ransen.domain.chat.interpreting import Order, interpret
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.engine.context import Context
from ransen.testing import GM, NOON, PLAYER, Given, plain


def speaker(given, by=PLAYER):
    return Speaker(given.ruleset, given.fight, Context(by, NOON))


def read(given, text, by=PLAYER, language=Language.EN):
    """The command's fields, or the remark that answers the line."""
    meant = interpret(speaker(given, by), text, language)
    return plain(fields_of(meant.command)) if isinstance(meant, Order) else meant


def say(given, text, by=PLAYER):
    return given.apply(interpret(speaker(given, by), text, Language.EN).command, by)


def demo(ruleset, seed=0):
    """Started, with the friendly side at the player's seat."""
    creation = json.loads(ruleset.demo.creation) | {"dice": "server"}
    del creation["ruleset"]
    for sheet in creation["combatants"]:
        if sheet["side"] == "friendly":
            sheet |= {"seat": PLAYER.seat}
    given = Given(ruleset, key=b"%32d" % seed, **creation)
    for opening in ruleset.demo.opening:
        given.apply(ruleset.codec.command(opening), GM)
    for actor in given.fight.record.seats:
        given.send("SetOrders", actor=actor, reactions="ask")
    return given
