"""A fight in numbers: each seat's dice, and each combatant's tallies."""
