"""Completing a ruleset's structs, so that it writes only those to which it adds fields."""

from collections.abc import Mapping
from types import GenericAlias
from typing import Annotated, Any, TypeVar, cast

from msgspec import Struct, defstruct, field
from msgspec.structs import FieldInfo, fields

from ransen.domain.kernel.base.secrecy import Mark
from ransen.domain.kernel.engine.ruleset import Types
from ransen.domain.kernel.log.catalogue import catalogue_of
from ransen.domain.kernel.model.combatant import Combatant, Sheet
from ransen.domain.kernel.model.content import Content, Entry
from ransen.domain.kernel.model.state import Options, Play
from ransen.domain.kernel.model.views import OF_SHEET, CombatantView, View

S = TypeVar("S", bound=Struct)


def types_of(
    package: str,
    *,
    sheet: type[Sheet],
    content: type[Content] = Content,
    options: type[Options] = Options,
    improvised: type[Entry] = Entry,
    combatant: type[Combatant] = Combatant,
    play: type[Play] = Play,
    view: type[View] = View,
    combatant_view: type[CombatantView] = CombatantView,
) -> Types:
    """A ruleset's types. Pass only the structs to which it adds fields.

    A stored state is decoded by its annotations, so the combatant must name the ruleset's sheet, and the play
    its combatant, content and options. The views must do likewise, for their schemas. Where a struct does
    not, a subclass that does is used in its place.
    """
    combatant = _narrowed(combatant, package, sheet=sheet)
    combatants = GenericAlias(Mapping, (str, combatant))
    play = _narrowed(play, package, combatants=combatants, content=content, options=options)
    combatant_view = _narrowed(combatant_view, package, sheet=Annotated[sheet | None, OF_SHEET])
    view = _narrowed(
        view,
        package,
        combatants=Annotated[GenericAlias(tuple, (combatant_view, ...)), Mark.PUBLIC],
        options=Annotated[options, Mark.PUBLIC],
    )
    return Types(play, sheet, combatant, content, options, improvised, view, catalogue_of(package))


def _narrowed(base: type[S], package: str, **kinds: Any) -> type[S]:
    changed: list[Any] = []
    for old in fields(base):
        if (kind := kinds.get(old.name, old.type)) != old.type:
            # A struct that is a default must be of the narrower type too.
            narrower = kind if isinstance(kind, type) and not old.required else None
            default = field(default_factory=narrower) if narrower else _default_of(old)
            changed.append((old.name, kind, default))
    if not changed:
        return base
    return cast(type[S], defstruct(base.__name__, changed, bases=(base,), module=package, kw_only=True))


def _default_of(old: FieldInfo) -> Any:
    return field(default=old.default, default_factory=old.default_factory)  # type: ignore[call-overload]
