"""What a commit changed: the difference between the views that the reader has before it and after it."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct

from ransen.domain.explain.field_writers import writer_for
from ransen.domain.explain.reading import Fields
from ransen.domain.explain.voice import Voice
from ransen.domain.kernel.base.glossary import Language, Words
from ransen.domain.kernel.model.state import Fight
from ransen.domain.kernel.model.views import CombatantView
from ransen.domain.kernel.views.projections import view

_COMPARED = (
    "hp",
    "max_hp",
    "mp",
    "max_mp",
    "state",
    "side",
    "position",
    "conditions",
    "modifiers",
    "pack",
    "hidden",
)
_PRESENCE = "present"
_CHANGED = Words("{name}: {field} {before} → {after}", "{name}：{field} {before}→{after}")
_CAME = Words("{name}: now on the board", "{name}：盤面に登場")
_WENT = Words("{name}: no longer on the board", "{name}：盤面から消えた")


class Change(Struct, frozen=True):
    """`field` names a field of the combatant's view, or is `present` if the combatant came or went."""

    combatant: str
    field: str
    text: str


def changes(voice: Voice, before: Fight, after: Fight, for_gm: bool) -> Iterator[Change]:
    were, are = _combatant_views(voice, before, for_gm), _combatant_views(voice, after, for_gm)
    for identity, combatant in (were | are).items():
        if identity in were and identity in are:
            yield from _differences(voice, were[identity], combatant)
        else:
            yield Change(
                identity, _PRESENCE, voice.say(_CAME if identity in are else _WENT, name=combatant["name"])
            )


def _combatant_views(voice: Voice, fight: Fight, for_gm: bool) -> dict[str, Fields]:
    seen = view(voice.ruleset, "", fight, for_gm).combatants
    return {each["id"]: each for each in msgspec.to_builtins(seen)}


def _differences(voice: Voice, was: Fields, now: Fields) -> Iterator[Change]:
    for field in _COMPARED:
        if was[field] is None or now[field] is None or was[field] == now[field]:
            continue
        write = writer_for(CombatantView, field)
        before, after = (write(voice, each[field]) or voice.term("none") for each in (was, now))
        if before != after:
            text = voice.say(_CHANGED, name=now["name"], field=voice.term(field), before=before, after=after)
            yield Change(now["id"], field, text)
    yield from _of_parts(voice, was, now)
    yield from _of_abilities(voice, was, now)


def _of_parts(voice: Voice, was: Fields, now: Fields) -> Iterator[Change]:
    """The first part's HP and MP are the combatant's own, and are compared as those."""
    earlier = {part["id"]: part for part in was.get("parts", ())[1:]}
    for part in now.get("parts", ())[1:]:
        name = voice.name_with_part(now["id"], part["id"])
        for field in ("hp", "mp"):
            before, after = earlier.get(part["id"], part)[field], part[field]
            if None not in (before, after) and before != after:
                text = voice.say(_CHANGED, name=name, field=voice.term(field), before=before, after=after)
                yield Change(now["id"], "parts", text)


def _of_abilities(voice: Voice, was: Fields, now: Fields) -> Iterator[Change]:
    def changed(field: str, label: str, before: object, after: object) -> Change:
        text = voice.say(_CHANGED, name=now["name"], field=label, before=before, after=after)
        return Change(now["id"], field, text)

    counts = {counter["id"]: counter["value"] for counter in was["counters"] or ()}
    for counter in now["counters"] or ():
        if (count := counts.get(counter["id"], counter["value"])) != counter["value"]:
            title = (voice.language is Language.JA and counter["name_ja"]) or counter["name"] or counter["id"]
            yield changed("counters", title, count, counter["value"])
    before, after = (
        voice.language.listed(voice.thing(it["ability"]) for it in each["effects"]) or voice.term("none")
        for each in (was, now)
    )
    if before != after:
        yield changed("effects", voice.term("effects"), before, after)
