"""Every error leaves as an RFC 9457 problem document with a stable code."""

from http import HTTPStatus
from typing import Any

import msgspec
import structlog
from litestar import Response
from litestar.exceptions import HTTPException, MethodNotAllowedException
from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.base.refusal import NotAllowed, Refusal
from ransen.domain.kernel.base.values import RollRequest
from ransen.domain.kernel.base.wording import WordedError
from ransen.services.base.errors import Failure, Forbidden, NotFound, Unprocessable, WrongMethod

log = structlog.get_logger()

PROBLEM_JSON = "application/problem+json"

NO_SUCH_PATH = NotFound.declare(
    "not_found",
    "There is no such path. /openapi.json lists them all.",
    "そのパスはありません。一覧は /openapi.json にあります。",
)
WRONG_METHOD = WrongMethod.declare(
    "method_not_allowed",
    "This path does not take that method. /openapi.json lists those that it does.",
    "このパスにそのメソッドは使えません。使えるものは /openapi.json にあります。",
)
SERVER_FAILED = Failure.declare(
    "internal_error",
    "The server failed. Its log has the cause; please report it.",
    "サーバーで問題が発生しました。原因はサーバーのログにあります。運営者に知らせてください。",
)


class Problem(Struct, kw_only=True, omit_defaults=True):
    """`code` is stable. `detail` follows `Accept-Language`, and `params` has the ids and numbers in it.

    `rule` is set where a rule refused, and `roll` where dice are needed.
    """

    title: str
    status: int
    code: str
    detail: str
    params: dict[str, Any] = {}
    rule: str | None = None
    roll: RollRequest | None = None


def status_of(kind: type[WordedError]) -> int:
    if issubclass(kind, Failure):
        return kind.status
    return Forbidden.status if issubclass(kind, NotAllowed) else Unprocessable.status


def problem_of(error: Exception, language: Language = Language.EN) -> Problem:
    if isinstance(error, Refusal):
        return replace(_worded(status_of(type(error)), error, language), rule=error.rule, roll=error.roll)
    if isinstance(error, Failure):
        return _worded(error.status, error, language)
    if isinstance(error, HTTPException) and error.status_code == NotFound.status:
        return problem_of(NO_SUCH_PATH(), language)
    if isinstance(error, MethodNotAllowedException):
        return _worded(error.status_code, WRONG_METHOD(), language)
    if isinstance(error, HTTPException) and error.status_code < Failure.status:
        return _problem(error.status_code, HTTPStatus(error.status_code).name.lower(), error.detail)
    log.error("request_failed", exc_info=error)
    return problem_of(SERVER_FAILED(), language)


def problem_headers(problem: Problem) -> list[tuple[bytes, bytes]]:
    if problem.status == HTTPStatus.UNAUTHORIZED:
        return [(b"www-authenticate", b"Bearer")]
    if problem.status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        return [(b"retry-after", b"1")]
    return []


def answer_with_problem(error: Exception, language: Language) -> Response[bytes]:
    problem = problem_of(error, language)
    headers = {name.decode(): value.decode() for name, value in problem_headers(problem)}
    headers |= {"content-language": language, "vary": "Accept-Language"}
    if isinstance(error, HTTPException):
        headers |= error.headers or {}
    body = msgspec.json.encode(problem)
    return Response(body, status_code=problem.status, media_type=PROBLEM_JSON, headers=headers)


def _worded(status: int, error: WordedError, language: Language) -> Problem:
    return replace(_problem(status, error.code, error.say(language)), params=error.params)


def _problem(status: int, code: str, detail: str) -> Problem:
    return Problem(title=HTTPStatus(status).phrase, status=status, code=code, detail=detail)
