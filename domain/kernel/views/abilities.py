"""What clients read of abilities: each combatant's uses and counters, and the content
that a reader may see.
"""

from datetime import datetime

import msgspec
from msgspec.structs import replace

from ransen.domain.kernel.abilities.effects import reminder_text
from ransen.domain.kernel.abilities.firing import Firing, firing_of
from ransen.domain.kernel.abilities.limits import ready_in_round, uses_left
from ransen.domain.kernel.abilities.listeners import before_loot, listeners_of, trigger_key
from ransen.domain.kernel.abilities.moments import OfferAbility
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import MAX_NUMBER
from ransen.domain.kernel.engine.context import SERVER, Context
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.prompts import pending_of
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.log.decide import diceless
from ransen.domain.kernel.model.abilities.ability import Counter
from ransen.domain.kernel.model.abilities.effects import Remind
from ransen.domain.kernel.model.abilities.kit import Owned
from ransen.domain.kernel.model.abilities.uses import Moment, Target
from ransen.domain.kernel.model.abilities.when import On
from ransen.domain.kernel.model.combatant import Combatant
from ransen.domain.kernel.model.content import Content
from ransen.domain.kernel.model.state import Fight, Play
from ransen.domain.kernel.model.views import AbilityView, CounterView


class Reminder(msgspec.Struct, frozen=True):
    ability: str
    text: str


def abilities_of(play: Play, who: Combatant) -> tuple[AbilityView, ...]:
    return tuple([_ability(play, who, each) for same in play.kit_of(who).owned.values() for each in same])


def _ability(play: Play, who: Combatant, owned: Owned) -> AbilityView:
    """The limit that is shown is the ability's own, or else that of its first trigger that has one."""
    ability, left, ready = owned.ability, None, None
    keys = (ability.id, *(trigger_key(ability.id, place) for place in range(len(ability.triggers))))
    for key, activity in zip(keys, (ability, *ability.triggers), strict=True):
        if activity.limit is not None:
            left = uses_left(play, who, key, owned.part, activity.limit)
            ready = ready_in_round(play, who, key, owned.part, activity.limit)
            break
    return AbilityView(
        ability.id, ability.name, ability.name_ja, owned.part, ability.usage, ability.optional, left, ready
    )


def counters_of(play: Play, who: Combatant) -> tuple[CounterView, ...]:
    views = []
    for name in dict.fromkeys((*play.kit_of(who).counters, *who.counters)):
        rule = play.counter_rule(who, name) or Counter(id=name)
        most = None if rule.max == MAX_NUMBER else rule.max
        views.append(CounterView(name, rule.name, rule.name_ja, play.counter_of(who, name), most))
    return tuple(views)


def coming_reminders(draft: Draft[Play], actor: str, may_loot: bool) -> list[Reminder]:
    """Of a turn or a loot roll that is on offer. Its command would be too late to be reminded by."""
    play = draft.play
    if may_loot:
        moment, listeners = before_loot(draft, actor)
    elif play.holder is None and actor in play.offered:
        moment = Moment(On.TURN_START, Target(actor))
        listeners = tuple(listeners_of(draft, moment))
    else:
        return []
    own = (each for each in listeners if each.owner == actor and not each.optional)
    return [
        Reminder(firing.listener.ability, reminder_text(play, firing.listener.ability, effect))
        for firing in filter(None, (firing_of(draft, each, moment) for each in own))
        for effect in firing.listener.trigger.effects
        if isinstance(effect, Remind) and firing.scene.holds(effect.when) and _can_fire(firing)
    ]


def _can_fire(firing: Firing) -> bool:
    try:
        firing.require()
    except Refusal:
        return False
    return True


def dice_on_offer(ruleset: Ruleset, fight: Fight, combatant: str, ability: str) -> Moment | None:
    """What a roll would become if the open prompt, for that ability, were accepted.

    None unless it changes the dice alone, with no new roll. An added amount may come from a concealed sheet.
    """
    prompt = fight.prompt
    if prompt is None or (prompt.combatant, prompt.ability) != (combatant, ability):
        return None
    draft = diceless(ruleset, fight, Context(SERVER, datetime.min))
    offer = pending_of(draft).steps[0]
    if not isinstance(offer, OfferAbility) or (firing := offer.firing(draft)) is None:
        return None
    before, after = firing.moment, firing.foreseen()
    return after if after and after.faces != before.faces and after.changes == before.changes else None


def readable_content(fight: Fight, for_gm: bool) -> Content:
    """Players read what the sheets that they know refer to, and the conditions that they see."""
    content = fight.play.content
    if for_gm:
        return content
    seen = [each for each in fight.play.combatants.values() if not each.hidden]
    wanted = {("conditions", held.id) for each in seen for held in each.conditions}
    for who in seen:
        if fight.visibility.knows(who.id):
            # What a concealed sheet left on it is not its own.
            fields = msgspec.to_builtins(replace(who, effects=(), modifiers=(), uses=()))
            wanted |= _referred_to(fields)
    waiting = list(wanted)
    while waiting:
        section, entry_id = waiting.pop()
        if (entry := content.section(section).get(entry_id)) is not None:
            more = _referred_to(msgspec.to_builtins(entry)) - wanted
            wanted |= more
            waiting += more
    return type(content)(
        **{
            name: tuple(it for it in getattr(content, name) if (name, it.id) in wanted)
            for name in content.__struct_fields__
        }
    )


# The fields in which a sheet or an entry names something that its reader may look up, and where.
_REFERENCES = {
    "abilities": "abilities",
    "spells": "spells",
    "skills": "skills",
    "item": "items",
    "condition": "conditions",
    "conditions": "conditions",
    "improves_to": "conditions",
    "creature": "creatures",
    "tags": "tags",
}


def _referred_to(value: object) -> set[tuple[str, str]]:
    found: set[tuple[str, str]] = set()
    if isinstance(value, dict):
        for key, inner in value.items():
            if key in _REFERENCES:
                listed = inner if isinstance(inner, list | tuple | dict) else [inner]
                found |= {(_REFERENCES[key], it["id"] if isinstance(it, dict) else it) for it in listed if it}
            found |= _referred_to(inner)
    elif isinstance(value, list | tuple):
        for inner in value:
            found |= _referred_to(inner)
    return found
