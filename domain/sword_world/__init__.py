"""Sword World 2.x on a square grid, by one table's house rules. An unofficial fan tool."""
