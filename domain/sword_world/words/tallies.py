"""The columns of a fight's statistics."""

from ransen.domain.kernel.base.glossary import Tally

TALLIES = (
    Tally("attacks", "AttackResolved", "actor"),
    Tally("hits", "AttackResolved", "actor", when="{?hit}"),
    Tally("evasions", "EvasionChecked", "combatant", when="{?evaded}"),
    Tally("criticals", "PowerRolled", "actor", amount="criticals"),
    Tally("spells_cast", "SpellCast", "actor"),
    Tally("damage_dealt", "DamageDealt", "actor", amount="amount"),
    Tally("damage_taken", "DamageDealt", "target", amount="amount"),
)
