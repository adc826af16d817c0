"""Starting a fight, perhaps with an ambush (E5, E6)."""

from msgspec.structs import replace

from ransen.domain.elona.combat.checks import check
from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Fighter
from ransen.domain.kernel.abilities.limits import recall_uses
from ransen.domain.kernel.abilities.moments import announce_to_all
from ransen.domain.kernel.abilities.scene import Scene
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import Public, Who
from ransen.domain.kernel.base.values import FightStatus, Ids, Side
from ransen.domain.kernel.engine.messages import Command, Event, Step
from ransen.domain.kernel.mechanics.conditions import add_condition
from ransen.domain.kernel.mechanics.lifecycle import start
from ransen.domain.kernel.model.abilities.when import On

BAD_AMBUSHER = Refusal.declare(
    "bad_ambush",
    "{combatant:who} is named twice, or is out of the fight.",
    "{combatant:who}は二度指定されているか、戦闘に加わっていません。",
    rule="E5",
)
MIXED_AMBUSHERS = Refusal.declare(
    "bad_ambush",
    "Ambushers are all of one side. Name others as `unaware`.",
    "不意打ちする者は同じ陣営から選んでください。ほかの者は「気づいていない者」に指定します。",
    rule="E5",
)


class Surprised(Event[ElonaPlay], frozen=True, tag="Surprised"):
    combatant: Who
    rule: Public[str] = "E6"

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        return replace(play, surprised=(*play.surprised, self.combatant))


class StartFight(Command[ElonaPlay], frozen=True, tag="StartFight"):
    """`ambushers` roll Stealth against their foes' Perception. The `unaware` are surprised with no roll."""

    statuses = frozenset({FightStatus.SETUP})

    ambushers: Ids = ()
    unaware: Ids = ()

    def decide(self, draft: ElonaDraft) -> None:
        named = set()
        for each in self.ambushers + self.unaware:
            draft.require(each)
            if each in named or draft.play.active(each) is None:
                raise BAD_AMBUSHER(combatant=each)
            named.add(each)
        if len({draft.play.combatants[each].side for each in self.ambushers}) > 1:
            raise MIXED_AMBUSHERS()
        start(draft, "E31")
        recall_uses(draft, *draft.play.combatants)
        announce_to_all(draft, On.FIGHT_START)
        if named:
            draft.then(Ambush(self.ambushers, self.unaware))


class Ambush(Step[ElonaPlay], frozen=True, tag="Ambush"):
    ambushers: tuple[str, ...]
    unaware: tuple[str, ...]

    def run(self, draft: ElonaDraft) -> None:
        def passes(fighter: Fighter, skill: str) -> bool:
            return check(Scene(draft, fighter), skill, skill).roll(draft, "E5").outcome.passed

        # The GM may have taken some away while a player's roll was awaited.
        ambushers = list(filter(None, map(draft.play.active, self.ambushers)))
        unaware = list(filter(draft.play.active, self.unaware))
        unseen = [each for each in ambushers if passes(each, "stealth")]
        failed = [each.id for each in self._targets(draft.play, ambushers) if not passes(each, "perception")]
        # E5: one ambusher's success is enough.
        for each in (*unaware, *(failed if unseen else ())):
            draft.emit(Surprised(each))
            add_condition(draft, each, "dazed", None, "E6")

    def _targets(self, play: ElonaPlay, ambushers: list[Fighter]) -> list[Fighter]:
        if not ambushers:
            return []
        spared, unaware = (ambushers[0].side, Side.NEUTRAL), set(self.unaware)
        foes = [each for each in play.combatants.values() if each.standing and each.side not in spared]
        return [each for each in foes if each.id not in unaware]
