"""The checks that every command passes before its own `decide`: sender, status and open prompts."""

from typing import Any

from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import NotAllowed, Refusal
from ransen.domain.kernel.base.values import FightStatus, Situational
from ransen.domain.kernel.engine.claims import decide_with_claims
from ransen.domain.kernel.engine.context import SenderRole
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Action, Command
from ransen.domain.kernel.engine.names import FightNames
from ransen.domain.kernel.engine.spelling import respelled_command
from ransen.domain.kernel.model.state import Play

PROMPT_OPEN = Refusal.declare(
    "prompt_open",
    "Play is waiting for a prompt to be answered.",
    "確認への返答を待っています。先に答えてください。",
)
SPECTATOR = NotAllowed.declare("forbidden", "A spectator sends no commands.", "見学者は操作できません。")
GM_ONLY = NotAllowed.declare(
    "forbidden", "Only the GM sends {command}.", "「{command:term}」を行えるのは GM だけです。"
)
NOT_YOUR_COMBATANT = NotAllowed.declare(
    "forbidden",
    "Your seat does not command {actor:who}. The GM can hand it over with AssignSeat.",
    "{actor:who}はこの席の担当ではありません。GM が担当を変更できます。",
)
GM_MODIFIERS = NotAllowed.declare(
    "forbidden",
    "Only the GM gives `modifiers` that are not on the sheet. A player sends `claims`, each with a reason.",
    "シートにない修正を付けられるのは GM だけです。プレイヤーは理由を添えて自己申告してください。",
)
WHOSE_MODIFIER = Refusal.declare(
    "whose_modifier",
    "Say in `combatant` whose {stat:term} is modified.",
    "誰の{stat:term}への修正かを指定してください。",
)
NOT_STARTED = Refusal.declare(
    "not_started",
    "The fight has not started, so {command} must wait for the GM's StartFight.",
    "戦闘はまだ始まっていません。「{command:term}」は GM が戦闘を開始してから行えます。",
)
ALREADY_RUNNING = Refusal.declare(
    "already_running",
    "The fight has started and has not ended, so it takes no {command}.",
    "戦闘中のため、「{command:term}」は行えません。",
)
FIGHT_ENDED = Refusal.declare(
    "fight_ended",
    "The fight has ended, so it takes no {command}.",
    "戦闘が終わっているため、「{command:term}」は行えません。",
)
FIGHT_CLOSED = Refusal.declare(
    "fight_closed",
    "The fight is closed, so it takes no {command}. Fork it to play on.",
    "この戦闘は締め済みのため、「{command:term}」は行えません。続けるには分岐してください。",
)


def admit(draft: Draft[Play], command: Command[Any]) -> None:
    """Raises a `Refusal` that knows the names of this fight."""
    try:
        _admit(draft, command)
    except Refusal as refusal:
        refusal.names = FightNames(draft.ruleset, draft.play, draft.record, draft.context.sender.is_gm)
        raise


def _admit(draft: Draft[Play], command: Command[Any]) -> None:
    actor = command.actor if isinstance(command, Action) else None
    if actor is not None:
        draft.require(actor)
    if not draft.context.sender.is_gm:
        authorise(draft, command, actor)
    status = FightStatus.CLOSED if draft.record.closed else draft.play.status
    if status not in command.statuses:
        raise _wrong_time(status, command.tag())
    if draft.play.prompts and not command.during_prompt:
        raise PROMPT_OPEN()
    command = respelled_command(draft, command)
    if command.modifiers and not command.looks_back():
        draft.situational += situational(draft, command.modifiers, actor)
    if command.claims:
        decide_with_claims(draft, command)
    else:
        command.decide(draft)


def authorise(draft: Draft[Play], command: Command[Any], actor: str | None) -> None:
    sender = draft.context.sender
    if sender.role is SenderRole.SPECTATOR:
        raise SPECTATOR()
    if command.gm_only:
        raise GM_ONLY(command=command.tag())
    if actor is not None and draft.record.seats.get(actor) != sender.seat:
        raise NOT_YOUR_COMBATANT(actor=actor)
    if command.modifiers:
        raise GM_MODIFIERS()


def situational(
    draft: Draft[Play], modifiers: tuple[Situational, ...], actor: str | None
) -> tuple[Situational, ...]:
    """Checks the modifiers given with a command, and fills in whose each one is."""
    named = []
    for modifier in modifiers:
        draft.ruleset.require_stat(modifier.stat)
        owner = modifier.combatant or actor
        if owner is None:
            raise WHOSE_MODIFIER(stat=modifier.stat)
        draft.require(owner)
        named.append(replace(modifier, combatant=owner))
    return tuple(named)


def _wrong_time(status: FightStatus, tag: str) -> Refusal:
    match status:
        case FightStatus.SETUP:
            return NOT_STARTED(command=tag)
        case FightStatus.RUNNING:
            return ALREADY_RUNNING(command=tag)
        case FightStatus.ENDED:
            return FIGHT_ENDED(command=tag)
        case FightStatus.CLOSED:
            return FIGHT_CLOSED(command=tag)
