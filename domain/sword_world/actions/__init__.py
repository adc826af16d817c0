"""The commands with which a combatant takes an action."""
