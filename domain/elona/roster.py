"""From a sheet to a combatant and back, and what follows when the GM or a rule changes one."""

from msgspec.structs import replace

from ransen.domain.elona.combat.harm import die, is_fatal
from ransen.domain.elona.items.gear import Change, regear, with_modifiers
from ransen.domain.elona.model.sheet import MAX_WEAPONS, ElonaSheet, Held, WeaponKind
from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Fighter, Gear
from ransen.domain.elona.turns.initiative import RollLatecomer, shift_count
from ransen.domain.elona.turns.long_actions import LongActionEnded
from ransen.domain.elona.turns.turns import without
from ransen.domain.kernel.abilities.checking import check_references
from ransen.domain.kernel.abilities.limits import recall_uses
from ransen.domain.kernel.abilities.sheets import added_hp, with_abilities
from ransen.domain.kernel.base.names import understood
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import Who
from ransen.domain.kernel.base.values import FightStatus, Order, Stack
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.engine.ruling import BY_GM
from ransen.domain.kernel.mechanics.conditions import can_act
from ransen.domain.kernel.mechanics.vitals import HpChanged
from ransen.domain.kernel.model.content import lookup
from ransen.domain.kernel.model.packs import packed

UNKNOWN_IN_HAND = Refusal.declare(
    "unknown_content",
    "`hands` of {combatant:who} lists '{item}', which is neither its weapon nor an item.",
    "{combatant:who}が手に持つ「{item}」は、シートの武器にもアイテムにもありません。",
)
TOO_MANY_HANDS = Refusal.declare(
    "hands_full",
    "`hands` of {combatant:who} needs more than two, or lists a weapon twice.",
    "{combatant:who}が手に持つ物が両手に収まらないか、同じ武器が二度書かれています。",
)
OWNER_MISSPELT = Refusal.declare(
    "near_miss",
    "The `owner` of {pet:who} is '{typed}', which would not match `{meant}`. Correct that sheet first.",
    "{pet:who}の飼い主「{typed}」は、ID `{meant}` と一致しません。先にペットのシートを直してください。",
)


def enlist(draft: ElonaDraft, sheet: ElonaSheet) -> Fighter:
    content = draft.play.content
    for spell in sheet.spells:
        content.require("spells", spell, "spell")
    sheet = _with_added_hp(
        draft, with_abilities(draft, sheet, [tag for it in sheet.weapons for tag in it.tags])
    )
    for held in sheet.hands or ():
        if all(weapon.id != held.item for weapon in sheet.weapons) and not lookup(content.items, held.item):
            raise UNKNOWN_IN_HAND(combatant=sheet.id, item=held.item)
    _check_waiting_pets(draft.play, sheet)
    check_references(draft.ruleset, content, f"{sheet.id}.weapons", sheet.weapons)
    check_references(draft.ruleset, content, f"{sheet.id}.armour", sheet.armour)
    return Fighter(
        sheet=sheet,
        gear=with_modifiers(content, sheet, _gear_on(sheet)),
        reactions=Order.ASK if sheet.pc else Order.ALWAYS,
        penalty_points=sheet.penalty_points,
    )


def _with_added_hp(draft: ElonaDraft, sheet: ElonaSheet) -> ElonaSheet:
    added = added_hp(draft, Fighter(sheet=sheet, id=sheet.id), None, is_main=True)
    if not (more := added - sheet.added_hp):
        return sheet
    max_hp = (sheet.hp if sheet.max_hp is None else sheet.max_hp) + more
    return replace(sheet, hp=sheet.hp + more, max_hp=max(max_hp, 0), added_hp=added)


def _check_waiting_pets(play: ElonaPlay, sheet: ElonaSheet) -> None:
    """A pet may join before its owner, so only now does it show that it has the owner's id slightly wrong."""
    for pet in play.combatants.values():
        owner = pet.sheet.owner
        waits = owner is not None and owner != sheet.id and owner not in play.combatants
        if waits and pet.id != sheet.id and understood(str(owner), {sheet.id: (sheet.name,)}):
            raise OWNER_MISSPELT(pet=pet.id, typed=owner, meant=sheet.id)


