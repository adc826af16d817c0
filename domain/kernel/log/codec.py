"""The JSON of one ruleset: its own types joined with the shared ones, and strict decoders for them."""

import operator
from collections.abc import Callable, Iterable
from functools import reduce
from typing import TYPE_CHECKING, Any

from msgspec import Raw
from msgspec.json import Decoder

from ransen.domain.kernel.engine.draft import AnyEvent, AnyStep
from ransen.domain.kernel.engine.messages import Command
from ransen.domain.kernel.engine.prompts import Pending
from ransen.domain.kernel.engine.ruling import RulingOf
from ransen.domain.kernel.log import catalogue
from ransen.domain.kernel.log.commit import Commit, Outcome, PublicCommit
from ransen.domain.kernel.model.combatant import Sheet
from ransen.domain.kernel.model.content import Content
from ransen.domain.kernel.rulings.setup import CreateFight

if TYPE_CHECKING:
    from ransen.domain.kernel.engine.ruleset import Types


class Codec:
    """The `*_type` attributes describe the wire, for schemas. The rest decode bytes."""

    def __init__(self, types: "Types") -> None:
        # A shared type names what it leaves to the ruleset with a type variable.
        self._own: dict[str, object] = {
            "OwnPlay": types.play,
            "OwnSheet": types.sheet,
            "OwnCombatant": types.combatant,
            "OwnContent": types.content,
            "OwnOptions": types.options,
            "OwnAction": types.improvised,
        }
        commands = (*catalogue.COMMANDS, *types.commands)
        self._own["OwnRuling"] = self._union(kind for kind in commands if issubclass(kind, RulingOf))
        self.command_type = self._union(commands)
        self.creation_type = self._union([CreateFight])
        self.event_type = self._union((*catalogue.EVENTS, *types.events))
        stored = self.command_type | self.creation_type
        self.commit_type = _filled(Commit, stored, self.event_type, types.content)
        self.public_commit_type = _filled(PublicCommit, self.command_type, self.event_type)
        steps = self._union((*catalogue.STEPS, *types.steps))

        self.command: Callable[[bytes], Command[Any]] = Decoder(self.command_type).decode
        self.creation: Callable[[bytes], CreateFight[Any, Any]] = Decoder(self.creation_type).decode
        self.sheet: Callable[[bytes], Sheet] = Decoder(types.sheet).decode
        self.content: Callable[[bytes], Content] = Decoder(types.content).decode
        self.commit: Callable[[bytes], Commit[Command[Any], AnyEvent, Content]] = Decoder(
            self.commit_type
        ).decode
        self.outcome: Callable[[bytes], Outcome[AnyEvent]] = Decoder(_filled(Outcome, self.event_type)).decode
        self.pending: Callable[[Raw], Pending[AnyStep]] = Decoder(_filled(Pending, steps)).decode

    def _union(self, kinds: Iterable[type]) -> Any:
        return reduce(operator.or_, map(self._owned, kinds))

    def _owned(self, kind: type) -> Any:
        variables = getattr(kind, "__parameters__", ())
        return _filled(kind, *(self._own[variable.__name__] for variable in variables)) if variables else kind


def _filled(generic: Any, *arguments: object) -> Any:
    return generic[arguments]
