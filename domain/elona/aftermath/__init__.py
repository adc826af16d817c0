"""What follows a fight: loot, and the fate of the dead."""
