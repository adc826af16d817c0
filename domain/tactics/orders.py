"""What tactics are told, and what they answer."""

from enum import StrEnum

from msgspec import Struct

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.values import Cell, Id, Plain
from ransen.domain.kernel.base.wording import Message, message
from ransen.domain.kernel.log.decide import AnyCommand


class Instruction(Plain, frozen=True, omit_defaults=True):
    """The GM's word to one combatant: whom to attack, and where to stand. Tactics work out the rest."""

    target: Id | None = None
    to: Cell | None = None


NO_INSTRUCTION = Instruction()


class Motive(StrEnum):
    ATTACK = "attack"
    HINDER = "hinder"
    HEAL = "heal"
    WAKE = "wake"
    SUPPORT = "support"
    APPROACH = "approach"
    POSITION = "position"
    GUARD = "guard"
    FLEE = "flee"
    DOOR = "door"
    GET_FREE = "get_free"
    PREPARE = "prepare"
    REACT = "react"
    ACT = "act"
    PASS = "pass"


class Choice(Struct, frozen=True):
    """A command, and what it is for. `then` is the action that a move leads to.

    `part` is the part of the actor that the `tool` belongs to.
    """

    command: AnyCommand
    motive: Motive
    targets: tuple[str, ...] = ()
    tool: str | None = None
    then: "Choice | None" = None
    part: str | None = None

    def why(self, actor: str) -> Message:
        return message(_WHY[self.motive], actor=actor, targets=self.targets, tool=self.tool)


_WHY = {
    Motive.ATTACK: Words(
        "{actor:who} attacks {targets:who} with {tool:name}.",
        "{actor:who}は{tool:name}で{targets:who}を攻撃します。",
    ),
    Motive.HINDER: Words(
        "{actor:who} hinders {targets:who} with {tool:name}.",
        "{actor:who}は{tool:name}で{targets:who}を妨害します。",
    ),
    Motive.HEAL: Words(
        "{actor:who} restores {targets:who} with {tool:name}.",
        "{actor:who}は{tool:name}で{targets:who}を回復します。",
    ),
    Motive.WAKE: Words(
        "{actor:who} raises {targets:who} with {tool:name}.",
        "{actor:who}は{tool:name}で{targets:who}を起こします。",
    ),
    Motive.SUPPORT: Words(
        "{actor:who} helps {targets:who} with {tool:name}.",
        "{actor:who}は{tool:name}で{targets:who}を支援します。",
    ),
    Motive.APPROACH: Words(
        "{actor:who} closes on {targets:who}.", "{actor:who}は{targets:who}に近づきます。"
    ),
    Motive.POSITION: Words("{actor:who} moves into position.", "{actor:who}は位置につきます。"),
    Motive.GUARD: Words(
        "{actor:who} keeps close to {targets:who}.", "{actor:who}は{targets:who}のそばを守ります。"
    ),
    Motive.FLEE: Words("{actor:who} is badly hurt, and flees.", "{actor:who}は深手を負ったので逃げます。"),
    Motive.DOOR: Words(
        "{actor:who} tries the door in its way.", "{actor:who}は行く手の扉を開けようとします。"
    ),
    Motive.GET_FREE: Words("{actor:who} tries to get free.", "{actor:who}は抜け出そうとします。"),
    Motive.PREPARE: Words("{actor:who} gets ready.", "{actor:who}は準備をします。"),
    Motive.REACT: Words("{actor:who} answers the prompt.", "{actor:who}は確認に答えます。"),
    Motive.ACT: Words("{actor:who} acts.", "{actor:who}が行動します。"),
    Motive.PASS: Words("{actor:who} ends its turn.", "{actor:who}は手番を終えます。"),
}
