"""The ports of the services, on Postgres."""
