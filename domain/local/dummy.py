"""Tries an ability on a dummy, in a fight that is never stored, and gives the odds with it and without."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from enum import StrEnum
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.kernel.abilities.scene import COUNTER, ITEM
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import CombatantState, Side, Stack
from ransen.domain.kernel.board.grid import Map
from ransen.domain.kernel.engine.context import Context
from ransen.domain.kernel.engine.offers import Choice, Offer, chosen
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.log.decide import AnyCommand
from ransen.domain.kernel.model.abilities.ability import Ability, Usage, ref_of
from ransen.domain.kernel.model.combatant import Sheet
from ransen.domain.kernel.model.content import Content
from ransen.domain.kernel.model.forecast import Odds
from ransen.domain.kernel.model.selection import whole
from ransen.domain.kernel.views.legal import preview, seat_actions
from ransen.domain.local.driver import GM, NOON, Driver

USER, ALLY, DUMMY = "user", "ally", "dummy"
# Of MP, and of each item and counter that the ability costs.
PLENTY = 99
# The dice only decide who goes first, and a fixed key makes every trial of the same ability agree.
_KEY = bytes(32)
_START = b'{"type": "StartFight"}'
# An ability that mentions one of these is tried on the sample's caster, and any other on its fighter.
_MAGIC = re.compile(rb"spell|magic_power")
_MAP_MARGIN_CELLS = 8
# For a skill that the user lacks.
_SKILL_LEVEL = 50
_MAX_WAITS = 12
_WAITING = ("Decline", "BeginTurn", "EndTurn")
# The fields in which a command names what it uses.
_MEANS = ("ability", "spell", "item", "skill")


class Situation(StrEnum):
    """The user uses the ability, attacks or casts with it in force, or is attacked by the dummy."""

    USE = "use"
    ATTACK = "attack"
    SPELL = "spell"
    DEFENCE = "defence"


class Figures(Struct, frozen=True):
    odds: Odds | None
    cost_mp: int | None


class Outcome(Struct, frozen=True):
    """`without` is the same action, with a user who lacks the ability."""

    situation: Situation
    figures: Figures
    without: Figures | None = None


class Trial(Struct, frozen=True):
    """`user` and `dummy` are names. `outcomes` is empty if the ability changes none of the odds tried."""

    user: str
    dummy: str
    outcomes: list[Outcome]


def try_on_dummy(
    ruleset: Ruleset,
    content: Content,
    section: str,
    entry_id: str,
    user: Sheet | None = None,
    dummy: Sheet | None = None,
) -> Trial:
    """The sheets default to two of the sample fight's. Raises the `Refusal` of one that cannot join."""
    ability: Ability = whole(content, content.section(section)[entry_id])
    samples = [
        replace(each, abilities=()) for each in ruleset.codec.creation(ruleset.demo.creation).combatants
    ]
    is_magic = section == "spells" or _MAGIC.search(msgspec.json.encode(ability))
    user = user or max((each for each in samples if each.pc), key=lambda it: it.mp if is_magic else it.hp)
    foes = (each for each in samples if each.side is Side.HOSTILE)
    dummy = dummy or min(foes, key=lambda each: (each.size, len(getattr(each, "parts", ()))))
    plain = _supplied(user, ability, section)
    able = _staged(ruleset, content, _taught(plain, ability, section), dummy)
    if ability.usage is not Usage.OPENING:
        able.perform(ruleset.codec.command(_START))
    outcomes = []
    if ability.always_on or ability.declared_on:
        unable = _staged(ruleset, content, plain, dummy)
        unable.perform(ruleset.codec.command(_START))
        for situation in (Situation.ATTACK, Situation.SPELL, Situation.DEFENCE):
            outcomes += _compared(able.fork(), unable.fork(), ability, situation)
    elif used := _first_legal(able, lambda offers: _uses(offers, able, ability), DUMMY):
        outcomes.append(Outcome(Situation.USE, used[1]))
    return Trial(user.name or user.id, dummy.name or dummy.id, outcomes)


def _compared(able: Driver, unable: Driver, ability: Ability, situation: Situation) -> list[Outcome]:
    """The first attack or spell of the situation, if the ability changes its figures."""
    actor, target = (DUMMY, USER) if situation is Situation.DEFENCE else (USER, DUMMY)
    tag = "CastSpell" if situation is Situation.SPELL else "DeclareAttack"
    declares = ability.declared_on and actor == USER

    def candidates(offers: Sequence[Offer]) -> Iterator[AnyCommand]:
        for offer in _of(actor, offers):
            if offer.command.tag() == tag and (target in offer.targets or offer.choose is Choice.AT):
                command = _aimed(offer, able, target)
                yield replace(command, feats=(ability.id,)) if declares else command

    if (found := _first_legal(able, candidates, target)) is None:
        return []
    command, figures = found
    same = _first_legal(unable, lambda _: [replace(command, feats=()) if declares else command], target)
    return [Outcome(situation, figures, same[1])] if same and same[1] != figures else []


