"""Type variables for a ruleset's own structs. The codec fills them in, in shared commands and events."""

from typing import Any, TypeVar

from ransen.domain.kernel.engine.messages import Command
from ransen.domain.kernel.engine.ruling import RulingOf
from ransen.domain.kernel.model.combatant import Combatant, Sheet
from ransen.domain.kernel.model.content import Content, Entry
from ransen.domain.kernel.model.state import Options, Play

OwnPlay = TypeVar("OwnPlay", bound=Play)
OwnSheet = TypeVar("OwnSheet", bound=Sheet)
OwnCombatant = TypeVar("OwnCombatant", bound=Combatant)
OwnContent = TypeVar("OwnContent", bound=Content)
OwnOptions = TypeVar("OwnOptions", bound=Options)
OwnAction = TypeVar("OwnAction", bound=Entry)
OwnRuling = TypeVar("OwnRuling", bound=RulingOf[Any])
OwnEdit = TypeVar("OwnEdit", bound=Command[Any])
