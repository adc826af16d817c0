"""What an operator does to a whole database: checking it, backing it up and restoring it."""
