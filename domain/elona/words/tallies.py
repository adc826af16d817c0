"""The columns of a fight's statistics."""

from ransen.domain.kernel.base.glossary import Tally

TALLIES = (
    Tally("attacks", "AttackRolled", "actor"),
    Tally("hits", "AttackRolled", "actor", when="{?hit}"),
    Tally("criticals", "AttackRolled", "actor", when="{?outcome=critical}"),
    Tally("fumbles", "AttackRolled", "actor", when="{?outcome=fumble}"),
    Tally("evasions", "CheckRolled", "combatant", when="{?purpose=evade}{!outcome=failure}{!outcome=fumble}"),
    Tally("damage_dealt", "DamageRolled", "actor", amount="damage"),
    Tally("damage_taken", "DamageRolled", "target", amount="damage"),
    Tally("damage_dealt", "DamageChanged", "actor", amount="by"),
    Tally("damage_taken", "DamageChanged", "target", amount="by"),
    Tally("deaths", "StateChanged", "combatant", when="{?state=dead}"),
)
