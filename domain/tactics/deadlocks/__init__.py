"""Fights that do not end when tactics play them: telling so early, saying why, and ending those that can."""
