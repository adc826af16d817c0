"""Chooses what a combatant does. It only sends ordinary commands, so tuning it changes no rules version."""
