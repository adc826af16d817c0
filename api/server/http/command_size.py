"""The limit on a command's size, over HTTP and WebSocket alike."""

from contextlib import suppress

import msgspec

from ransen.api.server.http.request import ApiConnection
from ransen.domain.kernel.rulings.map_edits import EditMap
from ransen.services.base.errors import Malformed, TooLarge
from ransen.services.base.requests import decoding

COMMAND_TOO_LARGE = TooLarge.declare(
    "too_large",
    "The command is over the limit of {limit} bytes. Send less.",
    "コマンドが上限の {limit} バイトを超えています。",
)


class _Tagged(msgspec.Struct):
    type: str = ""


def check_command_size(connection: ApiConnection, command: bytes) -> None:
    """The GM's `EditMap` may be as large as a fight's set-up. Any other command has the smaller limit."""
    limit = connection.settings.max_command_bytes
    if len(command) > limit and connection.seat.is_gm:
        with suppress(Malformed), decoding():
            if msgspec.json.decode(command, type=_Tagged).type == EditMap.tag():
                limit = connection.settings.max_fight_bytes
    if len(command) > limit:
        raise COMMAND_TOO_LARGE(limit=limit)
