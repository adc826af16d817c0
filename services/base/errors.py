"""Why a request fails, short of the rules refusing it. Each has a stable code and a way out."""

from ransen.domain.kernel.base.wording import WordedError


class Failure(WordedError):
    status = 500
    code = "internal_error"

    def __init__(self, detail: str, code: str | None = None) -> None:
        super().__init__(code or self.code, detail)


class Malformed(Failure):
    status = 400
    code = "malformed"


class Unauthorized(Failure):
    status = 401
    code = "unauthorized"


class Forbidden(Failure):
    status = 403
    code = "forbidden"


class NotFound(Failure):
    status = 404
    code = "not_found"


class WrongMethod(Failure):
    status = 405
    code = "method_not_allowed"


class InUse(Failure):
    status = 409
    code = "in_use"


class VersionConflict(Failure):
    status = 409
    code = "version_conflict"


class IdempotencyConflict(Failure):
    status = 409
    code = "idempotency_conflict"


class TooLarge(Failure):
    status = 413
    code = "too_large"


class Unprocessable(Failure):
    status = 422
    code = "unprocessable"


class CannotOpen(Unprocessable):
    """This server lacks the code to read a stored fight. The fight itself is unharmed."""


class TooMany(Failure):
    status = 429
    code = "rate_limited"


class Unavailable(Failure):
    """Nothing is known to have happened; a retry with the same idempotency key is safe."""

    status = 503
    code = "unavailable"


overloaded = Unavailable.declare(
    "overloaded",
    "The server is overloaded. Try again in a moment.",
    "サーバーが混み合っています。少し待ってからどうぞ。",
)
