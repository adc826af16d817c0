"""Which names a command or a table's content is checked against for near misses."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from ransen.domain.kernel.base.names import SIMILAR
from ransen.domain.kernel.base.vocabulary import MISSPELT_ELEMENT, Respeller, Vocabulary, names_in
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Command
from ransen.domain.kernel.model.combatant import Sheet
from ransen.domain.kernel.model.content import Content, Entry
from ransen.domain.kernel.model.state import Play

if TYPE_CHECKING:
    from ransen.domain.kernel.engine.ruleset import Ruleset

ELEMENT = "element:"
_NAMING_ENTRIES = ("item", "condition", "conditions", "spells")


def names_of(entries: Iterable[Entry]) -> dict[str, tuple[str, str]]:
    return {entry.id: (entry.name, entry.name_ja) for entry in entries}


def elements(fields: tuple[str, ...], usual: Mapping[str, Iterable[str]], content: Content) -> Vocabulary:
    """The ruleset's `usual` ones, and any that the table has declared with a tag such as `element:acid`."""
    declared = [each for each in content.section("tags").values() if each.id.startswith(ELEMENT)]
    own = {tag.removeprefix(ELEMENT): names for tag, names in names_of(declared).items()}
    return Vocabulary(fields, {**own, **usual}, refusal=MISSPELT_ELEMENT, short_words=True)


def respeller(
    ruleset: "Ruleset", content: Content, present: Sequence[Sheet] = (), arriving: Sequence[Sheet] = ()
) -> Respeller:
    own = ruleset.vocabularies(content, (*present, *arriving))
    wards = {sheet.id: (sheet.name,) for sheet in (*present, *arriving)}
    own = (Vocabulary(("protects",), wards, similarity=SIMILAR), *own)
    return Respeller((Vocabulary(("kind",)), *own), in_use=(content, *present))


def respelled_command(draft: Draft[Play], command: Command[Any]) -> Command[Any]:
    """The command with its names in their standard spelling. Raises `Refusal` for a likely typing error.

    The ids in an action are not checked here, since its own rules refuse any that they do not know.
    """
    ruleset = draft.ruleset
    if command.gm_only:
        return _checked(draft, command) if names_in(command, _fields(ruleset)) else command
    if command.modifiers:
        command = replace(command, modifiers=tuple(map(_in_fight(draft, command).checked, command.modifiers)))
    if command.claims:
        # A player must learn nothing from a suggestion, so only the ruleset's own words are tried.
        public = respeller(ruleset, ruleset.starter)
        command = replace(command, claims=tuple(map(public.checked, command.claims)))
    return command


def _checked(draft: Draft[Play], command: Command[Any]) -> Command[Any]:
    """Also checks against the table's content, since a misspelt entry was never copied into the fight."""
    command = _in_fight(draft, command).checked(command)
    if (table := draft.context.table_content) is not None:
        content = draft.context.facts.content or draft.play.content
        held = {entry_id for name in content.__struct_fields__ for entry_id in content.section(name)}
        if not held.issuperset(names_in(command, _NAMING_ENTRIES)):
            _in_fight(draft, command, table).checked(command)
    return command


def _in_fight(draft: Draft[Play], command: Command[Any], table: Content | None = None) -> Respeller:
    content = table or draft.context.facts.content or draft.play.content
    present = [each.sheet for each in draft.play.combatants.values()]
    arriving = [each for each in getattr(command, "combatants", ()) if isinstance(each, Sheet)]
    return respeller(draft.ruleset, content, present, arriving)


@cache
def _fields(ruleset: "Ruleset") -> frozenset[str]:
    return respeller(ruleset, ruleset.starter).fields


def content_respeller(ruleset: "Ruleset", content: Content) -> Respeller:
    return Respeller((Vocabulary(("kind",)), *ruleset.vocabularies(content, ())))


def respelled_content(ruleset: "Ruleset", content: Content, *, refusing: bool) -> Content:
    """A table's content with its names in their standard spelling.

    With `refusing`, a likely typing error raises `Refusal`. Content that is already stored is read without
    it.
    """
    speller = content_respeller(ruleset, content)
    return speller.checked(content) if refusing else speller.understood(content)
