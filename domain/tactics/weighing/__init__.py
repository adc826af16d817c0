"""What an action is worth. Tactics learn what it does by running its real steps, and remember the answer."""
