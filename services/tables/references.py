"""Finds and rewrites the places where a sheet or a content entry names an entry of content."""

from typing import Any

Json = Any

# The fields that hold ids of a section's entries, beside the one that bears the section's own name.
REFERRING_FIELDS = {
    "abilities": {"ability"},
    "conditions": {"condition", "condition_rounds", "improves_to"},
    "creatures": {"creature"},
    "items": {"item", "ammunition"},
    "spells": {"spell"},
    "tags": {"self", "other", "subject", "source", "declared_on", "grants", "tagged"},
}
# A sheet has a skill whether or not an entry says what the skill does.
NEVER_REFERRED_TO = {"skills"}


def refers_to(document: Json, section: str, entry_id: str) -> bool:
    if section == "power_table":
        return _needs_power(document, entry_id)
    return bool(renamed(document, section, entry_id, entry_id + "'") != document)


def renamed(document: Json, section: str, old: str, new: str) -> Json:
    """A copy of a JSON document in which every reference to `old` names `new`."""
    fields = set() if section in NEVER_REFERRED_TO else {section, *REFERRING_FIELDS.get(section, ())}

    def walk(value: Json) -> Json:
        if isinstance(value, list | tuple):
            return type(value)(map(walk, value))
        if isinstance(value, dict):
            return {key: reference(part) if key in fields else walk(part) for key, part in value.items()}
        return value

    def reference(value: Json) -> Json:
        """An id, a list of references, an object with an `id`, or a mapping by id."""
        if isinstance(value, list | tuple):
            return type(value)(map(reference, value))
        if isinstance(value, dict) and "id" in value:
            return {**walk(value), "id": reference(value["id"])}
        if isinstance(value, dict):
            return {reference(key): part for key, part in value.items()}
        return new if value == old else value

    return walk(document)


def _needs_power(value: Json, power: str) -> bool:
    """A weapon or an effect names a power by its number, and needs no entry if it has its own row."""
    if isinstance(value, dict):
        if str(value.get("power")) == power and not value.get("power_row"):
            return True
        value = list(value.values())
    return isinstance(value, list | tuple) and any(_needs_power(part, power) for part in value)
