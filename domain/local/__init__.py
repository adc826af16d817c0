"""Fights that are played in this process, with no server and no database."""
