"""An attack with a weapon, whether declared or made by an ability: its tags, its ammunition, and its way."""

from ransen.domain.kernel.abilities.resources import change_resource, require_resource
from ransen.domain.kernel.abilities.scene import COUNTER, ITEM, Scene, may_modify
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import Mention, Public, Who
from ransen.domain.kernel.base.values import Modifier, term, total
from ransen.domain.kernel.engine.messages import Event, Step
from ransen.domain.kernel.model.abilities.uses import Cause, Target
from ransen.domain.sword_world.combat.checks import Stat, on_stat
from ransen.domain.sword_world.combat.damage import Harm
from ransen.domain.sword_world.combat.power import RolledAmount, row_of
from ransen.domain.sword_world.combat.shots import Flight, flight_of, land, straight_to
from ransen.domain.sword_world.combat.strike import Blow, Strike, Struck
from ransen.domain.sword_world.melee.melee_areas import engage
from ransen.domain.sword_world.model.parts import parts_of
from ransen.domain.sword_world.model.sheet import Weapon, WeaponKind
from ransen.domain.sword_world.model.state import Fighter, SwordDraft, SwordPlay

NO_WEAPON = Refusal.declare(
    "no_weapon",
    "The sheet of {actor:who} has no such weapon. {hint}",
    "{actor:who}のシートに、その武器はありません。{hint}",
)
NOT_ON_ITSELF = Refusal.declare("bad_target", "Nobody attacks itself.", "自分自身は攻撃できません。")
OUT_OF_REACH = Refusal.declare(
    "out_of_reach",
    "That cannot reach {target:who} there, because of {source:name}.",
    "{source:name}のため、{target:who}のそこには届きません。",
    rule="S25",
)


class OutOfReach(Event[SwordPlay], frozen=True, tag="OutOfReach"):
    """`source` keeps the `part` that was aimed at out of reach.

    `instead` is the part that is struck, if any.
    """

    actor: Mention
    target: Who
    part: Public[str | None]
    instead: Public[str | None]
    source: Public[str]
    rule: Public[str] = "S25"


def wielder(actor: Fighter, weapon: Weapon) -> str | None:
    """The part whose major action the weapon takes."""
    return (weapon.part or actor.sheet.main_part.id) if actor.sheet.parts else None


def weapon_tags(weapon: Weapon, thrown: bool = False) -> tuple[str, ...]:
    ranged = thrown or weapon.kind is WeaponKind.RANGED
    kind = "magic" if weapon.magic else "physical"
    tags = ("attack", "hostile", "ranged" if ranged else "melee", kind, f"weapon:{weapon.id}", *weapon.tags)
    return tags if weapon.element is None else (*tags, f"element:{weapon.element}")


def blow_of(play: SwordPlay, actor: Fighter, weapon: Weapon, cause: Cause) -> Blow:
    row = row_of(play, actor, weapon, weapon.id)
    dose = RolledAmount(row, weapon.damage, term("bonus", weapon.bonus), weapon.critical)
    return Blow(cause, (Modifier("base", weapon.accuracy),), Harm(dose, not weapon.magic, weapon.element))


def _ammunition(weapon: Weapon) -> str | None:
    named = weapon.ammunition
    return named if named is None or named.startswith((COUNTER, ITEM)) else ITEM + named


def require_ammunition(draft: SwordDraft, actor: Fighter, weapon: Weapon, shots: int) -> None:
    if (resource := _ammunition(weapon)) is not None:
        require_resource(Scene(draft, actor), resource, shots, weapon.id)


def spend_ammunition(draft: SwordDraft, actor: Fighter, weapon: Weapon, shots: int) -> None:
    if (resource := _ammunition(weapon)) is not None:
        change_resource(draft, Target(actor.id), resource, -shots, "S26")


def may_be_shielded(draft: SwordDraft, who: Fighter, actor: Fighter | None) -> bool:
    return bool(who.stance) or may_modify(draft, who, actor, (Stat.OUT_OF_REACH,))


def obstacle(draft: SwordDraft, cause: Cause, who: Fighter, part: str | None) -> str | None:
    """What keeps a part, or a whole combatant, out of an action's reach."""
    actor = draft.play.combatants.get(cause.actor or "")
    if not may_be_shielded(draft, who, actor):
        return None
    terms = on_stat(Scene(draft, who, part, actor, cause.part, cause.tags, spends=False), Stat.OUT_OF_REACH)
    return max(terms, key=lambda each: each.value).source if total(terms) > 0 else None


def reachable(draft: SwordDraft, cause: Cause, who: Fighter, part: str | None) -> Target | None:
    """The part named if it is in reach, or else the first such that has HP left."""
    if not who.sheet.parts:
        return None if obstacle(draft, cause, who, None) else Target(who.id)
    if part and not obstacle(draft, cause, who, part):
        return Target(who.id, part)
    parts = parts_of(who)
    candidates = [each.id for each in [it for it in parts if it.hp > 0] or parts]
    return next((Target(who.id, each) for each in candidates if not obstacle(draft, cause, who, each)), None)


def knows(draft: SwordDraft, who: Fighter) -> bool:
    """Whether the sender of the command may be told what is on its sheet."""
    return draft.context.sender.is_gm or draft.known(who.id)


def foreseen(draft: SwordDraft, cause: Cause, who: Fighter, part: str | None) -> Target | None:
    """What will be struck, as far as the sender knows."""
    return reachable(draft, cause, who if knows(draft, who) else who.disguised(), part)


def require_reachable(draft: SwordDraft, cause: Cause, target: Target) -> None:
    """A concealed obstacle refuses nothing, and is met when the action is made."""
    who = draft.play.combatants[target.id]
    reached = foreseen(draft, cause, who, target.part)
    if reached is None or target.part not in (None, reached.part):
        raise OUT_OF_REACH(target=who.id, source=obstacle(draft, cause, who, target.part))


def reach(draft: SwordDraft, cause: Cause, who: Fighter, part: str | None) -> Target | None:
    """For a step: what is struck, with an event if that is not what was named."""
    reached = reachable(draft, cause, who, part)
    if reached is None or part not in (None, reached.part):
        source = obstacle(draft, cause, who, part) or ""
        draft.emit(OutOfReach(cause.actor, who.id, part, reached.part if reached else None, source))
    return reached


class Attack(Step[SwordPlay], frozen=True, tag="Attack", omit_defaults=True):
    """Several `targets` share one accuracy check. Those whom one shot strays to (S18) have one each."""

    blow: Blow
    targets: tuple[Struck, ...]
    ranged: bool

    def flight(self, play: SwordPlay, aimed: Struck) -> Flight:
        actor, target = play.combatants[self.blow.cause.actor or ""], play.combatants[aimed.id]
        return flight_of(play, actor, target) if self.ranged else straight_to(target)

    def run(self, draft: SwordDraft) -> None:
        combatants, cause = draft.play.combatants, self.blow.cause
        if (actor := combatants.get(cause.actor or "")) is None:
            return
        flights = [(each, self.flight(draft.play, each)) for each in self.targets if each.id in combatants]
        struck = []
        for aimed, flight in flights:
            engage(draft, actor, combatants[aimed.id])
            for who in land(draft, actor, combatants[aimed.id], flight):
                if reached := reach(draft, cause, who, aimed.part if who.id == aimed.id else None):
                    struck.append(Struck(reached.id, reached.part, aimed.sure_hit))
        if len(self.targets) == 1:
            draft.then(*[Strike(self.blow, (each,)) for each in struck])
        elif struck:
            draft.then(Strike(self.blow, tuple(dict.fromkeys(struck))))
