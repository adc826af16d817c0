"""One row of a spreadsheet, as a spell, an ability, or a template with its numbers."""

import re
from collections.abc import Iterator
from dataclasses import fields

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.names import understood
from ransen.domain.kernel.model.abilities.templates import Template
from ransen.services.imports.abilities.draft import AbilityDraft, normal, storable
from ransen.services.imports.abilities.matching import ABILITIES, SPELLS, TEMPLATES, Matcher
from ransen.services.imports.abilities.names import bare
from ransen.services.imports.abilities.review import ImportedAbility, Match
from ransen.services.imports.abilities.spells import Listing, add_listing
from ransen.services.imports.abilities.terms import school_of
from ransen.services.imports.abilities.waiting import read_argument
from ransen.services.imports.typed import Unclear, number, one_line, quoted

# Its cells that are not blank, by column.
Row = dict[str, str]


def section_of(row: Row, columns: list[str | None]) -> str:
    if "template" in row or "with" in row:
        return ABILITIES
    if "kind" in row:
        is_spell = school_of(row["kind"]) or re.search("魔法|呪文|spell", normal(row["kind"]), re.IGNORECASE)
        return SPELLS if is_spell else ABILITIES
    if "school" in row:
        return ABILITIES if TEMPLATES.find("", row["school"]) else SPELLS
    return SPELLS if "cost" in row and "school" not in columns and "total" not in row else ABILITIES


def read_row(matcher: Matcher, row: Row, section: str) -> None:
    if "template" in row or "with" in row:
        fault = _fill_template(matcher, row)
    elif section == ABILITIES and row.keys() <= {"name", "kind"}:
        matcher.named(row["name"], row["kind"])
        return
    else:
        boxes = {each.name: row[each.name] for each in fields(Listing) if each.name in row}
        if school_of(row.get("kind", "")):
            boxes.setdefault("school", row["kind"])
        fault = add_listing(matcher, Listing(**boxes, stated=tuple(_stated(row))), section)
    if fault is not None:
        raise Unclear(fault.en, fault.ja)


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
        wanted = quoted([row.get("template", name)])
        raise Unclear(f"No template is called {wanted}.", f"{wanted} というテンプレートはありません。")
    earlier = matcher.on_table(name)
    entry_id = one_line(row.get("id", "")) or (earlier.id if earlier else name)
    draft = AbilityDraft(name, storable(row.get("text", "")))
    arguments = dict(_arguments(matcher, template, row.get("with", "")))
    given = ", ".join(f"{key} = {value}" for key, value in arguments.items())
    draft.set(
        f"{template.name} {given}", f"{template.name_ja} {given}", template=template.id, **{"with": arguments}
    )
    review = ImportedAbility(id=entry_id, name=name, match=Match.TEMPLATE, text=draft.text)
    matcher.report(review).understood = draft.understood
    return matcher.define(entry_id, draft)


def _arguments(matcher: Matcher, template: Template, text: str) -> Iterator[tuple[str, int | str]]:
    """Such as `targets=3; damage=-3`. A parameter may go by its label."""
    by_id = {each.id: each for each in template.parameters}
    for pair in filter(None, map(str.strip, re.split(r"[;、\n]|,(?=[^,=]*=)", normal(text)))):
        label, _, value = pair.partition("=")
        key = understood(label, {each.id: (each.label, each.label_ja) for each in template.parameters})
        if key is None or not value.strip():
            wanted = "; ".join(f"{each}=…" for each in by_id)
            raise Unclear(
                f"{quoted([pair])} is none of: {wanted}",
                f"{quoted([pair])} は次の形で書いてください：{wanted}",
            )
        yield key, read_argument(matcher.content, by_id[key], value.strip())
