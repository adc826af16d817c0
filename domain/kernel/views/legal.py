"""Legal actions and previews. Both ask the command's own `decide`, of the fight as the asker knows it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import FightStatus
from ransen.domain.kernel.engine.admission import admit, authorise
from ransen.domain.kernel.engine.context import Context
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.offers import Choice, Commands, Offer, OfferOf, chosen
from ransen.domain.kernel.engine.prompts import Decline, Question, pending_of
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.log.decide import AnyCommand, check, diceless
from ransen.domain.kernel.mechanics.placing import Place, places_for
from ransen.domain.kernel.model.forecast import Forecast
from ransen.domain.kernel.model.state import Fight, Play
from ransen.domain.kernel.odds.forecasting import with_odds
from ransen.domain.kernel.views.abilities import Reminder, coming_reminders
from ransen.domain.kernel.views.projections import shown

# Each offer counts, and so does each of its targets and feats, since the command is tried with every one.
MAX_CHOICES = 15_000

TOO_MANY_ACTIONS = Refusal.declare(
    "too_many_actions",
    "Together, these combatants have more than {limit} actions and targets to list. Ask for one `actor`.",
    "行動と対象の組み合わせが、全員で {limit} 件を超えています。参加者を1人に絞ってください。",
)
TOO_MANY_ACTIONS_OF_ONE = Refusal.declare(
    "too_many_actions",
    "{actor:who} has more than {limit} actions and targets to list. Take unused weapons, spells and feats "
    "off its sheet. A command that is given in full can still be sent.",
    "{actor:who}の行動と対象の組み合わせが {limit} 件を超えるため、一覧にできません。使わない武器や魔法、"
    "特技をシートから外してください。省略せずに指定したコマンドは、そのまま送れます。",
)
# The tag that a ruleset gives its command to search the beaten.
_LOOT = "Loot"


class Actions(Struct, Generic[Commands], frozen=True):
    """`actor` is null in the list for all the combatants of a seat.

    `reminders` are those that the actor's first command will show, as its turn begins or it loots.
    """

    version: int
    actor: str | None
    actions: Sequence[OfferOf[Commands]]
    reminders: Sequence[Reminder] = ()


def legal_actions(ruleset: Ruleset, fight: Fight, actor: str, context: Context) -> Actions[AnyCommand]:
    known = _as_known(fight, context)
    actions = _legal(ruleset, known, [actor], context)
    may_loot = any(each.command.tag() == _LOOT for each in actions)
    reminders = coming_reminders(diceless(ruleset, known, context), actor, may_loot) if actions else []
    return Actions(fight.record.version, actor, actions, reminders)


def seat_actions(ruleset: Ruleset, fight: Fight, context: Context) -> Actions[AnyCommand]:
    """The legal actions of every combatant that the sender commands."""
    known, sender = _as_known(fight, context), context.sender
    actors = [
        each for each in known.play.combatants if sender.is_gm or known.record.seats.get(each) == sender.seat
    ]
    return Actions(fight.record.version, None, _legal(ruleset, known, actors, context))


def _legal(ruleset: Ruleset, known: Fight, actors: Iterable[str], context: Context) -> list[Offer]:
    """The choices are counted before any is checked, so that too many are refused quickly."""
    offers, choices = [], 0
    for actor in actors:
        of_others = choices
        for offer in _offers(ruleset, known, actor, context):
            offers.append(offer)
            choices += 1 + len(offer.targets) + len(offer.feats)
            if choices - of_others > MAX_CHOICES:
                raise TOO_MANY_ACTIONS_OF_ONE(actor=actor, limit=MAX_CHOICES)
        if choices > MAX_CHOICES:
            raise TOO_MANY_ACTIONS(limit=MAX_CHOICES)
    return list(_accepted(ruleset, known, context, offers))


def _offers(ruleset: Ruleset, fight: Fight, actor: str, context: Context) -> Iterable[Offer]:
    draft = diceless(ruleset, fight, context)
    draft.require(actor)
    if not context.sender.is_gm:
        authorise(draft, Decline(actor, ""), actor)
    offers = (
        _answers(draft, actor) if fight.play.prompts else ruleset.offers(draft, fight.play.combatants[actor])
    )
    if fight.status is FightStatus.SETUP and (cells := places_for(fight.play, fight.play.combatants[actor])):
        return [OfferOf(Place(actor, cells[0]), choose=Choice.TO, cells=cells), *offers]
    return offers


def _answers(draft: Draft[Play], actor: str) -> list[Offer]:
    prompt = draft.play.prompts[-1]
    question = pending_of(draft).steps[0]
    if prompt.combatant != actor or prompt.roll is not None or not isinstance(question, Question):
        return []
    return [OfferOf(answer) for answer in (*question.answers(draft, prompt.id), Decline(actor, prompt.id))]


def _accepts(ruleset: Ruleset, fight: Fight, context: Context, command: AnyCommand) -> bool:
    try:
        check(ruleset, fight, command, context)
    except Refusal:
        return False
    return True


def _accepted(ruleset: Ruleset, fight: Fight, context: Context, offers: Iterable[Offer]) -> Iterator[Offer]:
    accepts = partial(_accepts, ruleset, fight, context)

    def with_options(offer: Offer, command: AnyCommand) -> Offer:
        feats = [each for each in offer.feats if accepts(replace(command, feats=(each.id,)))]
        return (
            replace(offer, command=command, feats=feats) if offer.feats else replace(offer, command=command)
        )

    for offer in offers:
        if offer.choose is None:
            if accepts(offer.command):
                yield with_options(offer, offer.command)
        elif offer.cells:
            # The ruleset found the cells with the function that the command checks them with.
            if accepts(command := chosen(offer, offer.cells[0])):
                yield with_options(offer, command)
        elif targets := [target for target in offer.targets if accepts(chosen(offer, target))]:
            parts = {each: offer.parts[each] for each in targets if each in offer.parts}
            yield with_options(replace(offer, targets=targets, parts=parts), chosen(offer, targets[0]))


def preview(ruleset: Ruleset, fight: Fight, command: AnyCommand, context: Context) -> Forecast:
    """Raises the `Refusal` that the command would meet."""
    known = _as_known(fight, context)
    tried = diceless(ruleset, known, context)
    admit(tried, command)
    untouched = diceless(ruleset, known, context)
    untouched.situational = tried.situational
    forecast = command.forecast(untouched) or Forecast()
    # An action that takes effect in a later round adds the steps of that round while it is forecast.
    forecast = with_odds(forecast, untouched if untouched.queued else tried)
    can_spare = bool(forecast.cells or forecast.line) and _can_spare(ruleset, known, command, context)
    forecast = replace(forecast, version=fight.record.version, can_spare=can_spare)
    return shown(forecast, fight, context.sender.is_gm)


def _can_spare(ruleset: Ruleset, fight: Fight, command: Any, context: Context) -> bool:
    return hasattr(command, "spare") and _accepts(
        ruleset, fight, context, replace(command, spare=(command.actor,))
    )


def _as_known(fight: Fight, context: Context) -> Fight:
    return fight if context.sender.is_gm else Fight(fight.record, fight.play.as_players_know_it())
