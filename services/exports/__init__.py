"""A combatant as a piece for another tool, holding no more than its reader may see."""
