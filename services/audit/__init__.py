"""Settling what happened: explanations, exports and imports, verification, forks and statistics."""
