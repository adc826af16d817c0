"""Refusals and failures, as exceptions."""

from collections.abc import Mapping
from typing import Any

import httpx

TRANSIENT_STATUSES = {0, 429, 502, 503, 504}


class Problem(Exception):
    """The server's problem document. Branch on `code`, and show `detail` to people."""

    def __init__(self, document: Mapping[str, Any], retry_after_s: float = 0) -> None:
        super().__init__(document)
        self.document = document
        self.status: int = document["status"]
        self.code: str = document["code"]
        self.detail: str = document["detail"]
        self.params: Mapping[str, Any] = document.get("params", {})
        self.rule: str | None = document.get("rule")
        self.retry_after_s = retry_after_s

    def __str__(self) -> str:
        return self.detail

    @property
    def transient(self) -> bool:
        """Whether the same request may succeed later."""
        return self.status in TRANSIENT_STATUSES


class Unreachable(Problem):
    """No answer came, so a command may or may not have been stored. Its `status` is 0."""


def unreachable(cause: httpx.RequestError) -> Unreachable:
    """Raises `ValueError` if the request could never be sent, so that it is not tried again."""
    if isinstance(cause, httpx.UnsupportedProtocol):
        raise ValueError("The server's URL must begin with http:// or https://.") from None
    if isinstance(cause, httpx.LocalProtocolError):  # Its own message could quote the token.
        raise ValueError("A token, seat or key must be one line, with no space at either end.") from None
    detail = f"The server did not answer ({str(cause) or type(cause).__name__})."
    return Unreachable({"status": 0, "code": "unreachable", "detail": detail})


def problem_of(response: httpx.Response) -> Problem:
    """A proxy may answer with an error page of its own, which is not a problem document."""
    wait = response.headers.get("retry-after", "")
    if "problem+json" in response.headers.get("content-type", ""):
        document = response.json()
    else:
        detail = f"The server answered {response.status_code} {response.reason_phrase}."
        document = {"status": response.status_code, "code": "http_error", "detail": detail}
    return Problem(document, int(wait) if wait.isdecimal() else 0)
