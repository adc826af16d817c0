"""What the rows of every ruleset have in common: their cells, and a template's numbers in one of them."""

import re
from collections.abc import Iterator, Mapping
from typing import Protocol

from ransen.domain.kernel.base.names import understood
from ransen.domain.kernel.model.abilities.templates import Parameter, Template
from ransen.services.imports.abilities.draft import AbilityDraft, normal
from ransen.services.imports.abilities.review import ImportedAbility
from ransen.services.imports.reading import Findings
from ransen.services.imports.typed import Unclear, quoted

# Its cells that are not blank, by column.
Row = dict[str, str]
# By column, the other headings that it goes by.
Columns = Mapping[str, tuple[str, ...]]

COLUMNS: Columns = {
    "name": ("名前", "名称", "魔法名", "特技名", "能力名", "呪文名", "魔法", "spell", "ability"),
    "id": (),
    "kind": ("種別", "種類", "分類", "区分", "type", "section"),
    "use": ("動作", "使用", "タイミング", "action"),
    "cost": ("消費", "消費MP", "MP消費", "MP", "コスト", "cost_mp", "mp cost"),
    "target": ("対象", "範囲", "targets", "area"),
    "range": ("射程", "射程/形状", "range_m", "range/shape"),
    "shape": ("形状", "form"),
    "duration": ("時間", "効果時間", "持続", "持続時間", "rounds"),
    "resist": ("抵抗", "resistance", "save"),
    "total": ("達成値", "固定値", "fixed_total"),
    "element": ("属性",),
    "damage": ("ダメージ", "formula"),
    "heal": ("回復", "回復量", "healing"),
    "template": ("テンプレート", "ひな形"),
    "with": ("数値", "パラメータ", "parameters", "numbers"),
    "text": ("効果", "説明", "内容", "概要", "effect", "description"),
}
# A row with a template has no use for any others.
BESIDE_A_TEMPLATE = {"name", "id", "kind", "text", "template", "with"}


class RowReader(Protocol):
    """Makes one ruleset's entries of a spreadsheet's rows."""

    columns: Columns

    @property
    def reviews(self) -> list[ImportedAbility]: ...

    def section_of(self, row: Row, columns: list[str | None]) -> str: ...

    def read(self, row: Row, section: str) -> None:
        """Raises `Unclear`."""

    def findings(self) -> Findings: ...


def is_a_spell(kind: str) -> bool:
    """Whether a row's `kind` cell says so."""
    return bool(re.search("魔法|呪文|spell", normal(kind), re.IGNORECASE))


def unread_beside_template(row: Row) -> list[str]:
    return [cell for column, cell in row.items() if column not in BESIDE_A_TEMPLATE]


def no_such_template(name: str) -> Unclear:
    wanted = quoted([name])
    return Unclear(f"No template is called {wanted}.", f"{wanted} というテンプレートはありません。")


def given_parameters(template: Template, text: str) -> Iterator[tuple[Parameter, str]]:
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
        yield by_id[key], value.strip()


def set_template(draft: AbilityDraft, template: Template, arguments: Mapping[str, int | str]) -> None:
    given = ", ".join(f"{key} = {value}" for key, value in arguments.items())
    draft.set(
        f"{template.name} {given}", f"{template.name_ja} {given}", template=template.id, **{"with": arguments}
    )
