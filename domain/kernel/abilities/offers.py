"""The feats that an offered action can take."""

from msgspec.structs import replace

from ransen.domain.kernel.abilities.scene import AbilityStat, Scene
from ransen.domain.kernel.abilities.using import declarable
from ransen.domain.kernel.base.values import MAX_COMBATANTS
from ransen.domain.kernel.engine.offers import FeatOffer


def feat_offers(scene: Scene, max_targets: int) -> list[FeatOffer]:
    """Those for this kind of action. The kernel keeps the ones that can be declared now."""
    found = []
    for ability, _, rank in declarable(scene).values():
        if any(tag in scene.tags for tag in ability.declared_on):
            own = replace(scene, rank=rank)
            more = [
                it for it in ability.modifiers if it.stat == AbilityStat.MAX_TARGETS and own.holds(it.when)
            ]
            most = max_targets + sum(own.number(each.value or 0) for each in more)
            found.append(
                FeatOffer(ability.id, ability.title, min(max(most, 1), MAX_COMBATANTS), ability.ranks)
            )
    return found
