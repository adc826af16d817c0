"""Whom a shot strikes: the line (S19), and straying in a melee (S18). The hidden are never in the way."""

from msgspec import Struct

from ransen.domain.kernel.base.secrecy import Mention, Mentions, Public, Who
from ransen.domain.kernel.board.lines import clear, line
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.sword_world.melee.melee_areas import areas_holding, heads_of
from ransen.domain.sword_world.model.reach import line_to
from ransen.domain.sword_world.model.sheet import Feat
from ransen.domain.sword_world.model.state import Fighter, StrayShots, SwordDraft, SwordPlay


class ShotIntercepted(Event[SwordPlay], frozen=True, tag="ShotIntercepted"):
    actor: Who
    aimed_at: Mention
    first_on_line: Who
    rule: Public[str] = "S19"


class ShotStrayed(Event[SwordPlay], frozen=True, tag="ShotStrayed"):
    """`face` picks among `candidates`. It is null where all of them are attacked."""

    actor: Who
    area: Public[str]
    candidates: Mentions
    face: Public[int | None]
    struck: Mentions
    rule: Public[str] = "S18"


class Flight(Struct, frozen=True):
    """`first` is whom the shot comes to. If it strays there, `area` is that melee area."""

    first: Fighter
    candidates: list[Fighter]
    area: str | None = None
    drawn: bool = False

    @property
    def chance(self) -> float:
        """Of each candidate's being struck."""
        return 1 / len(self.candidates) if self.drawn else 1.0


def straight_to(target: Fighter) -> Flight:
    return Flight(target, [target])


def flight_of(play: SwordPlay, shooter: Fighter, target: Fighter) -> Flight:
    """Ask before the shot has formed any area."""
    feats = shooter.sheet.feats
    if Feat.HAWK_EYE in feats or target.position == shooter.position:
        return straight_to(target)
    heads = heads_of(play)
    on_the_way = line(*line_to(play.map, shooter.footprint, target.footprint))[:-1]
    first = next(
        (heads[cell] for cell in on_the_way if cell in heads and heads[cell].id != shooter.id), target
    )
    area = next(iter(areas_holding(play, first)), None)
    if Feat.TARGETING in feats or area is None:
        return straight_to(first)
    inside = {each.id: each for cell, each in heads.items() if cell in area.cell_set}
    candidates = [
        each
        for each in inside.values()
        if each.id != shooter.id and clear(play.map, *line_to(play.map, shooter.footprint, each.footprint))
    ]
    if not candidates:
        return straight_to(first)
    drawn = play.options.stray_shots is StrayShots.RANDOM and len(candidates) > 1
    return Flight(first, candidates, area.id, drawn)


def land(draft: SwordDraft, shooter: Fighter, target: Fighter, flight: Flight) -> list[Fighter]:
    """Who is struck. If it strays, face n picks the nth candidate in joining order."""
    if flight.first.id != target.id:
        draft.emit(ShotIntercepted(shooter.id, target.id, flight.first.id))
    struck, face = flight.candidates, None
    if flight.drawn:
        (face,) = draft.roll("stray", shooter.id, 1, len(struck))
        struck = [struck[face - 1]]
    if flight.area is not None:
        draft.emit(ShotStrayed(shooter.id, flight.area, _ids(flight.candidates), face, _ids(struck)))
    return struck


def _ids(fighters: list[Fighter]) -> tuple[str, ...]:
    return tuple([each.id for each in fighters])
