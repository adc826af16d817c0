"""Commands outside the rules of play: set-up, seeds, disputes and the GM's own actions."""
