"""The legal actions as lines: for help, for completing what is being typed, and for filling in a line."""

from collections.abc import Iterable, Iterator
from itertools import islice

from ransen.domain.chat.commands import command_of
from ransen.domain.chat.grammar.filling import Fields
from ransen.domain.chat.grammar.lexicon import Kind, Lexicon, spelled
from ransen.domain.chat.grammar.naming import Named, Speaker, lexicon_of
from ransen.domain.chat.grammar.readings import MAX_ACTORS, readings_of
from ransen.domain.chat.grammar.tokens import Line
from ransen.domain.chat.grammar.writing import Writer, fields_of
from ransen.domain.chat.replies import Remark, TextChoice
from ransen.domain.kernel.base.glossary import Language, Words
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.engine.context import SenderRole
from ransen.domain.kernel.engine.offers import Offer, chosen
from ransen.domain.kernel.views.legal import legal_actions

# Discord's limits on the choices of a slash command.
MAX_CHOICES = 25
MAX_CHOICE_CHARACTERS = 100
MAX_SEARCHED = 2000
MAX_HELP_LINES = 30
MAX_LISTED = 8

_HOW = Words(
    "A name's beginning is enough, and a cell is column,row. Also: status, and dice such as 2d6+3>=10.",
    "名前は先頭だけでも構いません。マスは「列,行」です。ほかに「状況」や、2d6+3>=10 などのダイスも使えます。",
)
_FOR_THE_GM = Words(
    "As GM: start, undo, damage NAME 5, healing NAME #ROLL, hp NAME 10. A reason follows //.",
    "GM 用：開始、取り消し、ダメージ 名前 5、回復 名前 #ロール番号、hp 名前 10。理由は // の後に。",
)
_NOTHING = Words("You have nothing to do just now.", "今できる行動はありません。")


def offers_to(speaker: Speaker, actors: Iterable[str]) -> list[Offer]:
    if speaker.context.sender.role is SenderRole.SPECTATOR:
        return []
    ruleset, fight, context = speaker.ruleset, speaker.fight, speaker.context
    return [
        offer
        for actor in islice(actors, MAX_ACTORS)
        for offer in legal_actions(ruleset, fight, actor, context).actions
        if offer.command.tag() in speaker.grammar.verbs
    ]


def offered_names(speaker: Speaker, offers: Iterable[Offer]) -> Lexicon:
    """What no sheet lists, but an action could use: bare hands, or an item on the ground."""
    named: dict[Named, None] = {}
    for fields in (fields_of(offer.command) for offer in offers):
        for slot in speaker.grammar.verbs[fields["type"]].by_kind.get(Kind.THING, ()):
            if isinstance(value := fields.get(slot.name), str) and not slot.name.endswith("part"):
                named[speaker.named(min(slot.groups), value)] = None
    return lexicon_of(tuple(named))


def choice_of(speaker: Speaker, writer: Writer, fields: Fields) -> TextChoice:
    """By name if that reads back as this command and no other, and otherwise by field and id."""
    text = label = writer.line(fields)
    try:
        readings = readings_of(speaker, line := Line(text))
        least = [each for each in readings if each.strain == readings[0].strain]
        clear = all(fields_of(command_of(speaker, each, line)) == fields for each in least)
    except Refusal:
        clear = False
    if not clear or len(text) > MAX_CHOICE_CHARACTERS:
        text = writer.line(fields, exact=True)
    return TextChoice(label[:MAX_CHOICE_CHARACTERS], text)


def choices_of(speaker: Speaker, language: Language, commands: Iterable[Fields]) -> list[TextChoice]:
    """Two that would look alike are labelled with their exact lines."""
    writer = Writer(speaker, language)
    found = list(dict.fromkeys(choice_of(speaker, writer, each) for each in islice(commands, MAX_CHOICES)))
    labels = [each.label for each in found]
    return [
        TextChoice(it.text[:MAX_CHOICE_CHARACTERS], it.text) if labels.count(it.label) > 1 else it
        for it in found
    ]


def completions(speaker: Speaker, typed: str, language: Language) -> list[TextChoice]:
    """The legal lines that hold every word typed so far, in either language."""
    keys = [key for word in typed.split() if (key := spelled(word))]
    named = [it.value for key in keys[:1] for it in speaker.roster.beginning_with(key)]
    actors = dict.fromkeys([*speaker.likely_actors(), *(each for each in named if each in speaker.commands)])
    writers = [Writer(speaker, each) for each in Language]
    every_cell = any(character.isdigit() for character in typed)

    def fits(fields: Fields) -> bool:
        said = spelled(" ".join([writers[0].line(fields, exact=True), *(it.line(fields) for it in writers)]))
        return all(key in said for key in keys)

    commands = (each for offer in offers_to(speaker, actors) for each in variants(offer, every_cell))
    choices = choices_of(speaker, language, filter(fits, islice(commands, MAX_SEARCHED)))
    return [each for each in choices if len(each.text) <= MAX_CHOICE_CHARACTERS]


def variants(offer: Offer, every_cell: bool = False) -> Iterator[Fields]:
    options = offer.targets or (offer.cells if every_cell else offer.cells[:1])
    return (fields_of(each) for each in ([chosen(offer, it) for it in options] or [offer.command]))


def help_for(speaker: Speaker, language: Language, actors: Iterable[str]) -> Remark:
    """A line for each verb of each actor, with what it can take."""
    writer, offers = Writer(speaker, language), offers_to(speaker, actors)
    listed: dict[str, tuple[dict[str, None], dict[str, None]]] = {}
    for offer in offers:
        fields = fields_of(offer.command)
        if offer.choose is not None:
            del fields[offer.choose.value]
        verb, *words = writer.words(fields, offer.targets)
        start = f"{writer.actor(fields['actor'])} {verb}" if "actor" in fields else verb
        things, targets = listed.setdefault(start, ({}, {}))
        things |= dict.fromkeys([" ".join(words)] if words else ())
        targets |= dict.fromkeys(map(writer.names.who, offer.targets))
        if offer.cells and not targets:
            targets["{},{} …".format(*offer.cells[0])] = None
    lines = [" ".join([start, *(_either(it) for it in both if it)]) for start, both in listed.items()]
    if len(lines) > MAX_HELP_LINES:
        lines[MAX_HELP_LINES:] = ["…"]
    ending = [language.of(words) for words in (_HOW, _FOR_THE_GM)][: 1 + speaker.is_gm]
    choices = choices_of(speaker, language, (next(variants(offer)) for offer in offers))
    return Remark("\n".join([*(lines or [language.of(_NOTHING)]), *ending]), choices)


def _either(options: Iterable[str]) -> str:
    shown = list(islice(options, MAX_LISTED + 1))
    if len(shown) > MAX_LISTED:
        shown[-1] = "…"
    return shown[0] if len(shown) == 1 else f"({' / '.join(shown)})"
