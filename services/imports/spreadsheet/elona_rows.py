"""One row of a spreadsheet, as an Elona spell or ability."""

from collections.abc import Mapping

import msgspec

from ransen.domain.elona.model.content import ElonaContent
from ransen.domain.elona.ruleset import ELONA
from ransen.domain.kernel.abilities.checking import Checker
from ransen.domain.kernel.base.causes import cause_of
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.engine.spelling import content_respeller
from ransen.domain.kernel.model.abilities.ability import Ability
from ransen.domain.kernel.model.abilities.templates import ParameterType, Template, find_template
from ransen.domain.kernel.model.content import Content
from ransen.services.imports.abilities.draft import AbilityDraft, Json, storable
from ransen.services.imports.abilities.elona import ElonaBoxes
from ransen.services.imports.abilities.matching import ABILITIES, SPELLS, index_by_name
from ransen.services.imports.abilities.names import bare, key_of
from ransen.services.imports.abilities.review import ImportedAbility, Match
from ransen.services.imports.abilities.spells import works
from ransen.services.imports.reading import Findings
from ransen.services.imports.spreadsheet.cells import (
    BESIDE_A_TEMPLATE,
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


class ElonaRows:
    columns: Columns = {
        **COLUMNS,
        "damage": (*COLUMNS["damage"], "威力", "ダイス", "dice"),
        "check": ("判定", "技能", "判定技能", "skill"),
        "casting": ("詠唱時間", "詠唱ラウンド", "casting time"),
        "condition": ("状態異常", "conditions"),
        "modifier": ("修正", "modifiers"),
    }

    def __init__(self, content: Content) -> None:
        assert isinstance(content, ElonaContent)
        self.reviews: list[ImportedAbility] = []
        self._content = content
        self._boxes = ElonaBoxes(content)
        self._checker = Checker(ELONA, content)
        self._speller = content_respeller(ELONA, content)
        self._by_name = {ABILITIES: index_by_name(content.abilities), SPELLS: index_by_name(content.spells)}
        self._entries: dict[str, dict[str, Ability]] = {ABILITIES: {}, SPELLS: {}}

    def section_of(self, row: Row, columns: list[str | None]) -> str:
        if (template := self._template_of(row)) is not None:
            return template.section
        if "kind" in row:
            return SPELLS if is_a_spell(row["kind"]) else ABILITIES
        return SPELLS if "cost" in row else ABILITIES

    def read(self, row: Row, section: str) -> None:
        draft = AbilityDraft(bare(row["name"]), storable(row.get("text", "")))
        earlier = self._by_name[section].get(key_of(draft.name))
        entry_id = one_line(row.get("id", "")) or (earlier.id if earlier else draft.name)
        replaced = earlier if earlier is not None and earlier.id == entry_id else None
        if (template := self._template_of(row)) is not None:
            match = Match.TEMPLATE
            set_template(draft, template, self._arguments(template, row.get("with", "")))
            draft.unread += unread_beside_template(row)
        else:
            match = Match.UNDERSTOOD if self._boxes.read(draft, row, section == SPELLS) else Match.REMINDER
        review = ImportedAbility(id=entry_id, name=draft.name, match=match, text=draft.text)
        if match is Match.REMINDER and replaced is not None and works(replaced):
            review.match = Match.TABLE
        else:
            names = {"name": draft.name}
            if replaced is not None and key_of(replaced.name_ja) == key_of(draft.name):
                names = {"name": replaced.name, "name_ja": draft.name}
            effects = {"effects": draft.effects} if draft.effects else {}
            self._add(section, {"id": entry_id, **names, "text": draft.text, **draft.fields, **effects})
            review.understood, review.unread = draft.understood, draft.unread
        self.reviews.append(review)

    def findings(self) -> Findings:
        sections = {name: tuple(each.values()) for name, each in self._entries.items()}
        return Findings(ELONA.id, content=ElonaContent(**sections), abilities=self.reviews)  # type: ignore[arg-type]

    def _template_of(self, row: Row) -> Template | None:
        if "template" in row or "with" in row:
            name = row.get("template", row["name"])
            if (template := find_template(self._content.templates, bare(name))) is None:
                raise no_such_template(name)
            return template
        # A row that says no more than a name, such as 二刀流, may be a template's that needs no numbers.
        template = find_template(self._content.templates, bare(row["name"]))
        return (
            template if template and not template.needs_numbers and row.keys() <= BESIDE_A_TEMPLATE else None
        )

    def _arguments(self, template: Template, text: str) -> Mapping[str, int | str]:
        arguments: dict[str, int | str] = {}
        for parameter, value in given_parameters(template, text):
            stat = self._boxes.stat(value) if parameter.type is ParameterType.STAT else None
            arguments[parameter.id] = stat or (value if (whole := number(value)) is None else whole)
        return arguments

    def _add(self, section: str, fields: Json) -> None:
        try:
            [entry] = getattr(ELONA.codec.content(msgspec.json.encode({section: [fields]})), section)
            entry = self._speller.checked(entry)
            self._checker.check(section, entry)
        except Refusal as refusal:
            raise Unclear(refusal.detail, refusal.say(Language.JA)) from None
        except ValueError as error:
            name, cause = quoted([fields["name"]]), cause_of(error)
            raise Unclear(
                f"The rules refuse {name}: {cause.en}", f"{name} はルールに合いません：{cause.ja}"
            ) from None
        self._entries[section][entry.id] = entry
