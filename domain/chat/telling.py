"""Ready text: what a commit did, who is awaited, and what they can type."""

from typing import Any

from ransen.domain.chat.grammar.naming import Speaker
from ransen.domain.chat.grammar.writing import Writer, fields_of
from ransen.domain.chat.replies import Asked, TextChoice
from ransen.domain.explain.narration import lines_of
from ransen.domain.explain.plain_text import one_line
from ransen.domain.explain.reading import read
from ransen.domain.explain.voice import Voice
from ransen.domain.kernel.base.glossary import Language, Words
from ransen.domain.kernel.base.values import FightStatus
from ransen.domain.kernel.engine.claims import AwaitApproval
from ransen.domain.kernel.engine.context import Context, Sender, SenderRole
from ransen.domain.kernel.engine.messages import Command
from ransen.domain.kernel.engine.prompts import Decline, Question, pending_of
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.log.decide import diceless
from ransen.domain.kernel.model.combatant import Combatant
from ransen.domain.kernel.model.state import Fight, Prompt
from ransen.domain.kernel.model.views import CombatantView
from ransen.domain.kernel.rulings.free_roll import DiceRolled, DiceRolledInSecret
from ransen.domain.kernel.views.projections import view
from ransen.domain.local.driver import NOON

MAX_NAMED = 8
# Wording a longer commit than this would hold up the event loop.
LONG_COMMIT_BYTES = 2**16
_ROLLS = (DiceRolled.tag(), DiceRolledInSecret.tag())
# Whoever reads a feed. They command nobody, and see what the GM sees or what everyone does.
_READERS = {
    True: Context(Sender(None, "", SenderRole.GM), NOON),
    False: Context(Sender(None, "", SenderRole.SPECTATOR), NOON),
}

_ROLLED = Words("{sender}: {text} (#{version})", "{sender}：{text}（#{version}）")
_TO_ACT = Words("To act: {names}.", "手番：{names}")
_WAITING = {
    FightStatus.SETUP: Words("The fight has not started.", "戦闘はまだ始まっていません。"),
    FightStatus.RUNNING: Words("Waiting for the GM.", "GM を待っています。"),
    FightStatus.ENDED: Words("The fight is over.", "戦闘は終了しました。"),
    FightStatus.CLOSED: Words("The fight is closed.", "この戦闘は締め済みです。"),
}
_REACTION = Words("{name}: {what}?", "{name}：{what}を行いますか？")
_AGAINST = Words("{name}: {what}, against {source}?", "{name}：{source}に対して{what}を行いますか？")
_CLAIM = Words("GM: allow the modifier that {name} claims?", "GM：{name}の申告した修正を認めますか？")
_ROLL = Words(
    "{name}: roll {count}D{sides} for {what}.", "{name}：{what}の {count}D{sides} を振ってください。"
)
_UNSEEN_ROLL = Words("The GM is rolling for {name}.", "GM が{name}のダイスを振っています。")
_TYPE = Words(" Type: {lines}", " 入力：{lines}")
_DICE = Words("dice", "出目")
_ROUND = Words("Round {round}", "第{round}ラウンド")


def reader(ruleset: Ruleset, fight: Fight, for_gm: bool) -> Speaker:
    return Speaker(ruleset, fight, _READERS[for_gm])


def happened(
    ruleset: Ruleset, half: bytes, before: Fight, after: Fight, language: Language, for_gm: bool
) -> str:
    """`half` is the reader's copy of the commit. The text is empty if they see nothing of it."""
    voice, commit = Voice(ruleset, language, (after, before), for_gm), read(half)
    lines = [one_line(each) for each in lines_of(voice, commit)]
    if lines and commit.events[-1]["type"] in _ROLLS:
        return voice.say(_ROLLED, sender=commit.by.name, text=language.prose(lines), version=commit.version)
    return "\n".join(lines)


def told(
    ruleset: Ruleset, half: bytes, before: Fight, after: Fight, language: Language, for_gm: bool
) -> tuple[str, Asked | None]:
    """What happened and then who is awaited, and the prompt that is open after it."""
    text = happened(ruleset, half, before, after, language, for_gm)
    awaited, prompt = situation(reader(ruleset, after, for_gm), language)
    return f"{text}\n{awaited}" if text and after.play is not before.play else text, prompt


