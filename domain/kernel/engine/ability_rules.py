"""What the ability interpreter asks of a ruleset: its words, its distances, and how it rolls and wounds."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.board.footprints import Footprint, Line
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Action, Step
from ransen.domain.kernel.model.abilities.ability import Activity
from ransen.domain.kernel.model.abilities.effects import Effect
from ransen.domain.kernel.model.abilities.uses import Aim, Body, Cause, Moment, Target, Use, Wound

HAS_NO_PARTS = Refusal.declare(
    "unknown_part",
    "{combatant:who} has no part '{part}'. Leave the part out.",
    "{combatant:who}に部位はありません。部位の指定を外してください。",
)


class AbilityRules(ABC):
    """`Any` stands for the ruleset's own `Play` or `Combatant`. Only a method that takes a draft may roll."""

    # The id of the rule that an ability's events cite.
    rule: ClassVar[str]
    cell_m: ClassVar[int]
    # The ruleset's own tags, and the names that formulas can use. One that ends in a colon is a prefix.
    tags: ClassVar[tuple[str, ...]]
    numbers: ClassVar[tuple[str, ...]]
    # What may follow `roll:` in a tag. With none, anything may.
    rolls: ClassVar[tuple[str, ...]] = ()
    # For explanations: the stats that each type of event read. Each is given as the event's field that names
    # the combatant, its field that lists the modifiers, and the stat.
    rolled_stats: ClassVar[Mapping[str, tuple[tuple[str, str, str], ...]]] = {}
    # Set it to False, for quicker previews, if the ruleset's own steps never depend on how much HP a
    # combatant has above 0, except when they damage it.
    wounds_matter: ClassVar[bool] = True

    def cells(self, metres: int) -> int:
        return -(-metres // self.cell_m)

    @abstractmethod
    def check_entry(self, value: Activity | Effect) -> None:
        """Called as content is saved. Refuses an activity or effect with a field that these rules ignore."""

    def check_holder(self, value: object) -> None:  # noqa: B027
        """Refuses an effect that could not work on what holds it, such as one of the ruleset's weapons."""

    @abstractmethod
    def base_number(self, play: Any, who: Any, part: str | None, name: str) -> int:
        """One of `numbers`, before any modifier."""

    def has_tag(self, play: Any, who: Any, tag: str, seen_by: Any) -> bool:
        """Whether `who` has one of `tags`. Some, such as `owner`, are relative to `seen_by`."""
        return False

    def bodies(self, who: Any) -> list[Body]:
        return [Body(None, who.hp, who.max_hp, who.mp, who.max_mp)]

    def body(self, who: Any, part: str | None) -> Body:
        """The part named, or else the first that has HP left."""
        bodies = self.bodies(who)
        named = [each for each in bodies if each.id == part]
        return (named or [each for each in bodies if each.hp > 0] or bodies)[0]

    def require_part(self, who: Any, part: str | None) -> None:
        if part is not None:
            raise HAS_NO_PARTS(combatant=who.id, part=part)

    @abstractmethod
    def present(self, who: Any) -> bool:
        """Whether the combatant can still be a target."""

    @abstractmethod
    def in_reach(self, play: Any, user: Footprint, target: Footprint, range_m: int | None) -> bool:
        """With no range, it is the reach of a touch."""

    @abstractmethod
    def require_reach(self, play: Any, user: Footprint, target: Footprint, range_m: int | None) -> None: ...

    @abstractmethod
    def line_to(self, play: Any, user: Footprint, target: Footprint) -> Line: ...

    def require_possible(self, draft: Draft[Any], use: Use, target: Target) -> None:  # noqa: B027
        """Refuses a use whose effects cannot be carried out, such as an attack with no weapon in reach."""

    @abstractmethod
    def release(self, draft: Draft[Any], use: Use, aim: Aim) -> None:
        """Adds a triggered ability's steps: its check, each target's resistance, then `apply_effects`."""

    @abstractmethod
    def passes(self, draft: Draft[Any], use: Use, moment: Moment) -> bool:
        """Rolls the `check` of a trigger that would change its moment."""

    @abstractmethod
    def apply(
        self, draft: Draft[Any], use: Use, effect: Effect, target: Target, cause: Cause, halved: bool
    ) -> None:
        """Carries out `damage`, `heal`, `restore_mp`, `wake`, `recovery_check` or `attack`.

        What it rolls goes on to `deal_damage`, `heal` or `restore_mp`.
        """

    @abstractmethod
    def is_fatal(self, who: Any, part: str | None, amount: int) -> bool:
        """Whether so much damage would take the combatant out of the fight."""

    @abstractmethod
    def lose_hp(self, draft: Draft[Any], wound: Wound) -> None:
        """Records final damage, which no ability can change any more, and any fall that it causes."""

    @abstractmethod
    def gain_hp(self, draft: Draft[Any], target: Target, amount: int, rule: str) -> None:
        """Records healing, up to the maximum."""

    @abstractmethod
    def set_hp(self, draft: Draft[Any], target: Target, hp: int, rule: str) -> None: ...

    @abstractmethod
    def set_mp(self, draft: Draft[Any], target: Target, mp: int, rule: str) -> None: ...

    @abstractmethod
    def answer(self, actor: str, prompt_id: str) -> Action[Any]:
        """The ruleset's `UseAbility`, as the answer to a prompt."""

    def own_question(self, turn: Any) -> Step[Any] | None:
        """The step that offers the next trigger in `turn`, if the ruleset has a special prompt for it."""
        return None
