"""The plain numbers of any ruleset's sheet, with their names: what a piece of another tool can hold."""

from dataclasses import dataclass
from functools import cache

from msgspec import inspect

from domain.kernel.glossary import Words
from domain.kernel.ruleset import Ruleset
from domain.kernel.values import MAX_NUMBER

# Each has a current value and a maximum, which the sheet holds as `max_` and its name.
RESOURCES = {"hp": Words("HP", "HP"), "mp": Words("MP", "MP")}


@dataclass(frozen=True)
class Stat:
    field: str
    words: Words
    required: bool
    least: int
    most: int

    @property
    def is_resource(self) -> bool:
        return self.field in RESOURCES


@cache
def stats_of(ruleset: Ruleset) -> tuple[Stat, ...]:
    sheet = inspect.type_info(ruleset.types.sheet)
    assert isinstance(sheet, inspect.StructType)
    maxima = {f"max_{name}" for name in RESOURCES}
    return tuple(
        Stat(field.name, words_for(ruleset, field.name), field.required, *_bounds(whole))
        for field in sheet.fields
        if field.name not in maxima and (whole := _whole_number(field.type))
    )


def words_for(ruleset: Ruleset, term: str) -> Words:
    return RESOURCES.get(term) or ruleset.glossary.terms.get(term) or Words(term, term)


def _whole_number(kind: inspect.Type) -> inspect.IntType | None:
    if isinstance(kind, inspect.Metadata):
        return _whole_number(kind.type)
    if isinstance(kind, inspect.UnionType):
        return _whole_number(kind.types[0])
    return kind if isinstance(kind, inspect.IntType) else None


def _bounds(whole: inspect.IntType) -> tuple[int, int]:
    return -MAX_NUMBER if whole.ge is None else whole.ge, MAX_NUMBER if whole.le is None else whole.le
