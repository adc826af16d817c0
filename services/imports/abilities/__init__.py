"""Turns the names and the prose of Sword World sheets into the table's abilities and spells."""
