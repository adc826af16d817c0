"""The data of a fight: sheets, combatants, content and state, and the shapes shown to clients."""
