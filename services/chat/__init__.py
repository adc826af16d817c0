"""Playing from a chat: typed lines, the board as a picture, and dice bots."""
