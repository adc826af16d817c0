"""The app's exception handler. It words Litestar's own errors the way ours are worded."""

from litestar import Response
from litestar.exceptions import InternalServerException, ValidationException
from litestar.exceptions.http_exceptions import RequestEntityTooLarge

from ransen.api.server.http.problems import answer_with_problem
from ransen.api.server.http.request import ApiRequest
from ransen.services.base.errors import Malformed, TooLarge


def handle_error(request: ApiRequest, error: Exception) -> Response[bytes]:
    return answer_with_problem(request, _reworded(request, error))


def _reworded(request: ApiRequest, error: Exception) -> Exception:
    if isinstance(error, RequestEntityTooLarge):
        limit = request.route_handler.resolve_request_max_body_size()
        return TooLarge(f"The body is over this route's limit of {limit:,} bytes. Send less.")
    if isinstance(error, InternalServerException) and error.detail == "client disconnected prematurely":
        return Malformed("The connection closed before the body was complete.")
    if isinstance(error, ValidationException) and isinstance(error.extra, list):
        name, reason = error.extra[0]["key"], error.extra[0]["message"]
        return Malformed(f"In the path, at `{name}`: {reason}.")
    return error
