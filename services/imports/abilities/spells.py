"""A spell or an ability as the books lay one out, from a spell's sheet or a spreadsheet's row."""

import re
from dataclasses import dataclass

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.model.abilities.ability import Ability
from ransen.domain.kernel.model.abilities.effects import Remind
from ransen.domain.sword_world.model.content import SwordContent
from ransen.domain.sword_world.model.sheet import KnownSchool
from ransen.services.imports.abilities import figures
from ransen.services.imports.abilities.draft import AbilityDraft, normal, storable
from ransen.services.imports.abilities.matching import ABILITIES, SPELLS, Matcher
from ransen.services.imports.abilities.names import bare
from ransen.services.imports.abilities.prose import read_action, sentences
from ransen.services.imports.abilities.reminders import is_reminder
from ransen.services.imports.abilities.review import ImportedAbility, Match
from ransen.services.imports.abilities.terms import SCHOOLS, USES, element_of, id_of, school_of
from ransen.services.imports.abilities.traits import read_trait
from ransen.services.imports.typed import is_blank, number, quoted

_MP = re.compile(r"(?:MP)? ?([0-9]{1,4})(?:\.0+)? ?(?:MP|点)?", re.IGNORECASE)
_METRES = re.compile(r"[0-9]{1,4}(?:\.0+)?")
NO_RESISTANCE = re.compile("なし|任意|必中|none|no|optional", re.IGNORECASE)
_ROLLS = re.compile("ダメージ|回復|威力|damage|heal", re.IGNORECASE)
INSTANT = re.compile("一瞬|instant", re.IGNORECASE)
_USES = {"主": "major", "補": "minor", "準": "opening", "major": "major", "minor": "minor"}


@dataclass(frozen=True)
class Listing:
    """Each is the text of one box. `stated` has a spreadsheet's columns of numbers, as sentences."""

    name: str
    id: str = ""
    school: str = ""
    level: str = ""
    use: str = ""
    cost: str = ""
    target: str = ""
    range: str = ""
    shape: str = ""
    duration: str = ""
    resist: str = ""
    total: str = ""
    element: str = ""
    text: str = ""
    stated: tuple[str, ...] = ()


def spells_known(content: SwordContent, school: KnownSchool) -> tuple[list[str], Words]:
    """The ids, and a sentence for the review."""
    spells = school.spells_in(content)
    if not spells:
        return [], Words(
            "The table has no such spells yet. It will know those that you add.",
            "該当する魔法は卓にまだありません。追加すれば使えるようになります。",
        )
    names = quoted(spell.title for spell in spells)
    return [spell.id for spell in spells], Words(f"knows {names}", f"使える魔法：{names}")


def add_listing(matcher: Matcher, listing: Listing, section: str) -> Words | None:
    """Adds its entry, in place of the table's of that name. Returns why the rules refuse it, if they do."""
    draft = AbilityDraft(bare(listing.name), storable(listing.text))
    _read_boxes(draft, listing, section)
    duration = normal(listing.duration)
    rounds = number(duration) or figures.rounds_in(duration)
    if not (rounds or is_blank(duration) or INSTANT.fullmatch(duration)):
        draft.unread.append(listing.duration)
    element = element_of(normal(listing.element))
    if not (element or is_blank(listing.element) or listing.element == "なし"):
        draft.unread.append(listing.element)
    read_action(draft, _prose(listing), rounds, element)
    earlier = matcher.on_table(draft.name, section)
    entry_id = listing.id or (earlier.id if earlier else draft.name)
    use = draft.fields.get("use")
    is_action = use not in ("passive", "declared") and (section == SPELLS or draft.effects or draft.fields)
    if is_action:
        does_more = bool(draft.effects)
        figures.settle(draft)
    else:
        draft = AbilityDraft(draft.name, draft.text)
        does_more = use != "declared" and read_trait(draft, draft.text, {})
    review = ImportedAbility(id=entry_id, name=draft.name, match=Match.UNDERSTOOD, text=draft.text)
    if not does_more and earlier is not None and earlier.id == entry_id and works(earlier):
        review.match = Match.TABLE
    elif not (does_more or is_action):
        review = matcher.reminder(entry_id, draft, chosen=use == "declared")
    elif fault := matcher.define(entry_id, draft, section):
        return fault
    else:
        review.match = Match.UNDERSTOOD if does_more else Match.REMINDER
        review.understood, review.unread = draft.understood, draft.unread
    matcher.report(review)
    return None