def _supplied(sheet: Sheet, ability: Ability, section: str) -> Sheet:
    """Without the ability, and with enough to pay for it."""
    costs = {cost.resource for activity in (ability, *ability.triggers) for cost in activity.cost}
    items = {each.removeprefix(ITEM) for each in costs if each.startswith(ITEM)}
    pack = (*(each for each in sheet.pack if each.item not in items), *(Stack(it, PLENTY) for it in items))
    full = {each.id: min(each.max, PLENTY) for each in ability.counters if COUNTER + each.id in costs}
    mp = max(sheet.mp, PLENTY)
    sheet = replace(sheet, pack=pack, mp=mp, max_mp=mp, counters={**sheet.counters, **full})
    if not isinstance(listed := getattr(sheet, section, None), tuple):
        return sheet
    return replace(sheet, **{section: tuple([each for each in listed if ref_of(each).id != ability.id])})


def _taught(sheet: Sheet, ability: Ability, section: str) -> Sheet:
    """A sheet lists its abilities and spells, has a level in each skill, and carries items."""
    held = getattr(sheet, section, None)
    if held is None:
        return replace(sheet, pack=(*sheet.pack, Stack(ability.id)))
    if isinstance(held, tuple):
        return replace(sheet, **{section: (*held, ability.id)})
    return replace(sheet, **{section: {ability.id: _SKILL_LEVEL, **held}})


def _staged(ruleset: Ruleset, content: Content, user: Sheet, dummy: Sheet) -> Driver:
    """The dummy stands on the user's right, and an ally of the dummy's build below the user."""
    fresh: dict[str, Any] = {
        "seat": None,
        "hidden": False,
        "state": CombatantState.ACTIVE,
        "external_id": None,
    }
    if hasattr(user, "owner"):
        fresh["owner"] = None
    sheets = [
        replace(user, id=USER, side=Side.FRIENDLY, position=(0, 0), pc=True, **fresh),
        replace(dummy, id=DUMMY, side=Side.HOSTILE, position=(user.size, 0), pc=False, **fresh),
        replace(dummy, id=ALLY, side=Side.FRIENDLY, position=(0, max(user.size, dummy.size)), **fresh),
    ]
    side = user.size + 2 * dummy.size + _MAP_MARGIN_CELLS
    body = {"ruleset": ruleset.id, "name": DUMMY, "map": Map(side, side), "combatants": sheets}
    driver = Driver(ruleset, _KEY, content=content, sealing=False)
    driver.perform(ruleset.codec.creation(msgspec.json.encode(body)))
    return driver


def _first_legal(
    driver: Driver, candidates: Callable[[Sequence[Offer]], Iterable[AnyCommand]], target: str
) -> tuple[AnyCommand, Figures] | None:
    """Everyone passes until one of the candidates is legal. None if none is within a few turns."""
    context = Context(GM, NOON)
    for _ in range(_MAX_WAITS):
        offers = seat_actions(driver.ruleset, driver.fight, context).actions
        for command in candidates(offers):
            with suppress(Refusal):
                forecast = preview(driver.ruleset, driver.fight, command, context)
                struck = min(forecast.targets, key=lambda each: each.combatant != target, default=None)
                return command, Figures(struck.odds if struck else None, forecast.cost_mp)
        waits = [each.command for tag in _WAITING for each in offers if each.command.tag() == tag]
        if not waits:
            break
        driver.perform(waits[0])
    return None


def _of(actor: str, offers: Sequence[Offer]) -> Iterator[Offer]:
    return (each for each in offers if getattr(each.command, "actor", None) == actor)


def _uses(offers: Sequence[Offer], driver: Driver, ability: Ability) -> Iterator[AnyCommand]:
    for offer in _of(USER, offers):
        if ability.id in (getattr(offer.command, field, None) for field in _MEANS):
            yield _aimed(offer, driver, DUMMY)


def _aimed(offer: Offer, driver: Driver, target: str) -> AnyCommand:
    """What cannot go to the target, such as healing, goes where it is offered."""
    if offer.choose is Choice.AT:
        cell = driver.fight.play.combatants[target].position
        return chosen(offer, cell) if cell in offer.cells else offer.command
    return chosen(offer, target) if target in offer.targets else offer.command
