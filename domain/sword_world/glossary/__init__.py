"""Sword World's words in English and Japanese, from which results are explained."""

from domain.kernel.glossary import Glossary, Tally
from domain.sword_world.glossary import combat_rules, course_rules
from domain.sword_world.glossary.phrases import PHRASES
from domain.sword_world.glossary.terms import TERMS

_TALLIES = (
    Tally("attacks", "AttackResolved", "actor"),
    Tally("hits", "AttackResolved", "actor", when="{?hit}"),
    Tally("evasions", "EvasionChecked", "combatant", when="{?evaded}"),
    Tally("criticals", "PowerRolled", "actor", amount="criticals"),
    Tally("spells_cast", "SpellCast", "actor"),
    Tally("damage_dealt", "DamageDealt", "actor", amount="amount"),
    Tally("damage_taken", "DamageDealt", "target", amount="amount"),
)

GLOSSARY = Glossary(course_rules.RULES | combat_rules.RULES, TERMS, PHRASES, _TALLIES)
