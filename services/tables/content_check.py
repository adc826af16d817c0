"""Checks a change to a table's content. Faults in entries that an earlier release stored do not block it."""

from collections.abc import Callable

from msgspec.structs import asdict, replace

from ransen.domain.kernel.abilities.checking import Checker, check_references, table_content
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.engine.spelling import content_respeller, respelled_content
from ransen.domain.kernel.model.content import Content, Entry
from ransen.domain.kernel.stored.validation import validated


def checked_change(ruleset: Ruleset, stored: Content, changed: Content) -> Content:
    """The table's whole content, once its own entries are `changed`. Raises `Refusal` or `ValueError`.

    A stored entry that today's checks would refuse may stay as it is, so that each can be mended in turn.
    """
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
