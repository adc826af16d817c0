"""S23: a spell is let go, comes to someone or somewhere, and takes one casting check for all its targets."""

from collections import defaultdict
from typing import Annotated

from ransen.domain.kernel.base.secrecy import ACTORS, Mentions, Public, Who
from ransen.domain.kernel.base.values import Cell, Modifiers
from ransen.domain.kernel.board.footprints import (
    Footprint,
    burst_around,
)
from ransen.domain.kernel.board.lines import line
from ransen.domain.kernel.engine.messages import Event, Step
from ransen.domain.kernel.model.forecast import Affected, Forecast
from ransen.domain.sword_world.actions.aiming import Aim, aimed_at, centre_on, covered
from ransen.domain.sword_world.combat.checks import Check, roll_check
from ransen.domain.sword_world.combat.shots import Flight, flight_of, land
from ransen.domain.sword_world.combat.spell_effects import Casting, Reach, magic_power_of, parts_reached
from ransen.domain.sword_world.melee.melee_areas import engage, heads_of
from ransen.domain.sword_world.model.content import Shape
from ransen.domain.sword_world.model.reach import cells, line_to
from ransen.domain.sword_world.model.state import Fighter, SwordDraft, SwordPlay


class CastingChecked(Event[SwordPlay], frozen=True, tag="CastingChecked"):
    actor: Who
    faces: Public[tuple[int, ...]]
    modifiers: Annotated[Modifiers, ACTORS]
    total: Annotated[int, ACTORS]
    fumbled: Public[bool]
    rule: Public[str] = "S23"


class AreaCovered(Event[SwordPlay], frozen=True, tag="AreaCovered"):
    actor: Who
    centre: Public[Cell]
    radius_cells: Public[int]
    covered: Mentions
    rule: Public[str] = "S20"


class Release(Step[SwordPlay], frozen=True, tag="Release"):
    """`engages` is set for a combat action, which can form a melee area (S11)."""

    casting: Casting
    aim: Aim
    engages: bool

    def run(self, draft: SwordDraft) -> None:
        play = draft.play
        if (actor := play.combatants.get(self.casting.actor)) is None:
            return
        struck, centres = self._named(play), aimed_at(play, self.aim)
        flight = self._flight(play, actor)
        if self.engages:
            engaged = struck or [it for cell, it in heads_of(play).items() if cell == self.aim.at]
            for target in engaged:
                engage(draft, actor, target)
        if flight is not None:
            struck = land(draft, actor, struck[0], flight)
            centres = [each.footprint for each in struck]
        check = self._check(draft, actor)
        if check.fumbled:
            return
        if self.casting.spell.radius_m:
            struck = self._cover(draft, actor, centres)
        draft.then(*(Reach(self.casting, check, each.id, self._part_on(each)) for each in struck))

    def _named(self, play: SwordPlay) -> list[Fighter]:
        return [play.combatants[each] for each in self.aim.targets if each in play.combatants]

    def _flight(self, play: SwordPlay, actor: Fighter) -> Flight | None:
        named = self._named(play)
        return flight_of(play, actor, named[0]) if named and self.casting.spell.shape is Shape.SHOT else None

    def _part_on(self, struck: Fighter) -> str | None:
        return self.aim.part if struck.id in self.aim.targets else None

    def _check(self, draft: SwordDraft, actor: Fighter) -> Check:
        if (fixed_total := self.casting.spell.fixed_total) is not None:
            return Check((), fixed_total)
        check, added = roll_check(draft, "casting", actor, magic_power_of(draft, self.casting))
        draft.emit(CastingChecked(actor.id, check.faces, added, check.total, check.fumbled))
        return check

    def _cover(self, draft: SwordDraft, actor: Fighter, targets: list[Footprint]) -> list[Fighter]:
        """Where a shot bursts on several at once (S18), nobody is hit twice."""
        spell, inside = self.casting.spell, {}
        for target in targets:
            centre = centre_on(draft.play, actor, target)
            here = {each.id: each for each in covered(draft.play, actor, spell, centre)}
            draft.emit(AreaCovered(actor.id, centre.position, cells(spell.radius_m), tuple(here)))
            inside.update(here)
        return list(inside.values())

    def forecast(self, draft: SwordDraft) -> Forecast:
        play, spell = draft.play, self.casting.spell
        actor, centres = play.combatants[self.casting.actor], aimed_at(play, self.aim)
        affected = [
            Affected(who.id, actor.id, chance, part=part.id)
            for who, chance in self._chances(play, actor)
            for part in parts_reached(spell, who, self._part_on(who))
        ]
        aimed = line(*line_to(play.map, actor.footprint, centres[0])) if len(centres) == 1 else ()
        if (flight := self._flight(play, actor)) is not None:
            centres = [flight.first.footprint]
        centre = centre_on(play, actor, centres[0])
        area = burst_around(play.map, centre, cells(spell.radius_m)) if spell.radius_m else ()
        return Forecast(line=tuple(aimed), cells=tuple(area), cost_mp=spell.cost_mp, targets=tuple(affected))

    def _chances(self, play: SwordPlay, actor: Fighter) -> list[tuple[Fighter, float]]:
        spell, flight = self.casting.spell, self._flight(play, actor)
        struck, chance = (flight.candidates, flight.chance) if flight else (self._named(play), 1.0)
        if not spell.radius_m:
            return [(each, chance) for each in struck]
        chances: dict[str, float] = defaultdict(float)
        for target in [each.footprint for each in struck] or aimed_at(play, self.aim):
            for each in covered(play, actor, spell, centre_on(play, actor, target)):
                chances[each.id] += chance
        return [(play.combatants[each], min(round(summed, 12), 1.0)) for each, summed in chances.items()]
