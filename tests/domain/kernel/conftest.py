"""What both rule systems share is tested in both."""

from dataclasses import dataclass

import pytest

from ransen.domain.rulesets import RULESETS
from tests.domain.given import PLAYER, Given


@dataclass
class System:
    """`opening` puts the hero first. `hit`, `failed_evade` and `damage` script one blow of 2D6 that lands."""

    id: str
    stats: dict
    opening: list
    hit: list
    failed_evade: list
    latecomer: list
    damage_stat: str = "damage"

    def sheet(self, id, side, position, /, **fields):
        return {"id": id, "side": side, "position": position, "hp": 30, **self.stats, **fields}

    def given(self, *others, hero=(), foe=(), **creation):
        hero = self.sheet("hero", "friendly", [2, 2], **{"pc": True, "seat": PLAYER.seat, **dict(hero)})
        foe = self.sheet("foe", "hostile", [3, 2], **dict(foe))
        return Given(RULESETS[self.id], [hero, foe, *others], **creation)

    def running(self, **changes):
        fight = self.given(**changes)
        fight.send("StartFight", faces=self.opening)
        return fight

    def prompted(self, by=PLAYER, **changes):
        """The hero's blow has hit, and the foe is asked whether it evades."""
        fight = self.running(foe={"reactions": "ask"}, **changes)
        fight.send("DeclareAttack", by, actor="hero", target="foe", faces=self.hit)
        assert (fight.prompt.kind, fight.prompt.combatant) == ("evade", "foe")
        return fight


SWORD = {"id": "sword", "kind": "melee", "damage": "2D6"}
ELONA = {"speed": 10, "skills": {"tactics": 60, "evasion": 30}, "feats": ["evade"], "weapons": [SWORD]}
SYSTEMS = [
    System("elona", ELONA, opening=[10, 10, 1, 1], hit=[40], failed_evade=[90], latecomer=[1, 1]),
    System(
        "sword-world",
        {"move_m": 9, "weapons": [SWORD]},
        opening=[6, 5],
        hit=[5, 5],
        failed_evade=[1, 2],
        latecomer=[],
    ),
]


@pytest.fixture(params=SYSTEMS, ids=lambda system: system.id)
def system(request):
    return request.param
