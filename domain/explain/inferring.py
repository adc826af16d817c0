"""What an event does not store, but the fight before and after its commit shows."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from ransen.domain.explain.reading import Fields
from ransen.domain.explain.voice import Voice
from ransen.domain.kernel.abilities.moments import AbilityOffered
from ransen.domain.kernel.base.secrecy import redact
from ransen.domain.kernel.engine.prompts import PromptClosed, PromptOpened
from ransen.domain.kernel.model.state import Fight
from ransen.domain.kernel.views.abilities import dice_on_offer

INFERRED = "inferred"


class Inferred(Struct, frozen=True):
    """The fields that a phrase may name as `{inferred.field}`. One that the reader may not know is null.

    `ability` is the one that a closed prompt asked about. `faces` and `total` are what an offered ability
    would make of a roll. `part_lost` and `part_restored` go on the last change to that part's HP.
    """

    ability: str | None
    faces: tuple[int, ...] | None
    total: int | None
    part_lost: bool | None
    part_restored: bool | None


def with_inferred(voice: Voice, events: Sequence[Fields]) -> Sequence[Fields]:
    """`events` are the reader's copy of a commit's."""
    if len(voice.fights) < 2:
        return events
    found = dict((*_abilities_asked(voice, events), *_dice_offered(voice, events), *_parts(voice, events)))
    return [{**event, INFERRED: found[at]} if at in found else event for at, event in enumerate(events)]


def _abilities_asked(voice: Voice, events: Sequence[Fields]) -> Iterator[tuple[int, Fields]]:
    before = voice.fights[1]
    asked = {
        prompt.id: prompt.ability
        for prompt in before.play.prompts
        if voice.for_gm or before.visibility.knows(prompt.combatant)
    }
    for place, event in enumerate(events):
        # A redo opens and closes prompts within one commit.
        if event["type"] == PromptOpened.tag():
            asked[event["prompt"]["id"]] = event["prompt"].get("ability")
        elif event["type"] == PromptClosed.tag():
            yield place, {"ability": asked.get(event["prompt"])}


def _dice_offered(voice: Voice, events: Sequence[Fields]) -> Iterator[tuple[int, Fields]]:
    """Only the last offer can still be open. A reader who sees its dice knows the sheet."""
    offers = [place for place, event in enumerate(events) if event["type"] == AbilityOffered.tag()]
    if offers and (offer := events[offers[-1]])["faces"]:
        changed = dice_on_offer(voice.ruleset, voice.fights[0], offer["combatant"], offer["ability"])
        if changed is not None:
            yield offers[-1], {"faces": changed.faces, "total": changed.amount}


def _parts(voice: Voice, events: Sequence[Fields]) -> Iterator[tuple[int, Fields]]:
    last_changes = {
        (event.get("target") or event.get("combatant", ""), event["part"]): place
        for place, event in enumerate(events)
        if "hp" in event and event.get("part")
    }
    for (owner, part), place in last_changes.items():
        now, earlier = (_is_disabled(voice, fight, owner, part) for fight in voice.fights[:2])
        if now is not None and earlier is not None:
            yield place, {"part_lost": now and not earlier, "part_restored": earlier and not now}


def _is_disabled(voice: Voice, fight: Fight, owner: str, part_id: str) -> bool | None:
    """As the reader's view has it, so that the log tells no more than the board does."""
    if (who := fight.play.combatants.get(owner)) is None:
        return None
    for part in getattr(voice.ruleset.portray(fight.play, who), "parts", ()):
        if part.id == part_id:
            return getattr(part if voice.for_gm else redact(part, fight.visibility), "disabled", None)
    return None
