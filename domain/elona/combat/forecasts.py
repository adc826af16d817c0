"""Whom an attack or a power would reach. The kernel works out the odds."""

from ransen.domain.elona.combat.attack import Blow
from ransen.domain.elona.combat.powers import centre_of, covered
from ransen.domain.elona.model.state import ElonaDraft, Fighter, Use
from ransen.domain.kernel.board.footprints import best_line, burst_around
from ransen.domain.kernel.board.lines import line
from ransen.domain.kernel.model.forecast import Affected, Forecast


def forecast_blow(draft: ElonaDraft, blow: Blow) -> Forecast:
    actor, target = draft.play.combatants[blow.actor], draft.play.combatants[blow.target]
    cells = line(*best_line(draft.play.map, actor.footprint, target.footprint))
    return Forecast(line=tuple(cells), targets=(Affected(target.id, actor.id),))


def forecast_use(draft: ElonaDraft, actor: Fighter, use: Use) -> Forecast:
    power, cells = use.power, []
    if use.at is not None:
        cells = burst_around(draft.play.map, centre_of(actor, use.at, power), power.radius_m or 0)
    affected = [Affected(target.id, actor.id) for target in covered(draft.play, actor, use)]
    return Forecast(cells=tuple(cells), cost_mp=power.mp, targets=tuple(affected))
