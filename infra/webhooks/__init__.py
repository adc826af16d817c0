"""Sends webhook messages over HTTP, to the addresses that are allowed."""
