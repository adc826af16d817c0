"""What the kernel needs from a rule system. docs/rulesets.md shows how to write one."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import msgspec

from ransen.domain.kernel.base.glossary import Glossary
from ransen.domain.kernel.base.names import did_you_mean
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.vocabulary import Vocabulary
from ransen.domain.kernel.engine.ability_rules import HAS_NO_PARTS, AbilityRules
from ransen.domain.kernel.engine.codec import Codec
from ransen.domain.kernel.engine.definitions import Catalogue
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Message
from ransen.domain.kernel.engine.offers import Offer
from ransen.domain.kernel.engine.playbook import Playbook
from ransen.domain.kernel.model.combatant import Combatant, Sheet
from ransen.domain.kernel.model.content import Content, Entry
from ransen.domain.kernel.model.forecast import Forecast
from ransen.domain.kernel.model.pieces import PieceRules
from ransen.domain.kernel.model.state import Fight, Options, Play, Record
from ransen.domain.kernel.model.views import CombatantView, Turn, View

UNKNOWN_STAT = Refusal.declare(
    "unknown_stat",
    "Nothing reads a stat '{stat}'. Use one of: {choices}. {hint}",
    "「{stat}」には修正を付けられません。次から選んでください：{choices:term}。{hint}",
)
UNKNOWN_REACTION = Refusal.declare(
    "unknown_reaction",
    "No reaction is called '{reaction}'. Use one of: {choices}. {hint}",
    "「{reaction}」という割り込みはありません。次から選んでください：{choices:term}。{hint}",
)
NO_IMPROVISING = Refusal.declare(
    "no_improvising",
    "{ruleset} has no improvised actions. Use a ruling, such as SetHp.",
    "{ruleset} では即興の行動を使えません。HP の変更などの裁定を使ってください。",
)


@dataclass(frozen=True)
class Types:
    """A ruleset's own structs. `improvised` is the kind of content entry that `Improvise` takes."""

    play: type[Play]
    sheet: type[Sheet]
    combatant: type[Combatant]
    content: type[Content]
    options: type[Options]
    improvised: type[Entry]
    view: type[View]
    catalogue: Catalogue

    @property
    def commands(self) -> tuple[type[Message], ...]:
        return self.catalogue.own.commands

    @property
    def events(self) -> tuple[type[Message], ...]:
        return self.catalogue.own.events

    @property
    def steps(self) -> tuple[type[Message], ...]:
        return self.catalogue.own.steps


@dataclass(frozen=True)
class Demo:
    """The JSON that creates a sample fight, and the JSON commands that open it.

    `japanese` translates the names, kinds and items in `creation`, for a Japanese page.
    """

    creation: bytes
    opening: tuple[bytes, ...]
    japanese: tuple[tuple[str, str], ...] = ()

    @property
    def creation_ja(self) -> bytes:
        return msgspec.json.encode(_translated(msgspec.json.decode(self.creation), dict(self.japanese)))


def _translated(value: Any, words: Mapping[str, str], field: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _translated(inner, words, name) for name, inner in value.items()}
    if isinstance(value, list):
        return [_translated(inner, words) for inner in value]
    return words.get(value, value) if field in ("name", "kind", "item") else value


def _enlist_plainly(draft: Draft[Any], sheet: Any) -> Combatant:
    return draft.ruleset.types.combatant(sheet=sheet)


def _refuse_improvising(draft: Draft[Any], _command: Any) -> None:
    raise NO_IMPROVISING(ruleset=draft.ruleset.name)


