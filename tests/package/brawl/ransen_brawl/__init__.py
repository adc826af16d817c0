"""Brawl, a whole ruleset in one file. Each takes a turn in joining order, and punches for 1D6 + strength."""

import json
from collections.abc import Iterator

from msgspec.structs import replace

import ransen
from ransen import Draft, Play, Public, Who, Words

NOT_YOUR_TURN = ransen.Refusal.declare("not_your_turn", "It is not the turn of {actor:who}.", rule="B1")
NO_FOE = ransen.Refusal.declare("no_foe", "{target:who} is no foe who still stands.", rule="B2")


class BrawlSheet(ransen.Sheet, frozen=True, kw_only=True):
    strength: ransen.Amount = 0


class TurnPassed(ransen.Event[Play], frozen=True, tag="TurnPassed"):
    combatant: Who
    round: Public[int]

    def evolve(self, play: Play) -> Play:
        return replace(play, holder=self.combatant, round=self.round)


class Punched(ransen.Event[Play], frozen=True, tag="Punched"):
    actor: Who
    target: Who
    face: Public[int]
    rule: Public[str] = "B2"


class StartFight(ransen.Command[Play], frozen=True, tag="StartFight"):
    """Begin the first round."""

    statuses = frozenset({ransen.FightStatus.SETUP})

    def decide(self, draft: Draft[Play]) -> None:
        ransen.start_fight(draft, "B1")


class Punch(ransen.Action[Play], frozen=True, tag="Punch"):
    """Hit a foe, and end the turn."""

    target: ransen.Id

    def decide(self, draft: Draft[Play]) -> None:
        draft.require(self.target)
        actor, target = draft.play.combatants[self.actor], draft.play.combatants[self.target]
        if draft.play.holder != actor.id:
            raise NOT_YOUR_TURN(actor=actor.id)
        if target.side is actor.side or not target.standing:
            raise NO_FOE(target=target.id)
        draft.then(Blow(actor.id, target.id), NextTurn())


class Blow(ransen.Step[Play], frozen=True, tag="Blow"):
    actor: str
    target: str

    def run(self, draft: Draft[Play]) -> None:
        actor, target = draft.play.combatants.get(self.actor), draft.play.combatants.get(self.target)
        if actor is None or target is None:  # The GM removed one while this step waited for a die.
            return
        (face,) = draft.roll("damage", actor.id, 1, 6)
        damage = max(face + actor.sheet.strength + ransen.total(ransen.modifiers(draft, actor, "damage")), 0)
        draft.emit(Punched(actor.id, target.id, face))
        ransen.alter(draft, target.id, ransen.HpChanged(target.id, target.hp, target.hp - damage, "B2"))


class NextTurn(ransen.Step[Play], frozen=True, tag="NextTurn"):
    def run(self, draft: Draft[Play]) -> None:
        play = draft.play
        if ransen.end_if_decided(draft, "B3"):
            return
        order = list(play.combatants)
        later = order[order.index(play.holder) + 1 :] if play.holder else []
        waiting = [each for each in later if play.combatants[each].standing]
        if waiting:
            draft.emit(TurnPassed(waiting[0], play.round))
        else:
            ransen.expire(draft, "B1")
            first = next(each for each in order if play.combatants[each].standing)
            draft.emit(TurnPassed(first, play.round + 1))


def changed(draft: Draft[Play], before: ransen.Combatant | None, after: ransen.Combatant | None) -> None:
    if after is not None and after.standing and after.hp <= 0:
        draft.emit(ransen.StateChanged(after.id, ransen.CombatantState.DOWN, "B3"))


def settle(draft: Draft[Play]) -> None:
    play = draft.play
    if play.status is not ransen.FightStatus.RUNNING or ransen.end_if_decided(draft, "B3"):
        return
    if play.holder is None or not play.combatants[play.holder].standing:
        draft.then(NextTurn())


def offers(draft: Draft[Play], actor: ransen.Combatant) -> Iterator[ransen.Offer]:
    everyone = list(draft.play.combatants)
    yield ransen.OfferOf(Punch(actor.id, actor.id), choose=ransen.Choice.TARGET, targets=everyone)


def rule(gist: str) -> tuple[ransen.Clause, ...]:
    return (ransen.Clause(ransen.Basis.BOOK, Words(gist)),)


GLOSSARY = ransen.Glossary(
    rules={
        "B1": rule("Each takes a turn, in joining order."),
        "B2": rule("A punch deals 1D6 + strength."),
        "B3": rule("At 0 HP a brawler is down. The last side standing wins."),
    },
    terms={"Punch": Words("Punch"), "damage": Words("damage")},
    phrases={
        "TurnPassed": (Words("It is the turn of {combatant}."),),
        "Punched": (Words("{actor} punches {target}, rolling {face}."),),
    },
)

TAVERN = {
    "ruleset": "brawl",
    "name": "At the tavern",
    "map": {"width": 4, "height": 3},
    "combatants": [
        {"id": "ann", "name": "Ann", "side": "friendly", "position": [1, 1], "hp": 20, "strength": 2},
        {"id": "ogre", "name": "Ogre", "side": "hostile", "position": [2, 1], "hp": 24},
    ],
}

BRAWL = ransen.Ruleset(
    id="brawl",
    name="Brawl",
    version=1,
    types=ransen.types_of(__name__, sheet=BrawlSheet),
    demo=ransen.Demo(json.dumps(TAVERN).encode(), (b'{"type": "StartFight"}',)),
    settle=settle,
    offers=offers,
    changed=changed,
    stats=("damage",),
    glossary=GLOSSARY,
)
