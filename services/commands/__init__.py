"""Changing fights: creating one, and deciding and storing its commands."""
