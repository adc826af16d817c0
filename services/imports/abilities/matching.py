"""Looks up each of a file's abilities in the table's content, and makes an entry for any that is missing."""

import hashlib
import re
from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from ransen.domain.kernel.abilities.checking import table_content
from ransen.domain.kernel.base.causes import cause_of
from ransen.domain.kernel.base.glossary import Language, Words
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.log.loading import REMINDERS
from ransen.domain.kernel.model.abilities.ability import Ability, ref_of
from ransen.domain.kernel.model.abilities.templates import Template
from ransen.domain.kernel.model.combatant import Sheet
from ransen.domain.sword_world.combat.power import rolled_in
from ransen.domain.sword_world.model.content import SwordContent
from ransen.domain.sword_world.ruleset import SWORD_WORLD
from ransen.services.imports.abilities.draft import AbilityDraft, Json
from ransen.services.imports.abilities.names import TemplateFinder, bare, key_of
from ransen.services.imports.abilities.reminders import is_reminder, kind_of, reminder_for
from ransen.services.imports.abilities.review import ImportedAbility, Match
from ransen.services.imports.abilities.waiting import Arguments, ask_arguments, described
from ransen.services.imports.interview import Interview

ABILITIES, SPELLS = "abilities", "spells"
# ytsheet2 adds these feats to a character's totals, so they must not be added again.
IN_TOTALS = ("bonus", "toughness")
ALREADY_COUNTED = "シートの合計値に含まれています"
# Each monster has numbers of its own for these.
PER_MONSTER = ("breath", "venom", "regeneration", "shielded_part", "on_hit", "immunity")
TEMPLATES = TemplateFinder(SwordContent.templates)

# The suffix of the id of one monster's own ability. Another sheet's ability with the same name never matches
# such an entry.
_OWNED = re.compile(r"~[0-9a-f]{6}$")


def is_counted(entry: Ability) -> bool:
    """Whether it is a stored reminder of a feat that a sheet's totals include."""
    return kind_of(entry) == ALREADY_COUNTED


def is_owned(entry: Ability) -> bool:
    return bool(_OWNED.search(entry.id))


def template_awaited(entry: Ability) -> Template | None:
    """The template that a reminder stands in for."""
    if not is_reminder(entry) or is_counted(entry):
        return None
    template = TEMPLATES.find(entry.name or entry.id, kind_of(entry))
    if template is None or template.id in REMINDERS or (is_owned(entry) and template.id not in PER_MONSTER):
        return None
    return template


