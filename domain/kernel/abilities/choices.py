"""The words that the free-text fields of an ability can hold at one table, for an editor to offer."""

from msgspec import Struct

from ransen.domain.kernel.abilities.checking import given_tags
from ransen.domain.kernel.abilities.scene import COMBATANT_NUMBERS, COUNTER, ITEM, SITUATION_NUMBERS
from ransen.domain.kernel.abilities.tags import ACTION_TAGS, COMBATANT_TAGS
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.engine.spelling import ELEMENT
from ransen.domain.kernel.model.abilities.ability import Activity
from ransen.domain.kernel.model.content import Content
from ransen.domain.kernel.model.selection import whole


class AbilityChoices(Struct, frozen=True):
    """`own_tags` can be given to an ability or a sheet. `numbers` can stand between braces in a quantity."""

    action_tags: list[str]
    combatant_tags: list[str]
    own_tags: list[str]
    stats: list[str]
    numbers: list[str]
    resources: list[str]
    checks: list[str]
    resists: list[str]
    elements: list[str]
    schools: list[str]


def ability_choices(ruleset: Ruleset, content: Content) -> AbilityChoices:
    """For a ruleset that has abilities."""
    abilities = [whole(content, it) for name in content.ability_sections for it in getattr(content, name)]
    own = sorted(
        tag
        for tag in given_tags(ruleset, content, abilities)
        if not tag.endswith(":") and not tag.startswith(ELEMENT)
    )
    vocabularies = {field: list(it.names) for it in ruleset.vocabularies(content, ()) for field in it.fields}
    stats = [each for each in ruleset.ability_rules.numbers if not each.endswith(":")]
    # A weakness shares the elements' vocabulary, and can also be to a stat or a kind of damage.
    elements = [it for it in vocabularies.get("element", ()) if it not in (*ACTION_TAGS, *stats)]
    schools = vocabularies.get("school", [])
    counters = dict.fromkeys(COUNTER + counter.id for each in abilities for counter in each.counters)
    rolled = vocabularies.get("check", stats)
    return AbilityChoices(
        action_tags=[
            *_whole_words(ACTION_TAGS),
            *own,
            *(f"element:{each}" for each in elements),
            *(f"school:{each}" for each in schools),
            *(f"roll:{each}" for each in ruleset.ability_rules.rolls),
        ],
        combatant_tags=[*COMBATANT_TAGS, *own, *(f"condition:{each.id}" for each in content.conditions)],
        own_tags=own,
        stats=_filled(ruleset.stats, rolled),
        numbers=[
            *_filled(ruleset.ability_rules.numbers, rolled),
            *_whole_words(COMBATANT_NUMBERS),
            *SITUATION_NUMBERS,
            *counters,
        ],
        resources=["hp", "mp", *counters, *(ITEM + each for each in content.section("items"))],
        checks=[each for each in rolled if _accepts(ruleset, Activity(check=each))],
        resists=[each for each in rolled if _accepts(ruleset, Activity(resist=each, check=each))],
        elements=elements,
        schools=schools,
    )


def _whole_words(words: tuple[str, ...]) -> list[str]:
    return [each for each in words if not each.endswith(":")]


def _filled(words: tuple[str, ...], skills: list[str]) -> list[str]:
    """A ruleset's prefix, such as `skill:`, stands for one word for each skill."""
    return [*_whole_words(words), *(word + it for word in words if word.endswith(":") for it in skills)]


def _accepts(ruleset: Ruleset, activity: Activity) -> bool:
    try:
        ruleset.ability_rules.check_entry(activity)
    except Refusal:
        return False
    return True
