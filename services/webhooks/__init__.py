"""Webhooks: a table's commits, posted to an address that its GM gave."""