class Matcher:
    """`entries` has what the table's content needs, by section and id. `reviews` says what was done."""

    def __init__(self, content: SwordContent, interview: Interview) -> None:
        self.content = content
        self.interview = interview
        self.entries: dict[str, dict[str, Ability]] = {ABILITIES: {}, SPELLS: {}}
        self.reviews: list[ImportedAbility] = []
        self._by_name = {ABILITIES: index_by_name(content.abilities), SPELLS: index_by_name(content.spells)}
        self._named: dict[tuple[str, bool], ImportedAbility] = {}

    @property
    def new_content(self) -> SwordContent:
        return SwordContent(**{name: tuple(each.values()) for name, each in self.entries.items()})  # type: ignore[arg-type]

    def on_table(self, name: str, section: str = ABILITIES) -> Ability | None:
        return self._by_name[section].get(key_of(name))

    def knows(self, name: str) -> bool:
        """Whether the name means the same to every sheet, and more than a reminder."""
        entry, template = self.on_table(name), TEMPLATES.find(name)
        if template is not None:
            return template.id not in PER_MONSTER
        return entry is not None and not is_reminder(entry)

    def named(self, name: str, kind: str) -> ImportedAbility:
        """An ability that is the same on every sheet of the table, such as a feat."""
        name = bare(name)
        key = (key_of(name), kind == ALREADY_COUNTED)
        if key not in self._named:
            self._named[key] = self._counted(name) if kind == ALREADY_COUNTED else self._match(name, kind)
        return self.report(replace(self._named[key]))

    def owned(self, owner: str, draft: AbilityDraft, prose: str, chosen: bool) -> ImportedAbility:
        """One monster's own. While its text is the same, the table's entry stands, corrected or not."""
        ability_id = f"{draft.name}~{hashlib.sha256(owner.encode()).hexdigest()[:6]}"
        review = ImportedAbility(id=ability_id, name=draft.name, match=Match.UNDERSTOOD, text=draft.text)
        fault = self.define(ability_id, draft) if draft.effects or draft.fields else None
        if fault is None and (draft.effects or draft.fields):
            review.understood, review.unread = draft.understood, draft.unread
        else:
            review.match, review.understood = Match.REMINDER, [fault] if fault else []
            self._remind(ability_id, draft.name, draft.text, prose, chosen)
        earlier, entry = self.content.section(ABILITIES).get(ability_id), self.entries[ABILITIES][ability_id]
        if (
            earlier is not None
            and (earlier.text or kind_of(earlier)) == draft.text
            and not is_reminder(earlier)
        ):
            del self.entries[ABILITIES][ability_id]
            if earlier != entry:
                review.match, review.understood, review.unread = Match.TABLE, [], []
            return self.report(review)
        return self.report(self.awaited(entry) or review)

    def reminder(self, ability_id: str, draft: AbilityDraft, chosen: bool) -> ImportedAbility:
        """For a text that was not understood. If a template has its name, that takes its place."""
        entry = self._remind(ability_id, draft.name, draft.text, draft.text, chosen)
        review = self.awaited(entry) or ImportedAbility(id=ability_id, name=draft.name, match=Match.REMINDER)
        return replace(review, text=draft.text)

    def awaited(self, entry: Ability) -> ImportedAbility | None:
        """If the entry is a reminder that stands in for a template, asks for the numbers to replace it."""
        if (template := template_awaited(entry)) is None:
            return None
        text = kind_of(entry) if is_owned(entry) else ""
        template, arguments = ask_arguments(self.interview, self.content, entry.id, template)
        filled = arguments is not None and self._fill(entry, text, template, arguments)
        key = entry.id if is_owned(entry) else key_of(entry.id)
        return ImportedAbility(
            id=entry.id,
            name=entry.name or entry.id,
            match=Match.TEMPLATE if filled else Match.WAITING,
            text=text,
            understood=described(template),
            key=None if filled else key,
        )

    def carrying(self, sheet: Sheet) -> Sheet:
        """With the new entries that it lists, so that it can join a fight of any table."""
        listed = dict.fromkeys(ref_of(each).id for each in sheet.abilities)
        carried = tuple(filter(None, map(self.entries[ABILITIES].get, listed)))
        return replace(sheet, carried_abilities=carried) if carried else sheet

    def report_missing_powers(self) -> None:
        rolls = (
            roll for each in self.entries.values() for entry in each.values() for roll in rolled_in(entry)
        )
        needed = {roll.power for roll in rolls if roll.power is not None and roll.power_row is None}
        held = self.content.section("power_table")
        if missing := ", ".join(str(power) for power in sorted(needed) if str(power) not in held):
            self.interview.assumed(
                f"The table's power table will have these rows before a fight needs them: {missing}.",
                f"威力 {missing} の行は、戦闘までに卓の威力表に読み込んでください。",
            )

    def define(self, entry_id: str, draft: AbilityDraft, section: str = ABILITIES) -> Words | None:
        """Adds the entry, or says why the rules refuse it."""
        fields = {"id": entry_id, "name": draft.name, "text": draft.text, **draft.fields}
        return self._add(section, fields | ({"effects": draft.effects} if draft.effects else {}))

    def report(self, review: ImportedAbility) -> ImportedAbility:
        self.reviews.append(review)
        return review

    def _match(self, name: str, kind: str) -> ImportedAbility:
        entry = self.on_table(name)
        if entry is not None and not is_reminder(entry):
            called = [] if entry.title == name else [Words(entry.title, entry.name_ja or entry.title)]
            return ImportedAbility(id=entry.id, name=name, match=Match.TABLE, understood=called)
        if entry is None:
            entry = self._remind(name, name, kind)
        review = self.awaited(entry) or ImportedAbility(id=entry.id, name=name, match=Match.REMINDER)
        return replace(review, name=name)

    @staticmethod
    def _counted(name: str) -> ImportedAbility:
        """There is nothing to play or to settle, so it gets no entry."""
        said = Words("The sheet's totals include it.", ALREADY_COUNTED + "。")
        return ImportedAbility(id=None, name=name, match=Match.UNDERSTOOD, understood=[said])

    def _fill(self, reminder: Ability, text: str, template: Template, arguments: Arguments) -> bool:
        ability_id, name = reminder.id, reminder.name
        fields = {"id": ability_id, "name": name, "text": text, "template": template.id, "with": arguments}
        fault = self._add(ABILITIES, fields)
        if fault is not None and arguments:
            self.interview.questions[f"{ability_id}.{next(iter(arguments))}"].problem = fault
        return fault is None

    def _remind(
        self, ability_id: str, name: str, text: str, prose: str = "", chosen: bool = False
    ) -> Ability:
        entry = self.entries[ABILITIES][ability_id] = reminder_for(ability_id, name, text, prose, chosen)
        return entry

    def _add(self, section: str, fields: Json) -> Words | None:
        try:
            alone = SWORD_WORLD.codec.content(msgspec.json.encode({section: [fields]}))
            [entry] = getattr(alone, section)
            table_content(
                SWORD_WORLD, replace(alone, conditions=self.content.conditions, tags=self.content.tags)
            )
        except Refusal as refusal:
            return Words(refusal.detail, refusal.say(Language.JA))
        except ValueError as error:
            cause = cause_of(error)
            return Words(f"The rules refuse it: {cause.en}", f"ルールに合いません：{cause.ja}")
        self.entries[section][entry.id] = entry
        return None


def index_by_name(entries: Iterable[Ability]) -> dict[str, Ability]:
    """Where several have one name, a working entry comes before a reminder."""
    shared = sorted(
        (each for each in entries if not is_owned(each) and not is_counted(each)),
        key=is_reminder,
        reverse=True,
    )
    return {key_of(name): each for each in shared for name in (each.name_ja, each.name, each.id) if name}
