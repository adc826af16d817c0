"""The odds of a command, found by running its real steps over the ways that the dice can fall."""
