"""The app's exception handler. It words Litestar's own errors the way ours are worded."""

from litestar import Response
from litestar.exceptions import InternalServerException, ValidationException
from litestar.exceptions.http_exceptions import RequestEntityTooLarge

from ransen.api.server.http.problems import answer_with_problem
from ransen.api.server.http.request import ApiRequest
from ransen.services.base.errors import Malformed, TooLarge

BODY_TOO_LARGE = TooLarge.declare(
    "too_large",
    "The body is over this route's limit of {limit} bytes. Send less.",
    "サイズが上限の {limit} バイトを超えています。",
)
BODY_CUT_SHORT = Malformed.declare(
    "malformed", "The connection closed before the body was complete.", "本文が届ききる前に接続が切れました。"
)
BAD_PATH = Malformed.declare(
    "malformed", "In the path, at `{name}`: {cause}.", "パスの `{name}` が正しくありません。"
)


def handle_error(request: ApiRequest, error: Exception) -> Response[bytes]:
    return answer_with_problem(_reworded(request, error), request.language)


def _reworded(request: ApiRequest, error: Exception) -> Exception:
    if isinstance(error, RequestEntityTooLarge):
        limit = request.route_handler.resolve_request_max_body_size()
        return BODY_TOO_LARGE(limit=limit)
    if isinstance(error, InternalServerException) and error.detail == "client disconnected prematurely":
        return BODY_CUT_SHORT()
    if isinstance(error, ValidationException) and isinstance(error.extra, list):
        name, reason = error.extra[0]["key"], error.extra[0]["message"]
        return BAD_PATH(name=name, cause=reason)
    return error
