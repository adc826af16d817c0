"""S23: a spell or an ability is let go, takes one check for all its targets, and meets
each one's resistance.
"""

from collections import defaultdict
from typing import Annotated

from msgspec.structs import replace

from ransen.domain.kernel.abilities.effects import apply_own_effects
from ransen.domain.kernel.abilities.scene import scene_of
from ransen.domain.kernel.abilities.targeting import aimed_at, cells_of, centre_on, covered
from ransen.domain.kernel.base.secrecy import ACTORS, Mentions, Public, Who
from ransen.domain.kernel.base.values import Cell, Modifiers
from ransen.domain.kernel.board.footprints import Footprint
from ransen.domain.kernel.board.lines import line
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.model.abilities.ability import Shape
from ransen.domain.kernel.model.abilities.uses import Aim, Target, Use
from ransen.domain.kernel.model.forecast import Affected, Forecast
from ransen.domain.sword_world.combat.checks import Check, Contest, Roller, Rolling, roll_check
from ransen.domain.sword_world.combat.resisting import Reach, caster_of, cause_of
from ransen.domain.sword_world.combat.shots import Flight, flight_of, land, straight_to
from ransen.domain.sword_world.combat.spell_effects import check_terms
from ransen.domain.sword_world.combat.weapons import foreseen
from ransen.domain.sword_world.melee.melee_areas import engage, heads_of
from ransen.domain.sword_world.model.parts import parts_of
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
    """For a line, `centre` is its far end, and the radius is 0."""

    actor: Who
    centre: Public[Cell]
    radius_cells: Public[int]
    covered: Mentions
    rule: Public[str] = "S20"


def users_check(draft: SwordDraft, use: Use, aimed: Target | None) -> Check:
    """Rolls it, unless the activity has a fixed total or needs no check."""
    activity, scene = use.activity, scene_of(draft, use, aimed)
    if activity.check is None:
        return Check((), scene.number(activity.fixed_total or 0))
    check, added = roll_check(
        draft, "casting", draft.play.combatants[use.actor], check_terms(scene, activity)
    )
    draft.emit(CastingChecked(use.actor, check.faces, added, check.total, check.fumbled))
    return check


class Release(Rolling, frozen=True, tag="Release"):
    """`engages` is set for a combat action, which can form a melee area (S11)."""

    use: Use
    aim: Aim
    engages: bool

    def roller(self) -> Roller:
        return caster_of(self.use, next(iter(self.aim.targets), None))

    def run(self, draft: SwordDraft) -> None:
        play, use, aim = draft.play, self.use, self.aim
        if (actor := play.combatants.get(use.actor)) is None:
            return None
        if use.activity.check is not None and self.waits_to_roll(draft, actor):
            return None
        flights = self._flights(play, actor)
        if self.engages:
            named = [play.combatants[each.id] for each, _ in flights]
            for target in named or [it for cell, it in heads_of(play).items() if cell == aim.at]:
                engage(draft, actor, target)
        struck = [
            aimed if who.id == aimed.id else Target(who.id)
            for aimed, flight in flights
            for who in land(draft, actor, play.combatants[aimed.id], flight)
        ]
        check = users_check(draft, use, next(iter(struck), None))
        judge = JudgeCasting(use, replace(aim, targets=tuple(dict.fromkeys(struck))), active=check)
        # Against a resistance, it is not known yet whether the check has failed.
        return judge.run(draft) if check.fumbled or use.activity.resist is None else judge.finish(draft)

    def _flights(self, play: SwordPlay, actor: Fighter) -> list[tuple[Target, Flight]]:
        shot = self.use.activity.shape is Shape.SHOT
        named = [(each, play.combatants[each.id]) for each in self.aim.targets if each.id in play.combatants]
        return [(each, flight_of(play, actor, who) if shot else straight_to(who)) for each, who in named]

    def forecast(self, draft: SwordDraft) -> Forecast:
        play, activity = draft.play, self.use.activity
        actor, places = play.combatants[self.use.actor], aimed_at(draft, self.aim)
        flights = self._flights(play, actor)
        aimed = line(*line_to(play.map, actor.footprint, places[0])) if len(places) == 1 else ()
        place = flights[0][1].first.footprint if flights else places[0]
        area = cells_of(draft, actor, activity, place) if activity.spreads else ()
        chances = self._chances(draft, actor, flights)
        affected = [
            Affected(it.id, actor.id, min(round(each, 12), 1.0), part=it.part) for it, each in chances.items()
        ]
        return Forecast(line=tuple(aimed), cells=tuple(area), targets=tuple(affected))

    def _chances(
        self, draft: SwordDraft, actor: Fighter, flights: list[tuple[Target, Flight]]
    ) -> dict[Target, float]:
        activity, chances = self.use.activity, defaultdict[Target, float](float)
        landings = [(aimed, who, flight.chance) for aimed, flight in flights for who in flight.candidates]
        if not activity.spreads:
            for aimed, who, chance in landings:
                if struck := foreseen(
                    draft, cause_of(self.use), who, aimed.part if who.id == aimed.id else None
                ):
                    chances[struck] += chance
            return chances
        places = [(who.footprint, chance) for _, who, chance in landings]
        for place, chance in places or [(each, 1.0) for each in aimed_at(draft, self.aim)]:
            for each in covered(draft, actor, activity, place, self.aim.spare):
                for part in parts_of(draft.play.combatants[each.id]):
                    chances[Target(each.id, part.id)] += chance
        return chances


class JudgeCasting(Contest, frozen=True, tag="JudgeCasting"):
    """The targets of `aim` are those whom it has come to."""

    use: Use
    aim: Aim

    def roller(self, active: bool) -> Roller:
        return caster_of(self.use, next(iter(self.aim.targets), None))

    def finish(self, draft: SwordDraft) -> None:
        use, aim = self.use, self.aim
        if self.active.fumbled or (actor := draft.play.combatants.get(use.actor)) is None:
            return
        struck = aim.targets
        if use.activity.spreads:
            struck = self._cover(draft, actor, aimed_at(draft, aim))
            use = replace(use, targets=max(len(struck), 1))
        elif aim.at is not None:
            # Aimed at a bare cell, it moves its user there or summons there.
            struck = (Target(actor.id),)
        if struck:
            Reach(use, self.active, struck).queue(draft)
        apply_own_effects(draft, use, next(iter(struck), None))

    def _cover(self, draft: SwordDraft, actor: Fighter, places: list[Footprint]) -> tuple[Target, ...]:
        """Where a shot bursts on several at once (S18), nobody is hit twice."""
        activity, inside = self.use.activity, list[str]()
        for place in places:
            here = tuple([each.id for each in covered(draft, actor, activity, place, self.aim.spare)])
            centre = centre_on(draft, actor, place).position
            draft.emit(AreaCovered(actor.id, centre, cells(activity.radius_m or 0), here))
            inside += here
        return tuple(map(Target, dict.fromkeys(inside)))
