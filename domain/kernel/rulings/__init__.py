"""Commands outside the rules of play: set-up, seeds, disputes, rewinds and the GM's own actions."""
