"""Elona's data: sheets, content, state and derived numbers."""
