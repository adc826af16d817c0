"""The abilities of a sheet as it joins a fight: finding what each name means, and
refusing what cannot work.
"""

from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from ransen.domain.kernel.abilities.checking import UNKNOWN_TAG, given_tags
from ransen.domain.kernel.abilities.scene import Scene
from ransen.domain.kernel.abilities.soundness import MAX_HP
from ransen.domain.kernel.base.names import did_you_mean, understood
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.spelling import names_of
from ransen.domain.kernel.model.abilities.ability import AbilityRef, AbilityRefs, ref_of
from ransen.domain.kernel.model.abilities.kit import ANY_ACTION
from ransen.domain.kernel.model.abilities.templates import find_template
from ransen.domain.kernel.model.combatant import Combatant, Sheet

S = TypeVar("S", bound=Sheet)

NO_SUCH_ABILITY = Refusal.declare(
    "unknown_content",
    "{combatant:who} lists `{name}`, which is neither in the table's `{section}` nor a template. {hint}",
    "{combatant:who}の `{name}` は、卓の `{section}` にもテンプレートにもありません。{hint}",
)
NEEDS_NUMBERS = Refusal.declare(
    "needs_numbers",
    "`{name}` needs the table's numbers: {parameters}. Add one entry made from "
    "the template `{template}`, or name the entry meant.",
    "`{name}` には卓で決める数値（{parameters}）が必要です。テンプレート `{template}` "
    "の項目を1つ追加するか、使う項目を名前で指定してください。",
)
NO_SUCH_COUNTER = Refusal.declare(
    "unknown_resource",
    "No ability of {combatant:who} has a counter `{name}` that goes up to {value}. {hint}",
    "{combatant:who}の能力に、{value}まで数えられるカウンター `{name}` はありません。{hint}",
)


def resolved(draft: Draft[Any], combatant_id: str, listed: AbilityRefs, section: str) -> AbilityRefs:
    """Each by the id of its entry.

    A name may also be the entry's, or that of a template that one entry uses.
    """
    entries = draft.play.content.section(section)
    found: list[str | AbilityRef] = []
    for each in listed:
        name = ref_of(each).id
        entry_id = name if name in entries else _meant(draft, combatant_id, name, section)
        found.append(entry_id if isinstance(each, str) else replace(each, id=entry_id))
    return tuple(dict.fromkeys(found))


def _meant(draft: Draft[Any], combatant_id: str, name: str, section: str) -> str:
    content = draft.play.content
    entries = content.section(section)
    template = find_template(content.templates, name)
    made = [key for key, each in entries.items() if template is not None and each.template == template.id]
    # The table's own entry comes before the bare template, which has the template's id.
    own = [key for key in made if template is not None and key != template.id] or made
    named = understood(name, names_of(each for each in entries.values() if each.id != each.template))
    if named is not None or len(own) == 1:
        return named or own[0]
    if template is not None and template.needs_numbers:
        parameters = [each.id for each in template.parameters if each.required]
        raise NEEDS_NUMBERS(name=name, template=template.id, parameters=parameters)
    if template is not None and template.id in entries:
        return template.id
    table = (draft.context.table_content or content).section(section)
    candidates = {key: each.names for key, each in content.templates.items()} | names_of(table.values())
    raise NO_SUCH_ABILITY(
        combatant=combatant_id, name=name, section=section, hint=did_you_mean(name, candidates)
    )


def with_abilities(draft: Draft[Any], sheet: S, other_tags: Iterable[str] = ()) -> S:
    """For a ruleset's `enlist`. `other_tags` are those of its weapons and the like."""
    if sheet.abilities:
        sheet = replace(sheet, abilities=resolved(draft, sheet.id, sheet.abilities, "abilities"))
    content, who = draft.play.content, draft.ruleset.types.combatant(sheet=sheet, id=sheet.id)
    for each in map(ref_of, sheet.abilities):
        draft.ruleset.require_part(who, each.part)
    if tags := (*sheet.tags, *other_tags):
        abilities = [each for name in content.ability_sections for each in getattr(content, name)]
        known = given_tags(draft.ruleset, content, abilities)
        for tag in tags:
            if tag not in known:
                raise UNKNOWN_TAG(tag=tag, hint=did_you_mean(tag, known))
    counters = draft.play.kit_of(who).counters
    for name, value in sheet.counters.items():
        if name not in counters or value > counters[name].max:
            raise NO_SUCH_COUNTER(
                combatant=sheet.id, name=name, value=value, hint=did_you_mean(name, list(counters))
            )
    return sheet


def added_hp(draft: Draft[Any], who: Combatant, part: str | None, is_main: bool) -> int:
    """What passives add to the maximum HP of one part. Those of the whole body add to the main one."""
    bonuses = draft.play.kit_of(who).bonuses.get(MAX_HP, {}).get(ANY_ACTION, ())
    return sum(
        Scene(draft, who, part, rank=owned.rank, nested=True).number(bonus.value or 0)
        for owned, bonus in bonuses
        if (is_main if owned.part is None else owned.part == part)
    )
