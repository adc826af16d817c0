"""The game mechanics that every ruleset shares."""
