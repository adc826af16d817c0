"""The kinds of failure other than a refusal by the rules, each with its HTTP status.

A failure is declared like a refusal, beside the code that raises it: `NotFound.declare(code, en, ja)`.
"""

from ransen.domain.kernel.base.wording import WordedError


class Failure(WordedError):
    status = 500


class Malformed(Failure):
    status = 400


class Unauthorized(Failure):
    status = 401


class Forbidden(Failure):
    status = 403


class NotFound(Failure):
    status = 404


class WrongMethod(Failure):
    status = 405


class InUse(Failure):
    status = 409


class VersionConflict(Failure):
    status = 409


class IdempotencyConflict(Failure):
    status = 409


class TooLarge(Failure):
    status = 413


class Unprocessable(Failure):
    status = 422


class TooMany(Failure):
    status = 429


class Unavailable(Failure):
    """The request may or may not have taken effect. A retry with the same idempotency key is safe."""

    status = 503


overloaded = Unavailable.declare(
    "overloaded",
    "The server is overloaded. Try again in a moment.",
    "サーバーが混み合っています。少し待ってからどうぞ。",
)
