"""The types on the wire that differ by ruleset, each under the name that its schema is served by."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from typing import Any

from msgspec import UNSET, UnsetType, defstruct
from msgspec.structs import fields

from ransen.api.server.socket import frames
from ransen.domain.chat.replies import Asked
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.forecast import Forecast
from ransen.domain.kernel.model.views import InitiativeView
from ransen.domain.kernel.views.legal import Actions
from ransen.domain.kernel.views.projections import grid_type
from ransen.services.feeds.messages import Proof
from ransen.services.webhooks.records import WebhookMessage

MESSAGE_DOC = """A commit: the receipt of a command, a line of history, and a message of a feed.

Only the GM gets `drawn`, `facts`, `format`, `kernel`, `rules`, `salt` and `public_digest`. Others get
`full_digest`, and a null `command` where the GM sent it. `view`, `proof`, and `text` with `prompt`
are there when asked for."""


class Shape(StrEnum):
    """A member has the name of the `PerRuleset` that it stands for, if there is one."""

    CREATION = "creation"
    SHEET = "sheet"
    OPTIONS = "options"
    CONTENT = "content"
    COMMAND = "command"
    EVENT = "event"
    COMMIT = "commit"
    COMMITS = "commits"
    VIEW = "view"
    INITIATIVE = "initiative"
    GRID = "grid"
    ACTIONS = "actions"
    PREVIEW = "preview"
    CLIENT_FRAME = "client-frame"
    SERVER_FRAME = "server-frame"
    WEBHOOK = "webhook"


SENT_BY_CLIENTS = (
    Shape.CREATION,
    Shape.SHEET,
    Shape.OPTIONS,
    Shape.CONTENT,
    Shape.COMMAND,
    Shape.CLIENT_FRAME,
)


@cache
def shapes_of(ruleset: Ruleset) -> Mapping[Shape, Any]:
    codec, types = ruleset.codec, ruleset.types
    message: Any = _message(ruleset)
    page = [("commits", list[message]), ("next", int | None)]
    return {
        Shape.CREATION: codec.creation_type,
        Shape.SHEET: types.sheet,
        Shape.OPTIONS: types.options,
        Shape.CONTENT: types.content,
        Shape.COMMAND: codec.command_type,
        Shape.EVENT: codec.event_type,
        Shape.COMMIT: message,
        Shape.COMMITS: _struct(ruleset, "CommitPage", "`next` is the next `after`, or null.", page),
        Shape.VIEW: types.view,
        Shape.INITIATIVE: InitiativeView,
        Shape.GRID: grid_type(ruleset),
        Shape.ACTIONS: _of(Actions, codec.command_type),
        Shape.PREVIEW: Forecast,
        Shape.CLIENT_FRAME: frames.AuthenticateFrame | _of(frames.CommandFrame, codec.command_type),
        Shape.SERVER_FRAME: _server_frame(types.view, message),
        Shape.WEBHOOK: _of(WebhookMessage, message),
    }


def _of(generic: Any, argument: object) -> Any:
    return generic[argument]


def _server_frame(view: type, message: type) -> Any:
    own = (
        _of(frames.SnapshotFrame, view) | _of(frames.CommitFrame, message) | _of(frames.ReceiptFrame, message)
    )
    return own | frames.ProblemFrame | frames.HeartbeatFrame | frames.EndFrame


def _message(ruleset: Ruleset) -> type:
    """Describes a commit as it is sent. The server sends stored bytes, so it has no struct for that."""
    public = {field.name for field in fields(ruleset.codec.public_commit_type) if field.required}
    stored = {field.name: field.type for field in fields(ruleset.codec.commit_type)}
    stored["command"] |= None
    optional = {name: kind for name, kind in stored.items() if name not in public}
    optional |= {"view": ruleset.types.view, "proof": Proof, "public_digest": str, "full_digest": str}
    optional |= {"text": str, "prompt": Asked | None}
    members = [
        ("hash", str),
        *((name, kind) for name, kind in stored.items() if name in public),
        *((name, kind | UnsetType, UNSET) for name, kind in optional.items()),
    ]
    return _struct(ruleset, "Commit", MESSAGE_DOC, members)


def _struct(ruleset: Ruleset, name: str, doc: str, members: list[Any]) -> type:
    return defstruct(name, members, module=ruleset.types.catalogue.package, namespace={"__doc__": doc})
