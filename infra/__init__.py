"""Adapters to the outside: Postgres, Redis, embedded servers and settings."""
