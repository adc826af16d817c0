"""Avoiding an attack that has hit (回避, E18)."""

from msgspec.structs import replace

from ransen.domain.elona.combat.blows import Blow, RollDamage
from ransen.domain.elona.combat.checks import Check, Checking, Roller, Thrown, check
from ransen.domain.elona.model.sheet import Feat, Weapon, WeaponKind
from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Fighter, Spent
from ransen.domain.kernel.abilities.limits import UseCounted, count_of
from ransen.domain.kernel.abilities.listeners import trigger_key
from ransen.domain.kernel.abilities.scene import Scene
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import Public, Who
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.engine.prompts import Answer, Question, pending_of
from ransen.domain.kernel.mechanics.conditions import can_act
from ransen.domain.kernel.model.forecast import Affected, Forecast, Odds

PLAIN_TO_SEE = ("attack", "melee", "ranged")

CANNOT_EVADE = Refusal.declare(
    "cannot_evade",
    "{actor:who} cannot evade that way ({why:term}). Leave `shield` out.",
    "{actor:who}はその方法では回避できません（{why:term}）。盾の指定を外してください。",
    rule="E18",
)


class ReactionSpent(Event[ElonaPlay], frozen=True, tag="ReactionSpent"):
    """Its one use of the round. `counts_use` is set in the logs of release 1, which have no `UseCounted`."""

    combatant: Who
    kind: Public[Spent]
    rule: Public[str]
    counts_use: Public[bool] = False

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        play = replace(play, spent=play.spending(self.combatant, self.kind))
        return with_feat_used(play, self.combatant, self.kind.value) if self.counts_use else play


def with_feat_used(play: ElonaPlay, combatant_id: str, feat: str) -> ElonaPlay:
    was = count_of(play.combatants[combatant_id], trigger_key(feat, 0), None)
    count = replace(was, count=was.count + 1, round=play.round, in_round=1)
    counted = UseCounted(combatant_id, count, None).evolve(play)
    assert isinstance(counted, ElonaPlay)
    return counted


def shield_of(fighter: Fighter) -> Weapon | None:
    return next((weapon for _, weapon in fighter.gear.wielded() if weapon.kind is WeaponKind.SHIELD), None)


def evasion_bar(play: ElonaPlay, target: Fighter, *, shield: bool) -> str | None:
    """E18: with the feat, once a round, which Evade and Shield Evade share."""
    if (Feat.SHIELD_EVADE if shield else Feat.EVADE) not in target.sheet.feats:
        return "no_feat"
    if not can_act(play, target):
        return "cannot_act"
    if play.has_spent(target.id, Spent.EVADE):
        return "used_this_round"
    if shield:
        return "no_shield" if shield_of(target) is None else None
    # E27: running bars Evade, and not Shield Evade.
    return "ran" if play.has_spent(target.id, Spent.RUN) else None


def evasion_check(scene: Scene, *, shield: bool) -> Check:
    return check(scene, "evade", "shield" if shield else "evasion")


def foreseen_evasion(draft: ElonaDraft, blow: Blow, *, shield: bool) -> Check:
    """It leaves a concealed attacker's abilities out, and uses up no effect."""
    combatants = draft.play.combatants
    attacker = combatants[blow.actor] if blow.actor in combatants and draft.known(blow.actor) else None
    tags = blow.tags if attacker else tuple([each for each in blow.tags if each in PLAIN_TO_SEE])
    return evasion_check(
        Scene(draft, combatants[blow.target], other=attacker, tags=tags, spends=False), shield=shield
    )


def ways_to_evade(draft: ElonaDraft, blow: Blow) -> list[bool]:
    """Without the shield and with it, as far as each is open; the likelier first."""
    target = draft.play.combatants[blow.target]
    ways = [shield for shield in (False, True) if evasion_bar(draft.play, target, shield=shield) is None]
    if len(ways) > 1:
        ways.sort(key=lambda shield: -foreseen_evasion(draft, blow, shield=shield).target_number)
    return ways


class OfferEvade(Question[ElonaPlay], frozen=True, tag="OfferEvade"):
    kind = "evade"
    rule = "E18"

    blow: Blow
    critical: bool

    def barred(self, draft: ElonaDraft) -> str | None:
        if self.blow.actor not in draft.play.combatants:
            return "no_longer_needed"
        if self.critical:
            return "critical_hit"  # E17: with or without a shield.
        if self.blow.sure_hit:
            return "sure_hit"
        target = draft.play.combatants[self.combatant]
        bare = evasion_bar(draft.play, target, shield=False)
        shielded = evasion_bar(draft.play, target, shield=True)
        return shielded if shielded is None or bare == "no_feat" else bare

    def answers(self, draft: ElonaDraft, prompt_id: str) -> tuple[Answer[ElonaPlay], ...]:
        ways = ways_to_evade(draft, self.blow)
        return tuple(Evade(self.combatant, prompt_id, shield) for shield in ways)

    def decline(self, draft: ElonaDraft) -> None:
        draft.then(RollDamage(self.blow, self.critical))


class Evade(Answer[ElonaPlay], frozen=True, tag="Evade"):
    """Try to avoid a hit; with `shield`, by Shield Evade. Left out, it is whichever is likelier."""

    shield: bool | None = None

    def with_shield(self, draft: ElonaDraft, blow: Blow) -> bool:
        return ways_to_evade(draft, blow)[0] if self.shield is None else self.shield

    def accept(self, draft: ElonaDraft, question: Question[ElonaPlay]) -> None:
        assert isinstance(question, OfferEvade)
        shield = self.with_shield(draft, question.blow)
        if why := evasion_bar(draft.play, draft.play.combatants[self.actor], shield=shield):
            raise CANNOT_EVADE(actor=self.actor, why=why)
        draft.emit(ReactionSpent(self.actor, Spent.EVADE, "E18"))
        draft.then(RollToEvade(question.blow, shield))

    def forecast(self, draft: ElonaDraft) -> Forecast:
        """Only the chance of being hit all the same, which owes nothing to the attacker's sheet."""
        question = pending_of(draft).steps[0]
        assert isinstance(question, OfferEvade)
        evades = foreseen_evasion(draft, question.blow, shield=self.with_shield(draft, question.blow))
        odds = Odds(hit=float(1 - evades.chance), critical=0, fell=None, expected_damage=None)
        return Forecast(targets=(Affected(self.actor, None, odds=odds),))


class RollToEvade(Checking, frozen=True, tag="RollToEvade"):
    blow: Blow
    shield: bool

    def roller(self, draft: ElonaDraft) -> Roller | None:
        blow, target = self.blow, draft.play.active(self.blow.target)
        if target is None:
            return None
        attacker = draft.play.combatants.get(blow.actor)
        return Roller(Scene(draft, target, other=attacker, tags=blow.tags), "evade", blow.chain)

    def prepare(self, roller: Roller) -> Check:
        return evasion_check(roller.scene, shield=self.shield)

    def finish(self, draft: ElonaDraft, thrown: Thrown) -> None:
        if thrown.record(draft, "E18").outcome.passed:
            self.blow.miss(draft)
        else:
            draft.then(RollDamage(self.blow, critical=False))
