"""A table is a play group: its seats, its play sessions and its content."""
