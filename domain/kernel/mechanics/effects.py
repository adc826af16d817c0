"""What spells and items are built from. Damage and healing are each ruleset's own effects."""

from collections.abc import Iterable
from typing import Generic

from msgspec import Struct

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Id, Number, Plain, Rounds
from ransen.domain.kernel.base.wording import message
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import P
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.engine.spelling import respelled_content
from ransen.domain.kernel.mechanics.conditions import add_condition, end_condition
from ransen.domain.kernel.mechanics.modifiers import add_modifier
from ransen.domain.kernel.model.content import Content, lookup
from ransen.domain.kernel.model.state import Play

UNKNOWN_CONDITION = Refusal.declare(
    "unknown_content",
    "There is no condition '{name}'. Add it to `conditions`.",
    "状態異常「{name}」がありません。状態異常の一覧に追加してください。",
)
AT_PATH = Words("{path}: {cause}", "{path}：{cause}")


class Cause(Struct, frozen=True, gc=False):
    """`source` is the id of the spell or item, and `actor` is who used it."""

    source: str
    actor: str | None
    rule: str


class Effect(Plain, Generic[P], frozen=True, tag_field="type", omit_defaults=True):
    def apply(self, draft: Draft[P], target: str, cause: Cause) -> None:
        """Called from a step, so it may roll."""
        raise NotImplementedError


class AddCondition(Effect[Play], frozen=True, tag="add_condition"):
    condition: Id
    rounds: Rounds | None = None

    def apply(self, draft: Draft[Play], target: str, cause: Cause) -> None:
        add_condition(draft, target, self.condition, self.rounds, cause.rule)


class CureCondition(Effect[Play], frozen=True, tag="cure_condition"):
    condition: Id

    def apply(self, draft: Draft[Play], target: str, cause: Cause) -> None:
        end_condition(draft, target, self.condition, "cured", cause.rule)


class AddModifier(Effect[Play], frozen=True, tag="modifier"):
    stat: Id
    value: Number
    rounds: Rounds | None = None

    def apply(self, draft: Draft[Play], target: str, cause: Cause) -> None:
        add_modifier(draft, target, cause.source, self.stat, self.value, self.rounds, cause.rule)


def check_references(ruleset: Ruleset, content: Content, where: str, value: object) -> None:
    """Refuse any `condition` or `stat`, at any depth of an entry, that names nothing."""
    for path, field, name in _references(where, value):
        try:
            if field == "stat":
                ruleset.require_stat(name)
            elif lookup(content.conditions, name) is None:
                raise UNKNOWN_CONDITION(name=name)
        except Refusal as refusal:
            refusal.message = message(AT_PATH, path=path, cause=refusal.message)
            raise


def _references(path: str, value: object) -> Iterable[tuple[str, str, str]]:
    if isinstance(value, tuple):
        for place, item in enumerate(value):
            yield from _references(f"{path}[{getattr(item, 'id', place)!r}]", item)
    elif isinstance(value, Struct):
        for field in value.__struct_fields__:
            held = getattr(value, field)
            if field in ("stat", "condition") and isinstance(held, str):
                yield f"{path}.{field}", field, held
            else:
                yield from _references(f"{path}.{field}", held)


def table_content(ruleset: Ruleset, own: Content) -> Content:
    """The starter set with a table's own entries laid over it. Raises `Refusal`, naming entry and field."""
    content = respelled_content(ruleset, ruleset.starter.overlaid(own), refusing=True)
    check_references(ruleset, content, "content", content)
    content.check()
    return content
