"""Melee areas (S11 to S14)."""
