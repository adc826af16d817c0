"""The JSON of one ruleset: its own types joined with the shared ones, and the decoders for them."""

import operator
from collections.abc import Callable, Iterable
from functools import reduce
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from ransen.domain.kernel.engine.commits import Commit, Outcome, PublicCommit, facts_as_read
from ransen.domain.kernel.engine.draft import AnyEvent, AnyStep
from ransen.domain.kernel.engine.messages import Command
from ransen.domain.kernel.engine.prompts import Pending
from ransen.domain.kernel.engine.ruling import RulingOf
from ransen.domain.kernel.model.combatant import Sheet
from ransen.domain.kernel.model.content import Content
from ransen.domain.kernel.model.state import Play, Prompt
from ransen.domain.kernel.stored.reader import Reader, Shape
from ransen.domain.kernel.stored.validation import admitting

if TYPE_CHECKING:
    from ransen.domain.kernel.engine.ruleset import Types

AnyCommit = Commit[Command[Any], AnyEvent, Content]


class Codec:
    """The `*_type` attributes describe the wire, for schemas.

    `command`, `creation`, `sheet` and `content` decode input, and validate it. The other decoders read
    storage: they upcast what an earlier version wrote, and validate nothing.
    """

    def __init__(self, types: "Types", rules: int) -> None:
        # A shared type names what it leaves to the ruleset with a type variable.
        self._own: dict[str, object] = {
            "OwnPlay": types.play,
            "OwnSheet": types.sheet,
            "OwnCombatant": types.combatant,
            "OwnContent": types.content,
            "OwnOptions": types.options,
            "OwnAction": types.improvised,
        }
        kernel, own = types.catalogue.kernel, types.catalogue.own
        commands = (*kernel.commands, *own.commands)
        self._own["OwnRuling"] = self._union(kind for kind in commands if issubclass(kind, RulingOf))
        edits = (kind for kind in commands if issubclass(kind, Command) and kind.is_edit)
        self._own["OwnEdit"] = self._union(edits)
        self.command_type = self._union(commands)
        self.creation_type = self._union([types.catalogue.creation])
        self.event_type = self._union((*kernel.events, *own.events))
        self.step_type = self._union((*kernel.steps, *own.steps))
        stored = self.command_type | self.creation_type
        self.commit_type = _filled(Commit, stored, self.event_type, types.content)
        self.public_commit_type = _filled(PublicCommit, self.command_type, self.event_type)

        self.command: Callable[[bytes], Command[Any]] = admitting(self.command_type)
        self.creation: Callable[[bytes], Any] = admitting(self.creation_type)
        self.sheet: Callable[[bytes], Sheet] = admitting(types.sheet)
        self.content: Callable[[bytes], Content] = admitting(types.content)

        self.commit_shape = Shape[AnyCommit](self.commit_type)
        self._input_shape = Shape[object](_filled(Commit, stored, Raw, types.content))
        self.outcome_shape = Shape[Outcome[AnyEvent]](_filled(Outcome, self.event_type))
        self.pending_shape = Shape[Pending[AnyStep]](_filled(Pending, self.step_type))
        self._event_shape = Shape[AnyEvent](self.event_type)
        self._public_shape = Shape[object](self.public_commit_type)
        self.sheet_shape = Shape[Sheet](types.sheet)
        self._content_shape = Shape[Content](types.content)
        self._reader = Reader(rules, kernel.upcasts, own.upcasts, {(Prompt, "pending"): self.pending_shape})
        self.versions = self._reader.versions
        self.stamp = self._reader.stamp
        # Paused steps are upcast with the commit that holds them, so those in a state are always current.
        self.pending = self.pending_shape.decode
        self.play: Callable[[bytes], Play] = Shape[Play](types.play).decode

    def is_current(self, document: bytes) -> bool:
        """Whether the running versions wrote a `full` half, or a stamped sheet or content."""
        return document.startswith(self._reader.prefix)

    def upcast_full(self, full: bytes) -> bytes:
        return self._reader.upcast(full, self.commit_shape, full)

    def upcast_public(self, public: bytes, full: bytes) -> bytes:
        return self._reader.upcast(public, self._public_shape, full)

    def commit(self, full: bytes) -> AnyCommit:
        return self._whole(self.upcast_full(full))

    def commit_within_limits(self, upcast: bytes) -> AnyCommit:
        """A commit in today's shape. Raises ValidationError if its command or facts are beyond the limits."""
        self._input_shape.decode_strictly(upcast)
        commit = self._whole(upcast)
        if commit.facts.content is not None:
            self._content_shape.decode_strictly(msgspec.json.encode(commit.facts.content))
        return commit

    def _whole(self, upcast: bytes) -> AnyCommit:
        commit = self.commit_shape.decode(upcast)
        return replace(commit, facts=facts_as_read(commit.facts, commit.events))

    def outcome(self, full: bytes) -> Outcome[AnyEvent]:
        if not full.startswith(self._reader.prefix) and self._reader.may_change(
            full, Commit, self._event_shape
        ):
            full = self.upcast_full(full)
        return self.outcome_shape.decode(full)

    def stored_sheet(self, document: bytes) -> Sheet:
        return self._reader.open(document, self.sheet_shape)

    def stored_content(self, document: bytes) -> Content:
        return self._reader.open(document, self._content_shape)

    def _union(self, kinds: Iterable[type]) -> Any:
        return reduce(operator.or_, map(self._owned, kinds))

    def _owned(self, kind: type) -> Any:
        variables = getattr(kind, "__parameters__", ())
        return _filled(kind, *(self._own[variable.__name__] for variable in variables)) if variables else kind


def _filled(generic: Any, *arguments: object) -> Any:
    return generic[arguments]
