"""Ransen, a combat referee for tabletop RPGs."""
