"""Udonarium (ユドナリウム) saves: one piece, or a room of them."""
