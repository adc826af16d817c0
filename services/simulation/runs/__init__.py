"""Playing runs, in this process or in several, and adding up what happened in them."""
