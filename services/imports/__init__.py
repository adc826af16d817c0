"""Sheets and maps from other tools: each format has a reader, which asks for what its files lack."""
