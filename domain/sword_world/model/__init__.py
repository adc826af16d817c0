"""Sword World's data: sheets, content, state and distances."""
