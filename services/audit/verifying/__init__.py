"""Verifying an export with no server: its hash chain, its dice, and each command decided again."""
