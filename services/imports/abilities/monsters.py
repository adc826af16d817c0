"""A monster's `skills` text, as the abilities and spells of the right parts."""

import re
from collections.abc import Mapping, Set
from dataclasses import dataclass, field

from msgspec.structs import replace

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.model.abilities.ability import AbilityRef
from ransen.domain.sword_world.combat.checks import FIXED_ROLL
from ransen.domain.sword_world.model.sheet import KnownSchool
from ransen.services.imports.abilities import figures, traits
from ransen.services.imports.abilities.draft import MAX_TEXT_CHARS, AbilityDraft, normal
from ransen.services.imports.abilities.matching import TEMPLATES, Matcher
from ransen.services.imports.abilities.prose import read_action, sentences
from ransen.services.imports.abilities.review import ImportedAbility, Match
from ransen.services.imports.abilities.skills import Skill, split_skills
from ransen.services.imports.abilities.spells import spells_known
from ransen.services.imports.abilities.terms import CRAFTS, SCHOOLS, USES, school_of
from ransen.services.imports.typed import quoted

KIND = "特殊能力"
WHOLE_BODY = ("", "全身")
MAX_CRAFTS = 30

_CHECK = re.compile(r"(魔力 ?)?([0-9]{1,3})(?: ?\( ?([0-9]{1,3}) ?\))?")
_LEVEL = re.compile(r"([0-9]{1,2}) ?(?:レベル|LV)", re.IGNORECASE)
_COUNT = re.compile(r" ?[×x*] ?[0-9]+$|\(すべて\)$")
_LETTER = re.compile(r"(?<=[^A-Za-z])[A-Z]$")
_CRAFT_KINDS = {craft for _, _, craft in CRAFTS.values()}


@dataclass
class Powers:
    abilities: list[str | AbilityRef] = field(default_factory=list)
    spells: list[str | AbilityRef] = field(default_factory=list)
    magic_powers: dict[str, int] = field(default_factory=dict)
    schools: list[KnownSchool] = field(default_factory=list)


