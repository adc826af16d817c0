"""One row of a spreadsheet, as a Sword World spell, an ability, or a template with its numbers."""

import re
from collections.abc import Iterator
from dataclasses import fields

from ransen.domain.kernel.base.glossary import Words
from ransen.services.imports.abilities.draft import AbilityDraft, normal, storable
from ransen.services.imports.abilities.matching import ABILITIES, SPELLS, TEMPLATES, Matcher
from ransen.services.imports.abilities.names import bare
from ransen.services.imports.abilities.review import ImportedAbility, Match
from ransen.services.imports.abilities.spells import Listing, add_listing
from ransen.services.imports.abilities.terms import school_of
from ransen.services.imports.abilities.waiting import read_argument
from ransen.services.imports.reading import SWORD_WORLD_ID, Findings
from ransen.services.imports.spreadsheet.cells import (
    COLUMNS,
    Columns,
    Row,
    given_parameters,
    is_a_spell,
    no_such_template,
    set_template,
    unread_beside_template,
)
from ransen.services.imports.typed import Unclear, number, one_line, quoted


class SwordRows:
    columns: Columns = {
        **COLUMNS,
        "school": ("系統", "魔法系統", "技能", "class"),
        "level": ("レベル", "習得レベル", "lv"),
        "power": ("威力",),
        "critical": ("C値", "クリティカル値", "crit"),
    }

    def __init__(self, matcher: Matcher) -> None:
        self._matcher = matcher
        self.reviews = matcher.reviews

    def section_of(self, row: Row, columns: list[str | None]) -> str:
        if "template" in row or "with" in row:
            return ABILITIES
        if "kind" in row:
            return SPELLS if school_of(row["kind"]) or is_a_spell(row["kind"]) else ABILITIES
        if "school" in row:
            return ABILITIES if TEMPLATES.find("", row["school"]) else SPELLS
        return SPELLS if "cost" in row and "school" not in columns and "total" not in row else ABILITIES

    def read(self, row: Row, section: str) -> None:
        if "template" in row or "with" in row:
            fault = _fill_template(self._matcher, row)
        elif section == ABILITIES and row.keys() <= {"name", "kind"}:
            self._matcher.named(row["name"], row["kind"])
            return
        else:
            boxes = {each.name: row[each.name] for each in fields(Listing) if each.name in row}
            if school_of(row.get("kind", "")):
                boxes.setdefault("school", row["kind"])
            fault = add_listing(self._matcher, Listing(**boxes, stated=tuple(_stated(row))), section)
        if fault is not None:
            raise Unclear(fault.en, fault.ja)

    def findings(self) -> Findings:
        return Findings(SWORD_WORLD_ID)


def _stated(row: Row) -> Iterator[str]:
    """The columns of numbers, as the sentences that the books would have."""
    critical = f"/C値{_whole(row, 'critical')}" if "critical" in row else ""
    if "power" in row:
        heals = "回復" in row.get("text", "") and "ダメージ" not in row.get("text", "")
        kind = "物理" if "物理" in row.get("text", "") else "魔法"
        yield f"威力{_whole(row, 'power')}" + ("点回復" if heals else f"{critical}点の{kind}ダメージ")
    for column, ending in (("damage", "点のダメージ"), ("heal", "点回復")):
        if column in row:
            amount = re.sub(r"(?i)^(?:k|power ?)(?=[0-9])", "威力", normal(row[column])).removesuffix(".0")
            yield f"「{amount}」{ending}"


def _whole(row: Row, column: str) -> int:
    if (value := number(normal(row[column]))) is None:
        text = quoted([row[column]])
        raise Unclear(
            f"Its `{column}`, {text}, is not a whole number.", f"`{column}` の {text} は整数ではありません。"
        )
    return value


def _fill_template(matcher: Matcher, row: Row) -> Words | None:
    name = bare(row["name"])
    template = TEMPLATES.find(row.get("template", name), row.get("kind", ""))
    if template is None:
        raise no_such_template(row.get("template", name))
    earlier = matcher.on_table(name)
    entry_id = one_line(row.get("id", "")) or (earlier.id if earlier else name)
    draft = AbilityDraft(name, storable(row.get("text", "")))
    given = given_parameters(template, row.get("with", ""))
    set_template(draft, template, {it.id: read_argument(matcher.content, it, value) for it, value in given})
    review = ImportedAbility(id=entry_id, name=name, match=Match.TEMPLATE, text=draft.text)
    review.unread = unread_beside_template(row)
    matcher.report(review).understood = draft.understood
    return matcher.define(entry_id, draft)
