"""Works out a turn without playing it. Commands are admitted, but no step runs and no die is rolled."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.kernel.base.glossary import Language, Words
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Cell
from ransen.domain.kernel.base.wording import message
from ransen.domain.kernel.engine.admission import admit, authorise
from ransen.domain.kernel.engine.context import Context
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.names import FightNames
from ransen.domain.kernel.engine.prompts import Decline
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.log.decide import diceless
from ransen.domain.kernel.model.state import Fight, Play
from ransen.domain.tactics.group_orders import GroupOrder
from ransen.domain.tactics.orders import Choice, Motive
from ransen.domain.tactics.pilot import Pilot
from ransen.domain.tactics.weighing.sparring import KEYLESS

# A plan shows no more turns than this. The order itself plays them all.
MAX_PLANNED_TURNS = 50

_NOTHING_TO_DO = Words("{actor:who} has nothing to decide now.", "今は{actor:who}が決めることはありません。")


class Suggestion(Struct, frozen=True):
    """Send `commands` in order. Ask again if one opens a prompt or is refused: the dice have changed things.

    `path` is the way that it would walk, and `targets` are whom it means to affect or to close on.
    """

    version: int
    actor: str
    commands: Sequence[dict[str, Any]]
    why: str
    motives: Sequence[Motive]
    path: Sequence[Cell]
    targets: Sequence[str]


class Plan(Struct, frozen=True):
    """The turns of those who could act now, each allowing for the moves before it but not for any dice."""

    version: int
    turns: Sequence[Suggestion]


def suggest(ruleset: Ruleset, fight: Fight, actor: str, context: Context, language: Language) -> Suggestion:
    """For a player, it is worked out from the fight as players know it. Raises `Refusal`."""
    for_player = not context.sender.is_gm
    if for_player:
        fight = Fight(fight.record, fight.play.as_players_know_it())
    draft = diceless(ruleset, fight, context)
    draft.require(actor)
    if for_player:
        authorise(draft, Decline(actor, ""), actor)
    return _turn_of(Pilot(ruleset, {}, for_player=for_player), fight, actor, context, language)[0]


def plan(ruleset: Ruleset, fight: Fight, order: GroupOrder, language: Language) -> Plan:
    """For the GM. Raises `Refusal`."""
    pilot, actors = order.briefed(ruleset, fight)
    waiting, turns = set(actors), list[Suggestion]()
    while len(turns) < MAX_PLANNED_TURNS and (actor := pilot.next_actor(fight, waiting)) is not None:
        turn, after = _turn_of(pilot, fight, actor, KEYLESS, language)
        turns.append(turn)
        waiting.remove(actor)
        fight = Fight(fight.record, replace(fight.play, combatants=after.combatants))
    return Plan(fight.record.version, turns)


def first_legal(
    pilot: Pilot, fight: Fight, actor: str, context: Context
) -> tuple[Choice, Draft[Play]] | None:
    """The best choice that is admitted, with the draft that admitted it."""
    for choice in pilot.choices(fight, actor):
        draft = diceless(pilot.ruleset, fight, context)
        try:
            admit(draft, choice.command)
        except Refusal:
            continue
        return choice, draft
    return None


def _turn_of(
    pilot: Pilot, fight: Fight, actor: str, context: Context, language: Language
) -> tuple[Suggestion, Play]:
    ruleset, now = pilot.ruleset, fight
    chosen: list[Choice] = []
    path: list[Cell] = []
    while pilot.next_actor(now, (actor,)) and (found := first_legal(pilot, now, actor, context)):
        choice, draft = found
        pilot.took(actor, choice)
        chosen.append(choice)
        path += [cell for event in draft.events for cell in getattr(event, "path", ())]
        now = Fight(now.record, draft.play)
        if fight.prompt or ruleset.playbook is None or ruleset.playbook.ends_turn(choice.command):
            break
    told = [each for each in chosen if each.motive is not Motive.PASS and each.then is None] or chosen
    names = FightNames(ruleset, fight.play, fight.record, context.sender.is_gm)
    sentences = [each.why(actor) for each in told] or [message(_NOTHING_TO_DO, actor=actor)]
    why = dict.fromkeys([each.say(language, names) for each in sentences])
    suggestion = Suggestion(
        version=fight.record.version,
        actor=actor,
        commands=[msgspec.to_builtins(each.command) for each in chosen],
        why=("" if language is Language.JA else " ").join(why),
        motives=[each.motive for each in chosen],
        path=path,
        targets=list(dict.fromkeys([target for each in chosen for target in each.targets])),
    )
    return suggestion, now.play
