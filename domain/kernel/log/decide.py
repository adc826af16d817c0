"""From a command to its events: who may send it, whether it is legal, and then the dice."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import DiceMode, RollRequest
from ransen.domain.kernel.dice.fairness import commitments_of, die, seeds_of, stir
from ransen.domain.kernel.dice.sources import DiceSource, Draw, Roll, SeededDice
from ransen.domain.kernel.dice.supplied import GmDice, PlayerDice, fitted
from ransen.domain.kernel.engine.admission import admit
from ransen.domain.kernel.engine.agenda import drain
from ransen.domain.kernel.engine.claims import ApproveClaims, VetoClaims
from ransen.domain.kernel.engine.context import NO_FACTS, Context, Earlier, Need, Sender, TableFacts
from ransen.domain.kernel.engine.draft import AnyEvent, Draft
from ransen.domain.kernel.engine.messages import Action, Command
from ransen.domain.kernel.engine.names import FightNames
from ransen.domain.kernel.engine.prompt_commands import FacesUnused, SupplyDice
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.log.loading import content_to_load
from ransen.domain.kernel.log.opening_roll import opening_roll
from ransen.domain.kernel.log.unread_modifiers import refuse_unread_modifiers
from ransen.domain.kernel.model.state import Fight, Play, Record
from ransen.domain.kernel.rulings.batch import UNCHANGED, Mark
from ransen.domain.kernel.rulings.free_roll import RollDice
from ransen.domain.kernel.rulings.setup import CreateFight, catch_up

AnyCommand = Command[Any]

NOT_NOW = Refusal.declare(
    "not_now", "That cannot be done at the moment. Ask the GM.", "今はできません。GM に確認してください。"
)
FACES_REFUSED = Refusal.declare(
    "faces_refused",
    "The server rolls this fight's dice. Leave `faces` out.",
    "この戦闘のダイスはサーバーが振ります。出目は指定できません。",
)


class Decision(Struct, frozen=True):
    """`plays` is the game before the first event and after each. `record` has no new version or hash yet."""

    command: AnyCommand
    context: Context
    events: Sequence[AnyEvent]
    rolls: Sequence[Roll]
    plays: Sequence[Play]
    record: Record


def context_for(
    fight: Fight,
    command: AnyCommand,
    sender: Sender,
    at: datetime,
    master_key: bytes,
    table: TableFacts | None = None,
    earlier: Earlier | None = None,
) -> Context:
    """Gathers the facts for a decision.

    Pass `table` if the command `needs` it, `earlier` if it `looks_back`.
    """
    record, facts = fight.record, NO_FACTS
    if _dice_mode(fight, command) is DiceMode.SERVER and not record.closed:
        commitments = commitments_of(master_key, record.epoch)
        if commitments != record.commitments:
            facts = replace(facts, renewal=commitments)
        if command.needs and Need.SEEDS in command.needs:
            successor = commitments_of(master_key, record.epoch + 1)
            facts = replace(facts, spent=seeds_of(master_key, record.epoch), successor=successor)
    if table is None:
        return Context(sender, at, facts, master_key, earlier)
    if isinstance(command, RollDice):
        return Context(sender, at, replace(facts, power_rows=command.power_rows(table.content)), master_key)
    facts = replace(facts, content=content_to_load(fight, command, table.content))
    if Need.MISSING_ONLY not in command.needs:
        facts = replace(facts, memory=table.memory, seats=table.seats)
    return Context(sender, at, facts, master_key, earlier, table_content=table.content)


def decide(ruleset: Ruleset, fight: Fight, command: AnyCommand, context: Context) -> Decision:
    """Raises `Refusal`."""
    record = fight.record
    if command.entropy is not None:
        record = replace(record, pool=stir(record.pool, command.entropy))
    draft = Draft(ruleset, record, fight.play, context, _dice_source(fight, record, command, context))
    if record.version and context.facts is not NO_FACTS:
        catch_up(draft)
    before = Mark(draft) if command.is_edit else None
    known = fight.play if context.sender.is_gm else fight.play.as_players_know_it()
    if known is fight.play:
        admit(draft, command)
    else:
        check(ruleset, Fight(record, known), command, context)
        _admit_without_telling(draft, command)
    if before is not None and before.unchanged():
        raise UNCHANGED()
    try:
        if (command.modifiers or command.claims) and isinstance(command, Action):
            refuse_unread_modifiers(ruleset, fight, command, context)
        _roll(draft, fight, command, context)
    except Refusal as refusal:
        refusal.names = FightNames(ruleset, known, record, context.sender.is_gm)
        raise
    record = replace(draft.record, drawn=draft.dice.drawn) if draft.dice.rolls else draft.record
    return Decision(command, context, draft.events, draft.dice.rolls, draft.plays, record)


def _roll(draft: Draft[Play], fight: Fight, command: AnyCommand, context: Context) -> None:
    """Runs the steps of a command that has been admitted."""
    if type(draft.dice) is PlayerDice and (first := opening_roll(draft.ruleset, fight, command, context)):
        fitted(first, command.faces or ())
        if not isinstance(command, SupplyDice):
            _set_aside(draft, first)
    if not draft.record.closed:
        drain(draft)
    if unused := draft.dice.leftover():
        draft.emit(FacesUnused(unused))


def _set_aside(draft: Draft[Play], opening: RollRequest) -> None:
    """Keeps a player's first faces for the roll that was asked for, whatever a secret puts before it."""
    roller = draft.play.combatants[opening.combatant or ""]
    if not roller.hidden:  # Whether a hidden roller's dice are secret shows only when it rolls.
        roll = draft.dice.roll(opening.purpose, roller.id, opening.count, opening.sides, secret=False)
        draft.dice.carried.append(roll)