@dataclass(frozen=True, eq=False, kw_only=True)
class Ruleset:
    """A rule system. In the types of its functions, `Any` stands for the ruleset's own subclass.

    `version` goes up whenever a command could be decided, stored or redacted differently.
    """

    id: str
    name: str
    version: int
    types: Types
    demo: Demo
    # Ends the fight, turn or round when the agenda is empty. It is called again until it adds no step.
    settle: Callable[[Draft[Any]], None]
    # Lists what a combatant might do. The kernel keeps what `decide` accepts.
    offers: Callable[[Draft[Any], Any], Iterable[Offer]]
    glossary: Glossary = field(default_factory=Glossary)
    # The content that every table begins with.
    starter: Content = field(default_factory=Content)
    # What modifiers apply to. One that ends in a colon is a prefix, as in `skill:`.
    stats: tuple[str, ...] = ()
    # What a standing order can be given for.
    reactions: tuple[str, ...] = ()
    # The die that `2d` rolls.
    default_sides: int | None = None
    # Whether a free check of 2D6 always succeeds on double sixes, and fails on double ones.
    doubles_decide: bool = False
    # Checks a sheet, and makes its combatant. The kernel fills in the fields that every combatant has.
    enlist: Callable[[Draft[Any], Any], Combatant] = _enlist_plainly
    # Writes into a sheet what the combatant's own fields carry over to the next fight.
    carry: Callable[[Any, Any], Sheet] = lambda _combatant, sheet: sheet
    # Reacts to a change that the kernel made, given the combatant before and after, or None if absent.
    changed: Callable[[Draft[Any], Any, Any], None] = lambda _draft, _before, _after: None
    # Carries out an `Improvise`.
    improvise: Callable[[Draft[Any], Any], None] = _refuse_improvising
    # Whom an `Improvise` may affect, for its preview.
    forecast_improvised: Callable[[Draft[Any], Any], Forecast | None] = lambda _draft, _command: None
    # These give the ruleset's own fields of the fight's view and a combatant's. The kernel fills in the rest.
    scene: Callable[[Any], View] = lambda _play: View()
    portray: Callable[[Any, Any], CombatantView] = lambda _play, _combatant: CombatantView()
    # The order of the turns to come.
    turns: Callable[[Any], Iterable[Turn]] = lambda play: [Turn(each, None) for each in play.actors]
    # Called after a rewind or a redo with the abandoned game, to keep what the players have learnt in it.
    rewound: Callable[[Draft[Any], Any], None] = lambda _draft, _abandoned: None
    # Parsers for files of content, such as a power table, by the name in their route. They raise `Refusal`.
    readers: Mapping[str, Callable[[str], Content]] = field(default_factory=dict)
    # Given the content and the sheets, lists the names that free-text fields can mean, to catch typing
    # errors.
    vocabularies: Callable[[Any, Any], Iterable[Vocabulary]] = lambda _content, _sheets: ()
    # Lets autoplay weigh each action quickly. Without it, autoplay only attacks and approaches, by `offers`.
    playbook: Playbook | None = None
    pieces: PieceRules = field(default_factory=PieceRules)
    # How this ruleset carries out abilities. It is needed if its content is an `AbilityContent`.
    abilities: AbilityRules | None = None

    def __post_init__(self) -> None:
        if type(self.starter) is not self.types.content:
            raise TypeError(f"The `starter` of {self.id!r} must be a {self.types.content.__name__}.")

    @cached_property
    def codec(self) -> Codec:
        return Codec(self.types, self.version)

    @cached_property
    def blank(self) -> Fight:
        """The fight at version 0."""
        return Fight(Record(), self.types.play(content=self.starter))

    def require_stat(self, stat: str) -> None:
        if not any(stat.startswith(known) if known.endswith(":") else stat == known for known in self.stats):
            raise UNKNOWN_STAT(stat=stat, choices=tuple(self.stats), hint=did_you_mean(stat, self.stats))

    @cached_property
    def ability_rules(self) -> AbilityRules:
        assert self.abilities is not None, "Only a ruleset with abilities runs any."
        return self.abilities

    def require_part(self, combatant: Combatant, part: str | None) -> None:
        if self.abilities is not None:
            self.abilities.require_part(combatant, part)
        elif part is not None:
            raise HAS_NO_PARTS(combatant=combatant.id, part=part)

    def require_reactions(self, kinds: Iterable[str], content: Content, combatant: Combatant) -> None:
        """Refuses a standing order that names neither a reaction nor an optional ability of the combatant."""
        if kinds:
            owned = combatant.sheet.kit(content).owned
            choices = (*self.reactions, *(key for key, each in owned.items() if each[0].ability.optional))
            for kind in kinds:
                if kind not in choices:
                    raise UNKNOWN_REACTION(reaction=kind, choices=choices, hint=did_you_mean(kind, choices))
