"""Elona's words in English and Japanese, from which results are explained."""

from ransen.domain.elona.words import action_rules, round_rules
from ransen.domain.elona.words.phrases import PHRASES
from ransen.domain.elona.words.terms import TERMS
from ransen.domain.kernel.base.glossary import Glossary, Tally

_TALLIES = (
    Tally("attacks", "AttackRolled", "actor"),
    Tally("hits", "AttackRolled", "actor", when="{?hit}"),
    Tally("criticals", "AttackRolled", "actor", when="{?outcome=critical}"),
    Tally("fumbles", "AttackRolled", "actor", when="{?outcome=fumble}"),
    Tally("evasions", "CheckRolled", "combatant", when="{?purpose=evade}{!outcome=failure}{!outcome=fumble}"),
    Tally("damage_dealt", "DamageRolled", "actor", amount="damage"),
    Tally("damage_taken", "DamageRolled", "target", amount="damage"),
    Tally("deaths", "StateChanged", "combatant", when="{?state=dead}"),
)

GLOSSARY = Glossary(round_rules.RULES | action_rules.RULES, TERMS, PHRASES, _TALLIES)
