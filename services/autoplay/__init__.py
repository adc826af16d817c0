"""Sends the commands that tactics choose: on the GM's order, or for those who are left on autoplay."""
