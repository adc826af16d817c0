"""Picks who acts next, and lists what it might do, the best first. The caller sends the first legal one."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import chain

from ransen.domain.kernel.base.values import FightStatus, Side
from ransen.domain.kernel.engine.playbook import Playbook, Weakpoint
from ransen.domain.kernel.engine.prompts import Decline, Question, pending_of
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.log.decide import diceless
from ransen.domain.kernel.model.combatant import Combatant, Temperament
from ransen.domain.kernel.model.state import Fight, Play
from ransen.domain.kernel.views.legal import legal_actions
from ransen.domain.tactics import temperaments
from ransen.domain.tactics.by_offers import attack_or_approach
from ransen.domain.tactics.chance import Chance, SeededChance
from ransen.domain.tactics.knowledge import (
    as_side_knows_it,
    guess_at,
    sheets_known_to,
    with_play,
    without_secret_effects,
)
from ransen.domain.tactics.orders import NO_INSTRUCTION, Choice, Instruction, Motive
from ransen.domain.tactics.routes import opponents_of
from ransen.domain.tactics.simple import simple_choices
from ransen.domain.tactics.smart import Search
from ransen.domain.tactics.turn import Turn
from ransen.domain.tactics.weighing.profiles import Arena, Profile, arena_of
from ransen.domain.tactics.weighing.scales import Scales, Subject, subject_of
from ransen.domain.tactics.weighing.sparring import KEYLESS

# The fight counts as joined when a foe is this near, or in the actor's reach.
JOINED_CELLS = 6
# After this many commands in one turn, it only ends the turn.
MAX_COMMANDS_IN_TURN = 100


class Tactics(StrEnum):
    SMART = "smart"
    SIMPLE = "simple"


class Pilot:
    """Plays any of a fight's combatants. Tell it with `took` which choice was sent.

    With no `chance`, a choice at random follows from the round and the actor, so that a plan holds when it
    is played. With `for_player`, it knows only what every player does.
    """

    def __init__(
        self,
        ruleset: Ruleset,
        tactics: Mapping[Side, Tactics],
        chance: Chance | None = None,
        instructions: Mapping[str, Instruction] | None = None,
        for_player: bool = False,
    ) -> None:
        self.ruleset = ruleset
        self._tactics = tactics
        self._chance = chance
        self._instructions = instructions or {}
        self._for_player = for_player
        self._subjects: dict[str, tuple[Combatant, Subject]] = {}
        self._arena: Arena | None = None
        self._acting: str | None = None
        self._sent: list[Choice] = []

    def next_actor(self, fight: Fight, among: Collection[str] | None = None) -> str | None:
        """Of several, the longest reach goes first, before its allies are in the way."""
        play, prompt = fight.play, fight.prompt
        waiting: Sequence[str]
        if prompt is not None:
            waiting = () if prompt.roll is not None else (prompt.combatant,)
        else:
            waiting = play.actors if fight.status is FightStatus.RUNNING else ()
        waiting = waiting if among is None else [each for each in waiting if each in among]
        if len(waiting) < 2 or self.ruleset.playbook is None:
            return waiting[0] if waiting else None
        return max(waiting, key=lambda each: self._subject(play, play.combatants[each]).profile.reach_cells)

    def took(self, actor: str, choice: Choice) -> None:
        playbook = self.ruleset.playbook
        if choice.motive is not Motive.REACT:
            ended = playbook is not None and playbook.ends_turn(choice.command)
            self._sent = [] if ended else [*self._sent, choice] if actor == self._acting else [choice]
            self._acting = actor

    def choices(self, fight: Fight, actor: str) -> Iterator[Choice]:
        if fight.prompt is not None:
            return self._answers(fight, actor)
        if self._sent and self._sent[-1].then is not None and fight.play.holder == actor == self._acting:
            return chain([self._sent[-1].then], self._afresh(fight, actor))
        return self._afresh(fight, actor)

    def _afresh(self, fight: Fight, actor: str) -> Iterator[Choice]:
        if fight.play.holder != actor or actor != self._acting:
            self._sent = []
        me, told = fight.play.combatants[actor], self._instructions.get(actor, NO_INSTRUCTION)
        play = as_side_knows_it(fight.play, None if self._for_player else me.side, told.target)
        if (playbook := self.ruleset.playbook) is None:
            yield from self._by_offers(with_play(fight, play), me, told)
        else:
            yield from self._by_playbook(
                playbook, with_play(fight, playbook.as_turn_begins(play, me)), actor, told
            )

    def _answers(self, fight: Fight, actor: str) -> Iterator[Choice]:
        """A reaction is offered only when it can help, so it takes it."""
        draft, prompt_id = diceless(self.ruleset, fight, KEYLESS), fight.play.prompts[-1].id
        question = pending_of(draft).steps[0]
        if isinstance(question, Question):
            for answer in (*question.answers(draft, prompt_id), Decline(actor, prompt_id)):
                yield Choice(answer, Motive.REACT)

    def _by_offers(self, fight: Fight, me: Combatant, told: Instruction) -> Iterator[Choice]:
        play = fight.play
        offers = list(legal_actions(self.ruleset, fight, me.id, KEYLESS).actions)
        foes = _told_target(play, told) or opponents_of(play, me)
        if command := attack_or_approach(play, me, foes, offers, self._chance_for(play, me)):
            yield Choice(command, Motive.ACT)

    def _by_playbook(
        self, playbook: Playbook, fight: Fight, actor: str, told: Instruction
    ) -> Iterator[Choice]:
        play, sent = fight.play, self._sent
        me = play.combatants[actor]
        if len(sent) < MAX_COMMANDS_IN_TURN:
            for command in playbook.preparations(play, me):
                yield Choice(command, Motive.PREPARE)
            turn = Turn(self.ruleset, playbook, fight, actor, stays=False)
            if told.to is not None and told.to != me.position and (move := turn.head_for(told.to)):
                yield move
            is_smart = me.side not in self._tactics or self._tactics[me.side] is Tactics.SMART
            if told.to is not None:
                turn = turn.staying()
            yield from self._smart(turn, told) if is_smart else self._simple(turn, told)
        yield Choice(playbook.end_turn(actor), Motive.PASS)

    def _simple(self, turn: Turn, told: Instruction) -> Iterator[Choice]:
        tools = self._subject(turn.play, turn.me).profile.tools
        return simple_choices(
            turn, tools, _told_target(turn.play, told), self._chance_for(turn.play, turn.me)
        )

    def _smart(self, turn: Turn, told: Instruction) -> Iterator[Choice]:
        play, me = turn.play, turn.me
        knows = sheets_known_to(None if self._for_player else me.side, turn.fight.record.seats)
        focus = _told_target(play, told)
        if me.sheet.temperament is not None and not focus and told.to is None:
            if temperaments.wants_to_flee(me):
                yield from temperaments.flight(turn)
            focus = temperaments.focus_of(turn, self._chance_for(play, me), knows)
            ward = temperaments.ward_of(turn) if not focus else None
            if ward is not None and (move := temperaments.keeping_watch(turn, ward)):
                yield move
            if ward is not None or me.sheet.temperament is Temperament.HOLD:
                turn = turn.staying()

        def subject(who: Combatant) -> Subject:
            if knows(who):
                return self._subject(play, without_secret_effects(who, play, knows) if who.effects else who)
            return _guess(own.profile, who)

        own = subject(me)
        joined = turn.has_foe_within(max(JOINED_CELLS, own.profile.reach_cells))
        scales = Scales(me, own.profile, subject, frozenset([each.id for each in focus]), joined)
        yield from Search(turn, scales, focus).choices(self._sent)
        if turn.opponents and not turn.stays and not turn.legs.gaits and not self._sent_an_action():
            yield from (
                Choice(each, Motive.GET_FREE) for each in turn.playbook.get_free(play, me) if me.conditions
            )

    def _sent_an_action(self) -> bool:
        return any(each.motive is not Motive.PREPARE for each in self._sent)

    def _subject(self, play: Play, who: Combatant) -> Subject:
        arena = self._arena
        if arena is None or arena.play.content is not play.content:
            arena = self._arena = arena_of(self.ruleset, play)
            self._subjects = {}
        held = self._subjects.get(who.id)
        if held is None or held[0] is not who:
            profile = (
                held[1].profile if held and arena.has_same_profile(held[0], who) else arena.profile_of(who)
            )
            held = self._subjects[who.id] = who, subject_of(arena.playbook, profile, who)
        return held[1]

    def _chance_for(self, play: Play, me: Combatant) -> Chance:
        return self._chance or SeededChance(f"{play.round} {me.id}".encode())


def _guess(own: Profile, stranger: Combatant) -> Subject:
    arena = own.arena
    # Everyone sees its size and how many parts it has.
    bulk = stranger.size * len(arena.playbook.weakpoints(stranger))
    key = own, stranger.state, stranger.conditions, bulk
    found: Subject | None = arena.guesses.get(key)
    if found is None:
        guess = guess_at(stranger, own.partner.combatant)
        hp = max(guess.max_hp, 1) * bulk
        point = Weakpoint(None, hp, hp)
        found = arena.guesses[key] = Subject(arena.profile_of(guess), (point,), stranger.standing, False)
    return found


def _told_target(play: Play, told: Instruction) -> list[Combatant]:
    """Once the target is out of the fight, the actor chooses for itself."""
    target = play.combatants.get(told.target or "")
    return [target] if target is not None and target.standing else []
