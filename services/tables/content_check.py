"""Checks a change to a table's content. Faults in entries that an earlier release stored do not block it."""

from collections.abc import Callable

from msgspec.structs import asdict, replace

from ransen.domain.kernel.abilities.checking import Checker, check_references, table_content
from ransen.domain.kernel.base.invalid import InvalidValue
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.engine.spelling import content_respeller, respelled_content
from ransen.domain.kernel.model.content import MAX_ENTRIES, Content, Entry
from ransen.domain.kernel.stored.validation import validated


def checked_change(ruleset: Ruleset, stored: Content, changed: Content) -> Content:
    """The table's whole content, once its own entries are `changed`. Raises `Refusal` or `ValueError`.

    A stored entry that today's checks would refuse may stay as it is, so that each can be mended in turn.
    """
    _require_room(ruleset, changed)
    try:
        validated(ruleset.starter.overlaid(validated(changed)))
        return table_content(ruleset, changed)
    except (Refusal, ValueError):
        rest = _without_stored_faults(ruleset, stored, changed)
        if rest == changed:
            raise
    whole = _whole(ruleset, changed)
    check_references(ruleset, whole, "content", content_respeller(ruleset, whole).checked(validated(rest)))
    changed.validate()
    whole.validate()
    whole.check()
    return whole


def _require_room(ruleset: Ruleset, own: Content) -> None:
    """The limit is on what a fight may hold, so the starter set's entries count too."""
    for section in own.__struct_fields__:
        own_count = len(own.section(section))
        starter_count = len(ruleset.starter.section(section).keys() - own.section(section).keys())
        if starter_count and own_count + starter_count > MAX_ENTRIES:
            raise InvalidValue(
                f"`{section}` has {own_count:,} entries of the table's and {starter_count:,} of the starter "
                f"set's, and the limit is {MAX_ENTRIES:,} together",
                f"`{section}` の項目は、卓の {own_count:,} 個と初期データの {starter_count:,} 個を合わせて、"
                f"上限の {MAX_ENTRIES:,} 個を超えます",
            )


def _whole(ruleset: Ruleset, own: Content) -> Content:
    return respelled_content(ruleset, ruleset.starter.overlaid(own), refusing=False)


def _without_stored_faults(ruleset: Ruleset, stored: Content, changed: Content) -> Content:
    is_faulty = _fault_finder(ruleset, _whole(ruleset, stored))
    sections = {
        name: tuple(it for it in entries if stored.section(name).get(it.id) != it or not is_faulty(it))
        for name, entries in asdict(changed).items()
    }
    return replace(changed, **sections)


def _fault_finder(ruleset: Ruleset, whole: Content) -> Callable[[Entry], bool]:
    speller, checker = content_respeller(ruleset, whole), Checker(ruleset, whole)

    def is_faulty(entry: Entry) -> bool:
        try:
            checker.check("", speller.checked(validated(entry)))
        except (Refusal, ValueError):
            return True
        return False

    return is_faulty
