"""Every error leaves as an RFC 9457 problem document with a stable code."""

from http import HTTPStatus

import msgspec
import structlog
from litestar import Response
from litestar.exceptions import HTTPException, MethodNotAllowedException
from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import NotAllowed, Refusal
from ransen.domain.kernel.base.values import RollRequest
from ransen.services.base.errors import Failure, Forbidden, NotFound, Unprocessable

log = structlog.get_logger()

PROBLEM_JSON = "application/problem+json"


class Problem(Struct, kw_only=True, omit_defaults=True):
    """`code` is stable. `rule` is set where a rule refused, `roll` where dice are needed."""

    title: str
    status: int
    code: str
    detail: str
    rule: str | None = None
    roll: RollRequest | None = None


def problem_of(error: Exception) -> Problem:
    if isinstance(error, Refusal):
        status = Forbidden.status if isinstance(error, NotAllowed) else Unprocessable.status
        return replace(_problem(status, error.code, error.detail), rule=error.rule, roll=error.roll)
    if isinstance(error, Failure):
        return _problem(error.status, error.code, error.detail)
    if isinstance(error, HTTPException) and error.status_code == NotFound.status:
        return problem_of(NotFound("There is no such path. /openapi.json lists them all."))
    if isinstance(error, MethodNotAllowedException):
        detail = "This path does not take that method. /openapi.json lists those that it does."
        return _problem(error.status_code, "method_not_allowed", detail)
    if isinstance(error, HTTPException) and error.status_code < Failure.status:
        return _problem(error.status_code, HTTPStatus(error.status_code).name.lower(), error.detail)
    log.error("request_failed", exc_info=error)
    return problem_of(Failure("The server failed. Its log has the cause; please report it."))


def problem_headers(problem: Problem) -> list[tuple[bytes, bytes]]:
    if problem.status == HTTPStatus.UNAUTHORIZED:
        return [(b"www-authenticate", b"Bearer")]
    if problem.status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        return [(b"retry-after", b"1")]
    return []


def answer_with_problem(request: object, error: Exception) -> Response[bytes]:
    """For what fails in Litestar itself, such as a path that no route has."""
    problem = problem_of(error)
    headers = {name.decode(): value.decode() for name, value in problem_headers(problem)}
    if isinstance(error, HTTPException):
        headers |= error.headers or {}
    body = msgspec.json.encode(problem)
    return Response(body, status_code=problem.status, media_type=PROBLEM_JSON, headers=headers)


def _problem(status: int, code: str, detail: str) -> Problem:
    return Problem(title=HTTPStatus(status).phrase, status=status, code=code, detail=detail)
