"""Routes for playing: making a fight, sending commands, and reading or following it."""