def situation(speaker: Speaker, language: Language) -> tuple[str, Asked | None]:
    fight, combatants = speaker.fight, speaker.combatants
    if speaker.prompt is not None and speaker.prompt.combatant in combatants:
        prompt = _asked(speaker, speaker.prompt, language)
        return prompt.text, prompt
    names = [combatants[each].name for each in fight.play.actors if each in combatants]
    if fight.status is not FightStatus.RUNNING or fight.prompt or not names:
        return language.of(_WAITING[fight.status]), None
    if len(names) > MAX_NAMED:
        names[MAX_NAMED:] = ["…"]
    return language.of(_TO_ACT).format(names=language.listed(names)), None


def answers(speaker: Speaker) -> list[Command[Any]]:
    """Every answer to the open prompt, if the speaker knows the sheet of whoever is asked."""
    prompt = speaker.prompt
    asked = speaker.combatants.get(prompt.combatant) if prompt else None
    if prompt is None or asked is None or prompt.roll is not None or not speaker.knows(asked):
        return []
    draft = diceless(speaker.ruleset, speaker.fight, speaker.context)
    question = pending_of(draft).steps[0]
    found: list[Command[Any]] = (
        [*question.answers(draft, prompt.id)] if isinstance(question, Question) else []
    )
    return [*found, Decline(asked.id, prompt.id)] if Decline.tag() in prompt.options else found


def _asked(speaker: Speaker, prompt: Prompt, language: Language) -> Asked:
    writer, asked = Writer(speaker, language), speaker.combatants[prompt.combatant]
    names, known = writer.names, speaker.knows(asked)
    choices = [
        TextChoice(" ".join(writer.words(fields)), writer.line(fields, exact=True))
        for fields in map(fields_of, answers(speaker))
    ]
    lines, seat = [each.text for each in choices], speaker.fight.record.seats.get(asked.id)
    if prompt.kind == AwaitApproval.kind:
        text, seat = language.of(_CLAIM).format(name=asked.name), None
    elif (roll := prompt.roll) is None:
        ability = prompt.ability if known else None
        what = names.name(ability, language) if ability else names.term(prompt.kind, language)
        source = speaker.combatants.get(prompt.source or "")
        words = _REACTION if source is None or source is asked else _AGAINST
        text = language.of(words).format(name=asked.name, what=what, source=source and source.name)
    elif known:
        what = names.term(roll.purpose, language)
        text = language.of(_ROLL).format(name=asked.name, count=roll.count, sides=roll.sides, what=what)
        lines = [" ".join([writer.actor(asked.id), language.of(_DICE), *"NNNN"[: roll.count]])]
    else:
        text = language.of(_UNSEEN_ROLL).format(name=asked.name)
    text += language.of(_TYPE).format(lines=" / ".join(lines)) if lines else ""
    return Asked(prompt.id, prompt.kind, asked.id, seat, prompt.deadline, text, choices)


def hp_of(combatant: CombatantView, named: bool = True) -> str:
    """`HP 9/13`, or that of each part."""
    parts = getattr(combatant, "parts", ())
    if len(parts) < 2:
        return f"HP {combatant.hp}/{combatant.max_hp}"
    return "HP " + ", ".join(f"{(it.name or it.id) * named} {it.hp}/{it.max_hp}".strip() for it in parts)


def status(speaker: Speaker, language: Language) -> str:
    """Everyone that the speaker sees, with their cells, and the numbers of those whose sheets they know."""
    names, play = Writer(speaker, language).names, speaker.fight.play
    seen = {each.id: each for each in view(speaker.ruleset, "", speaker.fight, speaker.is_gm).combatants}

    def described(each: Combatant) -> str:
        facts = ["{} ({},{})".format(each.name, *each.position)]
        if speaker.knows(each):
            facts += [hp_of(seen[each.id]), f"MP {each.mp}/{each.max_mp}"][: 1 + bool(each.max_mp)]
        facts += [] if each.standing else [names.term(each.state, language)]
        return " ".join([*facts, *(names.name(it.id, language) for it in each.conditions)])

    heading = [language.of(_ROUND).format(round=play.round)] if play.round else []
    return "\n".join(
        [*heading, *map(described, speaker.combatants.values()), situation(speaker, language)[0]]
    )
