"""`ransen restore --reveal-seeds`: reveals every open fight's seed before the fight gets a new key."""

from contextlib import suppress

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.rulings.seeds import RotateSeed
from ransen.services.assembly import Services

FIGHTS_AT_ONCE = 256


async def reveal_live_seeds(services: Services) -> None:
    """This lets the dice so far be checked. It also gives away the original server's next dice."""
    after = ""
    while fight_ids := await services.ports.projections.fight_ids(after, FIGHTS_AT_ONCE):
        for fight_id in fight_ids:
            with suppress(Refusal):  # It is closed, has supplied dice, or cannot be read here.
                await services.commands.submit_own(fight_id, lambda _: RotateSeed())
        after = fight_ids[-1]
