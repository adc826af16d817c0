"""Stores what a file holds on a table: its sheets, its content, its answers, or a whole pack."""
