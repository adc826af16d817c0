"""Sword World's words in English and Japanese, from which results are explained."""

from ransen.domain.kernel.base.glossary import Glossary, Tally
from ransen.domain.sword_world.words import combat_rules, turn_rules
from ransen.domain.sword_world.words.phrases import PHRASES
from ransen.domain.sword_world.words.terms import TERMS

_TALLIES = (
    Tally("attacks", "AttackResolved", "actor"),
    Tally("hits", "AttackResolved", "actor", when="{?hit}"),
    Tally("evasions", "EvasionChecked", "combatant", when="{?evaded}"),
    Tally("criticals", "PowerRolled", "actor", amount="criticals"),
    Tally("spells_cast", "SpellCast", "actor"),
    Tally("damage_dealt", "DamageDealt", "actor", amount="amount"),
    Tally("damage_taken", "DamageDealt", "target", amount="amount"),
)

GLOSSARY = Glossary(turn_rules.RULES | combat_rules.RULES, TERMS, PHRASES, _TALLIES)
