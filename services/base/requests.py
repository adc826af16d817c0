"""Checks on JSON and idempotency keys, for HTTP and WebSocket alike."""

import hashlib
import re
from types import TracebackType

import msgspec

from ransen.services.base.decode_errors import explained
from ransen.services.base.errors import IdempotencyConflict, Malformed
from ransen.services.base.records import FirstUse, RequestKey

KEY = re.compile(r"[ -~]{1,200}")

TOO_DEEP = Malformed.declare("malformed", "The JSON is nested too deeply.", "JSON の入れ子が深すぎます。")
NOT_UTF8 = Malformed.declare(
    "malformed",
    "The body is not UTF-8. Send JSON in UTF-8.",
    "本文が UTF-8 ではありません。JSON は UTF-8 で送ってください。",
)
BAD_BODY = Malformed.declare("malformed", "{cause}", "入力内容に誤りがあります：{cause}")
BAD_KEY = Malformed.declare(
    "malformed",
    "An idempotency key is 1 to 200 printable ASCII characters, such as a UUID.",
    "冪等キーは、UUID など、1～200 文字の ASCII 文字列にしてください。",
)
KEY_REUSED = IdempotencyConflict.declare(
    "idempotency_conflict",
    "This Idempotency-Key was used for a different request. Use a new key for each.",
    "同じ冪等キーで別の操作がすでに送られています。操作ごとに新しいキーを使ってください。",
)


class decoding:
    """A context manager that turns any error of a msgspec decoder into `Malformed`.

    Given the `shape` and the `body` that are being decoded, the message also suggests valid values.
    """

    def __init__(self, shape: object = None, body: bytes = b"") -> None:
        self._shape = shape
        self._body = body

    def __enter__(self) -> None: ...

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        if isinstance(error, RecursionError):
            raise TOO_DEEP() from None
        if isinstance(error, UnicodeError):
            raise NOT_UTF8() from None
        if isinstance(error, msgspec.DecodeError):
            raise BAD_BODY(cause=explained(error, self._shape, self._body)) from None


def check_key(key: str | None) -> str | None:
    if key is not None and not KEY.fullmatch(key):
        raise BAD_KEY()
    return key


def keyed(key: str | None, request: bytes) -> RequestKey | None:
    return None if key is None else RequestKey(key, hashlib.sha256(request).digest())


def same_request(earlier: FirstUse | None, request: RequestKey) -> FirstUse | None:
    """Returns `earlier`, or raises if its key was first used for a different request."""
    if earlier is not None and earlier.digest != request.digest:
        raise KEY_REUSED()
    return earlier
