"""A combatant's abilities and spells as lines of a chat palette. A dice bot can evaluate every line."""

import re
from collections.abc import Iterator
from contextlib import suppress

from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.abilities.ability import Ability, AbilityRef, Activity, ref_of
from ransen.domain.kernel.model.abilities.effects import Damage, Heal, MakeAttack, Rolled
from ransen.domain.kernel.model.abilities.quantities import formula_of, number_of
from ransen.domain.kernel.model.combatant import Combatant
from ransen.domain.kernel.model.pieces import AbilityUse, constant, dice_command
from ransen.domain.kernel.model.state import Play

MAX_TEXT_CHARS = 120


def evaluable(line: str) -> str:
    """Flat damage is a bare number, which a dice bot takes for chat."""
    return re.sub(r"^-?[0-9]+(?= )", lambda flat: constant(int(flat[0])), line)


def ability_lines(ruleset: Ruleset, play: Play, who: Combatant) -> Iterator[str]:
    """Each has a line for its MP cost, with its text, and one for each roll."""
    for section in play.content.ability_sections:
        for ref in map(ref_of, getattr(who.sheet, section, ())):
            if (ability := play.content.section(section).get(ref.id)) is not None:
                yield from _lines(ruleset, play, who, ref, ability)


def _lines(ruleset: Ruleset, play: Play, who: Combatant, ref: AbilityRef, ability: Ability) -> Iterator[str]:
    def value_of(name: str) -> int:
        """Raises KeyError for what is known only in play, such as the target's numbers."""
        if name in ruleset.ability_rules.numbers:
            return ruleset.ability_rules.base_number(play, who, ref.part, name)
        return {"rank": ref.rank, "targets": 1, "max_hp": who.max_hp, "max_mp": who.max_mp}[name]

    name, cost = ability.name_ja or ability.title, 0
    with suppress(KeyError):
        cost = number_of(ability.cost_mp, value_of)
    text = " ".join((ability.text_ja or ability.text).split())[:MAX_TEXT_CHARS]
    yield f"{constant(cost)} {'消費MP／' if cost else ''}{name} {text}".rstrip()
    lasting = ability.lasting.triggers if ability.lasting else ()
    activities: tuple[Activity, ...] = (ability.activity, *ability.triggers, *lasting)
    for activity in activities:
        use = AbilityUse(who.sheet, activity, value_of)
        with suppress(KeyError):
            if activity.fixed_total is not None:
                yield f"{constant(number_of(activity.fixed_total, value_of))} 達成値／{name}"
            elif activity.check is not None and (check := ruleset.pieces.check(use)):
                yield f"{check} 判定／{name}"
        for effect in (each.damage if isinstance(each, MakeAttack) else each for each in activity.effects):
            with suppress(KeyError):
                if isinstance(effect, Rolled) and (roll := _roll(ruleset, use, effect)):
                    yield f"{roll} {_purpose(effect)}／{name}"


def _roll(ruleset: Ruleset, use: AbilityUse, effect: Rolled) -> str | None:
    if effect.formula is None:
        return ruleset.pieces.power_roll(use, effect)
    formula = formula_of(effect.formula, use.value_of, ruleset.default_sides)
    return dice_command(formula, number_of(effect.bonus, use.value_of))


def _purpose(effect: Rolled) -> str:
    if isinstance(effect, Damage):
        return "ダメージ"
    return "回復量" if isinstance(effect, Heal) else "MP回復量"
