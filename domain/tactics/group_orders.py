"""A GM's order to several combatants at once."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import MAX_COMBATANTS, FightStatus, Id, Ids, Plain, Side
from ransen.domain.kernel.engine.admission import FIGHT_CLOSED, NOT_STARTED
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.names import FightNames
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.log.decide import diceless
from ransen.domain.kernel.mechanics.autoplay import chosen_by
from ransen.domain.kernel.model.state import Fight, Play
from ransen.domain.tactics.orders import NO_INSTRUCTION, Instruction
from ransen.domain.tactics.pilot import Pilot, Tactics
from ransen.domain.tactics.weighing.sparring import KEYLESS

NOT_IN_THE_ORDER = Refusal.declare(
    "bad_target",
    "`instructions` names {actor:who}, who is not among those to be played.",
    "{actor:who}への指示がありますが、{actor:who}は自動操作の対象に入っていません。",
)
NOT_A_FOE = Refusal.declare(
    "bad_target",
    "{actor:who} can be told to attack only someone who is standing, and on another side: not {target:who}.",
    "{actor:who}に{target:who}は狙わせられません。戦える状態の、別の陣営の相手を選んでください。",
)
NO_PLACES = Refusal.declare(
    "bad_target",
    "The tactics of {ruleset} cannot be told where to stand. Leave `to` out, or send the move yourself.",
    "{ruleset} の自動操作には移動先を指示できません。移動は手動で行ってください。",
)


class GroupOrder(Plain, frozen=True, kw_only=True, omit_defaults=True):
    """Whom to play: a `side`, or `actors`. They all go for `target`, unless their `instructions` differ."""

    side: Side | None = None
    actors: Ids = ()
    target: Id | None = None
    instructions: Annotated[Mapping[Id, Instruction], Meta(max_length=MAX_COMBATANTS)] = {}
    tactics: Tactics = Tactics.SMART

    def briefed(self, ruleset: Ruleset, fight: Fight) -> tuple[Pilot, list[str]]:
        """A pilot who has the instructions, and whom it plays. Raises `Refusal`."""
        try:
            if fight.status in (FightStatus.SETUP, FightStatus.CLOSED):
                raise (FIGHT_CLOSED if fight.record.closed else NOT_STARTED)(command="autoplay")
            draft = diceless(ruleset, fight, KEYLESS)
            actors = chosen_by(draft, self.actors, self.side)
            for each in self.instructions.keys() - set(actors):
                draft.require(each)
                raise NOT_IN_THE_ORDER(actor=each)
            instructions = {each: self._instruction(draft, each) for each in actors}
        except Refusal as refusal:
            refusal.names = FightNames(ruleset, fight.play, fight.record, for_gm=True)
            raise
        return Pilot(ruleset, dict.fromkeys(Side, self.tactics), instructions=instructions), actors

    def _instruction(self, draft: Draft[Play], actor: str) -> Instruction:
        own, play = self.instructions.get(actor, NO_INSTRUCTION), draft.play
        if (target := own.target or self.target) is not None:
            draft.require(target)
            if (
                not play.combatants[target].standing
                or play.combatants[target].side is play.combatants[actor].side
            ):
                raise NOT_A_FOE(actor=actor, target=target)
        if own.to is not None:
            play.map.require_cell(own.to)
            if draft.ruleset.playbook is None:
                raise NO_PLACES(ruleset=draft.ruleset.name)
        return Instruction(target, own.to)