class SkillReader:
    """`parts` has each part's name by its id, and is empty for a monster of one part.

    `armed` has the parts that have a weapon, or None for such a monster that has one.
    """

    def __init__(
        self, matcher: Matcher, owner: str, name: str, parts: Mapping[str, str], armed: Set[str | None]
    ) -> None:
        self._armed = armed
        self._matcher, self._owner, self._name, self._parts = matcher, owner, name, parts
        self._powers = Powers()
        self._texts: dict[str, list[str]] = {}

    def read(self, text: str) -> Powers:
        for skill in split_skills(text, KIND):
            parts = self._parts_of(skill)
            if len(skill.text) == MAX_TEXT_CHARS:
                name = quoted([skill.name])
                en, ja = f"The end of the long text of {name}.", f"{name} の長い本文の末尾"
                self._matcher.interview.left_out(en, ja, self._name)
            if not self._read_caster(skill, parts):
                for review in self._read_abilities(skill, parts):
                    whole = review.match is Match.UNDERSTOOD and "passive" in skill.uses
                    owners = [] if whole and traits.covers_whole_body(skill.prose) else parts
                    if (template := TEMPLATES.find(review.name)) and template.ability.get("whole_body"):
                        owners = owners[:1]  # so that two wings do not give it twice
                    review.parts, review.text = self._names(owners), skill.text
                    self._powers.abilities += _refs(str(review.id), owners)
        self._powers.abilities = list(dict.fromkeys(self._powers.abilities))
        self._powers.spells = list(dict.fromkeys(self._powers.spells))
        return self._powers

    def _names(self, parts: list[str]) -> list[str]:
        return [self._parts[each] for each in parts]

    def _parts_of(self, skill: Skill) -> list[str]:
        heading = normal(skill.part)
        if not self._parts or heading in WHOLE_BODY:
            return []
        names = {_COUNT.sub("", each.strip()) for each in (heading, *re.split("[/、・,&]", heading))}
        found = [
            part
            for part, name in self._parts.items()
            if {normal(name), _LETTER.sub("", normal(name))} & names
        ]
        if not found:
            name, part = quoted([skill.name]), quoted([skill.part])
            en, ja = (
                f"It has no part {part}, so {name} is the whole body's.",
                f"部位 {part} がないため、{name} は全身の能力としました。",
            )
            self._matcher.interview.assumed(en, ja, self._name)
        return found

    def _read_caster(self, skill: Skill, parts: list[str]) -> bool:
        """Such as `真語魔法、操霊魔法5レベル／魔力7（14）`."""
        name, check = normal(skill.name), _CHECK.match(skill.figures)
        level = _LEVEL.search(name)
        schools = [school_of(each) for each in re.split("[、,・]", _LEVEL.sub("", name))]
        if not (check and check[1] and level and all(schools)) or "限定" in name:
            return False
        review = ImportedAbility(
            id=None, name=skill.name, match=Match.UNDERSTOOD, parts=self._names(parts), text=skill.text
        )
        review.unread = sentences(skill.prose)
        for school in dict.fromkeys(filter(None, schools)):
            self._powers.magic_powers[school] = int(check[2])
            review.understood.append(
                Words(
                    f"casts as a {school.replace('_', ' ')} of level {level[1]}, with magic power {check[2]}",
                    f"{SCHOOLS[school][2]}{level[1]}レベル、魔力{check[2]}",
                )
            )
            known = KnownSchool(school, int(level[1]))
            self._powers.schools += [replace(known, part=part) for part in parts] or [known]
            spells, said = spells_known(self._matcher.content, known)
            review.understood.append(said)
            self._powers.spells += [ref for spell in spells for ref in _refs(spell, parts)]
        self._matcher.report(review)
        return True

    def _read_abilities(self, skill: Skill, parts: list[str]) -> list[ImportedAbility]:
        matcher = self._matcher
        if skill.name in _CRAFT_KINDS and (names := re.findall("【([^【】]{1,50})】", skill.prose)):
            return [matcher.named(name, skill.name) for name in names[:MAX_CRAFTS]]
        draft, understood = _draft_of(skill, {each: self._parts[each] for each in parts})
        users: set[str | None] = {*(parts or self._parts)} or {None}
        if any(each["type"] == "attack" for each in draft.effects) and not users <= self._armed:
            # What can be dodged is played as an attack, and a part with no weapon can make none.
            draft, understood = AbilityDraft(skill.name, skill.text), False
        is_feat = "declared" in skill.uses or not understood
        if is_feat and not skill.figures and skill.name not in _CRAFT_KINDS and matcher.knows(skill.name):
            return [matcher.named(skill.name, KIND)]
        if not understood:
            draft = _unread(skill, draft)
        # Two parts may each have an ability of the same name, with other numbers.
        texts = self._texts.setdefault(skill.name, [])
        if skill.text not in texts:
            texts.append(skill.text)
        owner = f"{self._owner}#{texts.index(skill.text)}"
        chosen = "declared" in skill.uses or _action_of(skill) is not None
        review = matcher.owned(owner, draft, skill.prose, chosen)
        if not understood and review.match is Match.UNDERSTOOD:
            review.match = Match.REMINDER
        return [review]


def _refs(entry_id: str, parts: list[str]) -> list[str | AbilityRef]:
    return [AbilityRef(entry_id, part) for part in parts] or [entry_id]


def _action_of(skill: Skill) -> str | None:
    """An ability that can be used both before and during the fight counts as one used during it."""
    return next((use for use in ("major", "minor", "opening") if use in skill.uses), None)


def _draft_of(skill: Skill, parts: Mapping[str, str]) -> tuple[AbilityDraft, bool]:
    """The draft, and whether it does anything."""
    draft = AbilityDraft(skill.name, skill.text)
    if (use := _action_of(skill)) is not None:
        draft.set(USES[use].en, USES[use].ja, use=use)
    if check := _CHECK.match(skill.figures):
        total = int(check[3] or check[2]) + (FIXED_ROLL if check[1] and not check[3] else 0)
        draft.set(f"fixed total {total}", f"達成値{total}", fixed_total=total)
        figures.read_resistance(draft, skill.figures)
    if use is None:
        return draft, "passive" in skill.uses and traits.read_trait(draft, skill.prose, parts)
    read_action(draft, skill.prose, rounds=figures.rounds_in(normal(skill.prose)))
    understood = bool(draft.effects)
    figures.settle(draft)
    return draft, understood


def _unread(skill: Skill, draft: AbilityDraft) -> AbilityDraft:
    """An action can still be used, resisted and paid for. Anything else is only a reminder."""
    usable = _action_of(skill) and skill.prose and not TEMPLATES.find(skill.name)
    return draft if usable else AbilityDraft(skill.name, skill.text)
