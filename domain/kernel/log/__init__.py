"""From a command to a stored commit, and from stored commits back to a fight."""
