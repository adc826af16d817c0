"""The WebSocket of a fight: its feed one way, and commands the other."""
