"""Structured logs on standard error: JSON lines, or plain lines for a terminal."""

import logging
import sys
import time

import asyncpg
import structlog
from structlog.typing import EventDict, Processor

# At lower levels these log request lines and webhook URLs, which can carry tickets and keys.
QUIET_LIBRARIES = ("uvicorn", "httpx", "httpcore", "websockets", "filelock", "asyncio")
REPEAT_WARNING_S = 60


class OutageLog:
    """Logs each cause of an outage at most once a minute, however many calls it fails."""

    def __init__(self, event: str) -> None:
        self._event = event
        self._logged_at: dict[str, float] = {}

    def report(self, error: BaseException, **fields: str) -> None:
        # Only the error's type is logged, since its text can quote a password or a row.
        cause, now = type(error).__name__, time.monotonic()
        if cause not in self._logged_at or now - self._logged_at[cause] >= REPEAT_WARNING_S:
            self._logged_at[cause] = now
            structlog.get_logger().warning(self._event, cause=cause, **fields)


def configure_logs(level: str) -> None:
    """Send our own and the libraries' records through one formatter. Tracebacks never show variables."""
    common: list[Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        structlog.processors.CallsiteParameterAdder([structlog.processors.CallsiteParameter.PROCESS]),
        _drop_quoted_rows,
        structlog.processors.format_exc_info,
    ]
    structlog.configure(
        processors=[*common, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
        wrapper_class=structlog.make_filtering_bound_logger(level),
    )
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(_renderer(), foreign_pre_chain=common))
    logging.basicConfig(handlers=[handler], level=level.upper(), force=True)
    for library in QUIET_LIBRARIES:
        logging.getLogger(library).setLevel(logging.WARNING)
    logging.getLogger("pogo_core").setLevel(logging.ERROR)  # It warns of every migration that it applies.


def _drop_quoted_rows(logger: object, level: str, record: EventDict) -> EventDict:
    """The detail of a Postgres error can quote a whole row, with its seed or its hidden events."""
    error = record.get("exc_info")
    if error is True:
        error = sys.exception()
    elif isinstance(error, tuple):
        error = error[1]
    while isinstance(error, BaseException):
        if isinstance(error, asyncpg.PostgresError):
            error.detail = None
        error = error.__cause__ or error.__context__
    return record


def _renderer() -> Processor:
    if sys.stderr.isatty():
        plain = structlog.dev.plain_traceback
        return structlog.dev.ConsoleRenderer(exception_formatter=plain, repr_native_str=True)
    return structlog.processors.JSONRenderer()
