"""Sealing encodes and hashes a decision as a commit. Replay folds commits back into a fight."""

from collections.abc import Iterable

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import Visibility, redact
from ransen.domain.kernel.dice.fairness import stir
from ransen.domain.kernel.engine.commits import Commit, PublicCommit, facts_to_store
from ransen.domain.kernel.engine.draft import AnyEvent
from ransen.domain.kernel.engine.messages import RecordEvent
from ransen.domain.kernel.engine.prompts import PromptOpened
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.log.commit import link
from ransen.domain.kernel.log.decide import Decision
from ransen.domain.kernel.model.state import Fight
from ransen.domain.kernel.stored.versions import FORMAT, KERNEL

# Of both halves together. Escaping at most doubles them, so they fit a line of an export, which has 64 Mi.
MAX_COMMIT_BYTES = 24 * 2**20

COMMIT_TOO_LARGE = Refusal.declare(
    "commit_too_large",
    "The record of this command would be over {limit} MiB. Use fewer targets or effects at once.",
    "この操作の記録が {limit} MiB を超えてしまいます。一度に扱う対象や効果を減らしてください。",
)

_encode = msgspec.json.Encoder().encode


class UnreadableCommit(TypeError):
    """A fault of the ruleset's code. Nothing was stored."""


class Sealed(Struct, frozen=True):
    """A commit's two halves, and the fight after it. Its hash and version are in `fight.record`."""

    fight: Fight
    full: bytes
    public: bytes


def seal(ruleset: Ruleset, decision: Decision, salt: str) -> Sealed:
    """Raises `Refusal` if the commit would be too large."""
    command, context, record = decision.command, decision.context, decision.record
    version, sender = record.version + 1, context.sender
    full = _encode(
        Commit(
            version=version,
            at=context.at,
            by=sender,
            command=command,
            entropy=command.entropy,
            rolls=decision.rolls,
            events=decision.events,
            drawn=record.drawn,
            facts=facts_to_store(context.facts, decision.events),
            format=FORMAT,
            kernel=KERNEL,
            rules=ruleset.version,
            salt=salt,
            idempotency_key=context.idempotency_key,
        )
    )
    shown, key = (None, None) if sender.is_gm else (command, context.idempotency_key)
    rolls = [roll for roll in decision.rolls if not roll.secret]
    public = _encode(
        PublicCommit(version, context.at, sender, shown, command.entropy, rolls, _seen(decision), key)
    )
    _require_readable(ruleset, decision, full, public)
    record = replace(record, version=version, hash=link(record.hash, public, full))
    return Sealed(Fight(record, decision.plays[-1]), full, public)


def _require_readable(ruleset: Ruleset, decision: Decision, full: bytes, public: bytes) -> None:
    """A commit is stored for good, so one that could not be read back would lock its fight."""
    if len(full) + len(public) > MAX_COMMIT_BYTES:
        raise COMMIT_TOO_LARGE(limit=MAX_COMMIT_BYTES // 2**20)
    try:
        ruleset.codec.outcome_shape.decode(full)
        for event in decision.events:
            if type(event) is PromptOpened:
                ruleset.codec.pending(event.prompt.pending)
    except msgspec.ValidationError as error:
        raise UnreadableCommit(
            f"{ruleset.id} made a commit that cannot be read back ({error}). Each event and step needs "
            "a tag, a place at the top level of a module of the ruleset, and values of its fields' types."
        ) from None


def _seen(decision: Decision) -> list[AnyEvent]:
    """The events as players see them, each redacted by the state right after it."""
    seen = []
    plays = decision.plays
    # While actions are played again an id may change hands, so the final seats must not open a sheet.
    seats = {} if decision.context.earlier else decision.record.seats
    visibility = Visibility(plays[0].combatants, {}, seats)
    for place, event in enumerate(decision.events, 1):
        visibility.earlier, visibility.combatants = visibility.combatants, plays[place].combatants
        if (shown := redact(event, visibility)) is not None:
            seen.append(shown)
    return seen


def replay(ruleset: Ruleset, fight: Fight, commits: Iterable[bytes], head_hash: bytes) -> Fight:
    """Fold the `full` bytes of the commits that follow `fight`. `head_hash` is the hash of the last."""
    record, play, pool = fight.record, fight.play, fight.record.pool
    outcome = None
    for outcome in map(ruleset.codec.outcome, commits):
        if outcome.entropy is not None:
            pool = stir(pool, outcome.entropy)
        for event in outcome.events:
            play = event.evolve(play)
            if isinstance(event, RecordEvent):
                record = event.note(replace(record, version=outcome.version - 1))
    if outcome is None:
        return fight
    return Fight(
        replace(record, version=outcome.version, hash=head_hash, drawn=outcome.drawn, pool=pool), play
    )
