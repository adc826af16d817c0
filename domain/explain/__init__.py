"""Stored commits in plain words, for any ruleset."""
