"""The private Postgres and Redis that the server runs for itself when it is given no URLs."""
