"""A group's list of spells and abilities, as CSV or a paste."""
