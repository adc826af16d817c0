"""Why an ability that modifies a stat had no part in a roll of it.

The log holds only what applied. What did not is found here, from the sheets that the reader may see.
"""

from collections.abc import Iterator

from ransen.domain.explain.reading import Fields
from ransen.domain.explain.voice import Voice
from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.model.abilities.ability import Bonus
from ransen.domain.kernel.model.abilities.when import When
from ransen.domain.kernel.model.combatant import Combatant
from ransen.domain.kernel.model.state import Fight, Play

_UNUSED = Words(
    "{ability} does not change {stat} here. It needs: {needs}.",
    "{ability}はここでは{stat}を修正しない。必要な条件：{needs}。",
)
_OWN_PART = Words("its own part, {part}, with HP left", "自身の部位（{part}）にHPがあること")
_LISTS = {
    "tags": Words("an action that is {listed}", "行動が{listed}"),
    "own": Words("its owner is {listed}", "自分が{listed}"),
    "other": Words("the other is {listed}", "相手が{listed}"),
    "subject": Words("the one concerned is {listed}", "当事者が{listed}"),
    "source": Words("its source is {listed}", "使用者が{listed}"),
    "parts_alive": Words("HP left in {listed}", "{listed}にHPがある"),
}
_ANY = Words("any of ({listed})", "（{listed}）のどれか")
_NOT = Words("not ({listed})", "（{listed}）ではない")


def unused_abilities(voice: Voice, event: Fields, before: Fight, for_gm: bool) -> Iterator[str]:
    """A sentence for each. An event whose modifiers the reader cannot see has none."""
    rules = voice.ruleset.abilities
    for owner_field, terms_field, stat in rules.rolled_stats.get(event["type"], ()) if rules else ():
        who, terms = before.play.combatants.get(event[owner_field] or ""), event[terms_field]
        if who is None or terms is None or not (for_gm or before.visibility.knows(who.id)):
            continue
        told, own = {each["source"] for each in terms}, voice.about([who.id])
        # The event may say which stat it rolled.
        name = event.get("stat") or stat
        for ability, part, bonus in _bonuses(before.play, who, name):
            if ability not in told and (part or bonus.when):
                told.add(ability)
                needs = [own.say(_OWN_PART, part=own.thing(part))] if part else []
                needs += _conditions(own, bonus.when) if bonus.when else []
                listed = voice.language.listed(needs)
                yield voice.say(_UNUSED, ability=own.thing(ability), stat=voice.term(name), needs=listed)


def _bonuses(play: Play, who: Combatant, stat: str) -> Iterator[tuple[str, str | None, Bonus]]:
    """Those of its passives, and of the effects that it has put on itself."""
    for listed in play.kit_of(who).bonuses.get(stat, {}).values():
        yield from ((owned.ability.id, owned.part, bonus) for owned, bonus in listed)
    for effect in who.effects:
        if effect.by == who.id:
            yield from (
                (effect.ability, effect.part, it) for it in effect.lasting.modifiers if it.stat == stat
            )


def _conditions(voice: Voice, when: When) -> list[str]:
    listed = voice.language.listed
    told = [
        voice.say(words, listed=listed(map(voice.thing if field == "parts_alive" else voice.term, values)))
        for field, words in _LISTS.items()
        if (values := getattr(when, field))
    ]
    told += [when.test] if when.test else []
    told += [text for each in when.all_of for text in _conditions(voice, each)]
    if when.any_of:
        told.append(voice.say(_ANY, listed=listed(listed(_conditions(voice, it)) for it in when.any_of)))
    if when.unless is not None:
        told.append(voice.say(_NOT, listed=listed(_conditions(voice, when.unless))))
    return told
