"""Telling followers about new commits and new fights."""