def _prose(listing: Listing) -> str:
    """Columns of numbers take the place of the text's sentences about damage and healing."""
    rest = [each for each in sentences(listing.text) if not (listing.stated and _ROLLS.search(each))]
    return "\n".join([*listing.stated, *rest])


def works(entry: Ability) -> bool:
    """Whether it does more than show its text. Such an entry is never replaced by one that does not."""
    return not is_reminder(entry) and not (
        entry.effects and all(isinstance(it, Remind) for it in entry.effects)
    )


def _read_boxes(draft: AbilityDraft, listing: Listing, section: str) -> None:
    if section == SPELLS:
        _read_school(draft, listing)
    if use := next(
        (use for word, use in _USES.items() if word in listing.use.lower()), id_of(listing.use, USES)
    ):
        draft.set(USES[use].en, USES[use].ja, use=use)
    reach, target = normal(listing.range), normal(listing.target)
    read = {
        listing.use: use is not None,
        listing.cost: read_cost(draft, normal(listing.cost)),
        listing.range: figures.read_range(draft, with_unit(reach, "m")),
        listing.shape: figures.read_shape(draft, normal(f"{listing.shape} {reach}")),
        listing.target: figures.read_target(draft, with_unit(target, "体")) or read_user(draft, target),
        listing.resist: figures.read_resistance(draft, normal(listing.resist), "willpower")
        or bool(NO_RESISTANCE.fullmatch(normal(listing.resist))),
        listing.total: (total := number(listing.total)) is not None,
    }
    draft.unread += [text for text, done in read.items() if not (done or is_blank(text))]
    if total is not None:
        draft.set(f"fixed total {total}", f"達成値{total}", fixed_total=total)
    elif section == ABILITIES and "resist" in draft.fields:
        draft.set("checked with magic power", "魔力で判定", check="magic_power")


def with_unit(text: str, unit: str) -> str:
    return text.partition(".")[0] + unit if _METRES.fullmatch(text) else text


def _read_school(draft: AbilityDraft, listing: Listing) -> None:
    if not is_blank(listing.school):
        school = school_of(normal(listing.school))
        name = listing.school.strip()
        draft.set(school or name, SCHOOLS[school][2] if school else name, school=school or name)
    level = number(re.sub("(?i)レベル|level|lv\\.?", "", normal(listing.level)))
    if level is not None and "school" in draft.fields:
        draft.set(f"level {level}", f"{level}レベル", level=level)
    elif not is_blank(listing.level):
        draft.unread.append(listing.level)
    elif "school" in draft.fields:
        draft.set(
            "no level, so only a sheet that lists it knows it",
            "レベルがないため、シートに書いた者だけが使える",
        )


def read_cost(draft: AbilityDraft, text: str) -> bool:
    """Of `MP5+魔晶石3点`, the MP are read and the box still counts as unread."""
    found = _MP.fullmatch(text) or (_MP.match(text) if text.upper().startswith("MP") else None)
    if found:
        draft.set(f"costs {found[1]} MP", f"MP{found[1]}を消費", cost_mp=int(found[1]))
    return bool(found and found[0] == text)


def read_user(draft: AbilityDraft, target: str) -> bool:
    if not re.fullmatch("術者|自身|self", target, re.IGNORECASE):
        return False
    draft.fields.pop("range_m", None)
    if draft.fields.get("shape") != "self":
        draft.set("on its user", "対象：自身", shape="self")
    return True
