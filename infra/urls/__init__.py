"""Reads the Postgres and Redis URLs. No error here ever quotes a password."""
