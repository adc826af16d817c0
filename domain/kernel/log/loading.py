"""What a command that reads the table brings into the fight of the table's content."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from ransen.domain.kernel.engine.context import Need
from ransen.domain.kernel.engine.messages import Command
from ransen.domain.kernel.model.abilities.ability import Ability, ref_of
from ransen.domain.kernel.model.combatant import Sheet
from ransen.domain.kernel.model.content import Content
from ransen.domain.kernel.model.selection import names_within, selected, whole
from ransen.domain.kernel.model.state import Fight

# The templates that only show a text: at a moment, or when their owner uses them.
REMINDER, BY_HAND = "remind", "by_hand"
REMINDERS = (REMINDER, BY_HAND)


def content_to_load(fight: Fight, command: Command[Any], table: Content) -> Content | None:
    """The fight's content as it should be for this command, or None if it is that already.

    A blank fight holds the starter set, whose entries the rules may name. So every fight keeps those.
    """
    play, held = fight.play, fight.play.content
    arriving = [*getattr(command, "combatants", ()), getattr(command, "sheet", None)]
    sheets = [each for each in arriving if isinstance(each, Sheet)]
    table = _with_carried(table, held, sheets)
    names = set(names_within(msgspec.to_builtins(command))) | _implied(table, sheets)
    if Need.MISSING_ONLY in command.needs:
        content = held.overlaid(selected(table, names, set()).overlaid(held))
        return None if content == held else content
    if Need.ALL_NAMED in command.needs:
        names.update(names_within(msgspec.to_builtins(replace(play, content=Content(), prompts=()))))
    names.update(stack.item for each in play.combatants.values() for stack in each.pack)
    ids = {(name, each.id) for name in held.__struct_fields__ for each in getattr(held, name)}
    content = held.overlaid(selected(table, names, ids))
    # The table may have changed only in entries that a later command will call for.
    more_to_come = Need.ALL_NAMED in command.needs and _holds_more(table, content)
    return content if content != held or more_to_come or not fight.record.version else None


def content_for(sheet: Sheet, table: Content) -> Content:
    """What a fight would hold if only this sheet had joined it."""
    table = _with_carried(table, table, [sheet])
    return selected(table, set(names_within(msgspec.to_builtins(sheet))) | _implied(table, [sheet]), set())


def _implied(table: Content, sheets: Sequence[Sheet]) -> set[str]:
    return {ref_of(each).id for sheet in sheets for each in sheet.implied(table)}


def _with_carried(table: Content, held: Content, sheets: Sequence[Sheet]) -> Content:
    """An entry that the table or the fight has already stands, unless it is a mere reminder."""
    taken: dict[str, Ability] = {}
    for entry in (each for sheet in sheets for each in sheet.carried):
        standing = taken.get(entry.id) or table.any_ability(entry.id) or held.any_ability(entry.id)
        if standing is None or (standing.template in REMINDERS and entry.template not in REMINDERS):
            # One whose template cannot be filled in is refused, with the cause, as its sheet joins.
            with suppress(msgspec.ValidationError):
                whole(table, entry)
                taken[entry.id] = entry
    return table.overlaid(replace(type(table)(), abilities=tuple(taken.values()))) if taken else table


def _holds_more(table: Content, content: Content) -> bool:
    return any(table.section(name).keys() - content.section(name).keys() for name in table.__struct_fields__)