def check(ruleset: Ruleset, fight: Fight, command: AnyCommand, context: Context) -> None:
    """Raises the refusal that `decide` would raise before rolling. It runs no step."""
    admit(diceless(ruleset, fight, context), command)


def diceless(ruleset: Ruleset, fight: Fight, context: Context) -> Draft[Play]:
    draft = Draft(ruleset, fight.record, fight.play, context, DiceSource(fight.record.drawn))
    if context.facts is not NO_FACTS:
        catch_up(draft)
    return draft


def _admit_without_telling(draft: Draft[Play], command: AnyCommand) -> None:
    try:
        admit(draft, command)
    except Refusal:
        raise NOT_NOW() from None


def _dice_mode(fight: Fight, command: AnyCommand) -> DiceMode:
    return command.dice if isinstance(command, CreateFight) else fight.record.dice


def _dice_source(fight: Fight, record: Record, command: AnyCommand, context: Context) -> DiceSource:
    if _dice_mode(fight, command) is DiceMode.SUPPLIED:
        return _supplied(record, command, context.sender)
    if command.faces is not None:
        raise FACES_REFUSED()
    drawn = record.drawn if context.facts.renewal is None else (0, 0)
    return SeededDice(drawn, context.draw or _seeded(record, context.master_key))


def _supplied(record: Record, command: AnyCommand, sender: Sender) -> DiceSource:
    seats = record.seats
    if not sender.is_gm:
        return PlayerDice(command.faces or (), lambda roller: seats.get(roller or "") == sender.seat)
    # A GM who acts in the name of a player's combatant rolls for it too. Judging its claim is not acting.
    judges = isinstance(command, ApproveClaims | VetoClaims)
    actor = command.actor if isinstance(command, Action) and not judges else None

    def commands(roller: str | None) -> bool:
        if sender.autoplay is not None:  # Autoplay has no dice, so each roll waits behind a prompt.
            return roller is None
        return roller is None or roller == actor or seats.get(roller, sender.seat) == sender.seat

    return GmDice(command.faces or (), commands, answering=isinstance(command, SupplyDice))


def _seeded(record: Record, master_key: bytes) -> Draw:
    def draw(secret: bool, index: int, sides: int) -> int:
        seeds = seeds_of(master_key, record.epoch)
        return die(bytes.fromhex(seeds.secret if secret else seeds.open), record.pool, index, sides)

    return draw