def _gear_on(sheet: ElonaSheet) -> Gear:
    worn = tuple(piece.id for piece in sheet.armour if piece.worn)
    needs_both = {weapon.id for weapon in sheet.weapons if weapon.two_handed}
    listed = _first_arms(sheet) if sheet.hands is None else sheet.hands
    hands = tuple(replace(held, two_handed=True) if held.item in needs_both else held for held in listed)
    gear = Gear(sheet.weapons, hands, worn)
    if gear.free_hands < 0 or len({weapon.id for _, weapon in gear.wielded()}) < len(gear.wielded()):
        raise TOO_MANY_HANDS(combatant=sheet.id)
    return gear


def _first_arms(sheet: ElonaSheet) -> tuple[Held, ...]:
    weapons = [each for each in sheet.weapons if each.kind is not WeaponKind.SHIELD][:1]
    shields = [each for each in sheet.weapons if each.kind is WeaponKind.SHIELD][:1]
    both = weapons + shields
    taken = both[:1] if any(each.two_handed for each in both) else both
    return tuple(Held(each.id) for each in taken)


def carry(fighter: Fighter, sheet: ElonaSheet) -> ElonaSheet:
    """Items in hand go back into the pack, if it has room."""
    gear, pack = fighter.gear, sheet.pack
    for held in gear.hands:
        if gear.weapon(held.item) is None:
            pack = packed(pack, Stack(held.item, 1, held.charges)) or pack
    return replace(
        sheet,
        pack=pack,
        weapons=gear.weapons,
        hands=tuple(held for held, _ in gear.wielded()),
        armour=tuple(replace(piece, worn=piece.id in gear.worn) for piece in sheet.armour),
        penalty_points=fighter.penalty_points,
    )


class CountStruckOff(Event[ElonaPlay], frozen=True, tag="CountStruckOff"):
    """One who was removed leaves nothing behind for a newcomer with the same id."""

    combatant: Who

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        return replace(
            play,
            counts={each: count for each, count in play.counts.items() if each != self.combatant},
            spent={each: spent for each, spent in play.spent.items() if each != self.combatant},
            checked=without(play.checked, self.combatant),
            postponed=without(play.postponed, self.combatant),
            surprised=tuple(each for each in play.surprised if each != self.combatant),
        )


def changed(draft: ElonaDraft, before: Fighter | None, after: Fighter | None) -> None:
    if after is None:
        if before is not None and before.id in draft.play.counts:
            draft.emit(CountStruckOff(before.id))
        return
    if before is None and after.sheet.abilities:
        recall_uses(draft, after.id)
    in_a_round = draft.play.status is FightStatus.RUNNING and not draft.play.between_rounds
    if in_a_round and before is not None:
        shift_count(draft, before, after)
    if in_a_round and after.standing and after.id not in draft.play.counts:
        draft.then(RollLatecomer(after.id))
    if after.long_action is not None and not can_act(draft.play, after):
        draft.emit(LongActionEnded(after.id, "cannot_act"))
    if before is not None and before.sheet is not after.sheet:
        _refit(draft, before.sheet, after)
    if after.standing and is_fatal(after.hp):
        if before is None or before.standing:
            die(draft, after.id)
        else:
            draft.emit(HpChanged(after.id, after.hp, 0, BY_GM))


def _refit(draft: ElonaDraft, old: ElonaSheet, fighter: Fighter) -> None:
    """After an edit of the sheet: what it lost stays lost, and what it found stays found."""
    new, gear = fighter.sheet, fighter.gear
    if (old.weapons, old.armour, old.hands) == (new.weapons, new.armour, new.hands):
        return
    listed = {each.id for each in old.weapons}
    taken = {each.id for each in new.weapons} | {each.id for each in new.armour}
    kept = [each for each in new.weapons if each.id not in listed or gear.weapon(each.id) is not None]
    found = [each for each in gear.weapons if each.id not in listed | taken]
    fresh = _gear_on(new)
    weapons = tuple(kept + found)[:MAX_WEAPONS]
    gone = {each.id for each in (*gear.weapons, *new.weapons)} - {each.id for each in weapons}
    rearmed = old.hands != new.hands or not gear.hands or any(held.item in gone for held in gear.hands)
    hands = tuple(held for held in (fresh if rearmed else gear).hands if held.item not in gone)
    worn = gear.worn if old.armour == new.armour else fresh.worn
    regear(draft, fighter, Gear(weapons, hands, worn), Change.EDITED, None, BY_GM)
