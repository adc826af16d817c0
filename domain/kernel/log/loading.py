"""What a command that reads the table brings into the fight of the table's content."""

from typing import Any

import msgspec
from msgspec.structs import replace

from ransen.domain.kernel.engine.context import Need
from ransen.domain.kernel.engine.messages import Command
from ransen.domain.kernel.model.content import Content
from ransen.domain.kernel.model.selection import names_within, selected
from ransen.domain.kernel.model.state import Fight


def content_to_load(fight: Fight, command: Command[Any], table: Content) -> Content | None:
    """The fight's content as it should be for this command, or None if it is that already.

    A blank fight holds the starter set, whose entries the rules may name. So every fight keeps those.
    """
    play, held = fight.play, fight.play.content
    names = set(names_within(msgspec.to_builtins(command)))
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


def _holds_more(table: Content, content: Content) -> bool:
    return any(table.section(name).keys() - content.section(name).keys() for name in table.__struct_fields__)
