from tests.audit.served import served  # noqa: F401
