"""Abilities composed at random from the whole language, and from every template."""

from contextlib import suppress

import msgspec

from ransen.domain.kernel.abilities.checking import table_content
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.model.abilities.when import On
from ransen.domain.sword_world.model.content import SwordContent
from ransen.domain.sword_world.ruleset import SWORD_WORLD
from tests.domain.sword_world.board import ROW

ACTION_TAGS = [
    "attack",
    "melee",
    "ranged",
    "spell",
    "physical",
    "magic",
    "failed",
    "critical",
    "element:fire",
]
COMBATANT_TAGS = ["pc", "undead", "standing", "adjacent", "opponent", "condition:mired", "in_melee"]
NUMBERS = [1, 2, -1, "{level} / 2", "{rank}", "{amount} / 2", "{counter:heat}", "{targets}", "{source.level}"]
BASE = {
    "abilities": [{"id": "stove", "counters": [{"id": "heat", "start": 2, "max": 5}]}],
    "creatures": [{"id": "wisp", "sheet": {"hp": 2, "move_m": 3, "weapons": [{"id": "zap", "damage": "1"}]}}],
    "power_table": [{"id": str(power), "row": ROW} for power in range(1, 10)],
}


class Composer:
    def __init__(self, chance):
        self.chance = chance

    def some(self, share, /, **options):
        """Each field with that chance. A list gives one of its items, and a function its result."""
        kept = {key: each for key, each in options.items() if self.chance.random() < share}
        return {key: each() if callable(each) else self.chance.choice(each) for key, each in kept.items()}

    def several(self, make, most=2):
        return [make() for _ in range(self.chance.randint(1, most))]

    def when(self):
        tests = ["{hp} * 2 <= {max_hp}", "{round} > 1", "{roll} < 8", "{other.hp} > 5"]
        one = [[[each] for each in tags] for tags in (ACTION_TAGS, COMBATANT_TAGS)]
        found = self.some(0.3, tags=one[0], self=one[1], other=one[1], test=tests, parts_alive=[["wing"]])
        return {"not": found} if self.chance.random() < 0.4 else found

    def modifier(self):
        stat = self.chance.choice(["", "", "other."]) + self.chance.choice(SWORD_WORLD.stats)
        amount = self.chance.choice(
            [{"value": self.chance.choice(NUMBERS)}, {"percent": self.chance.choice([0, 50, 200])}]
        )
        return {"stat": stat, **amount, **self.some(0.3, when=self.when)}

    def effect(self):
        pick, number = self.chance.choice, self.chance.choice(NUMBERS)
        lasts = pick(
            [{}, {"rounds": 1}, {"rounds": "1d3"}, {"until": pick(["action", "turn_end", "next_turn"])}]
        )
        lasts |= self.some(0.15, while_part=["wing"], whole_body=[True])
        stacked = lasts | self.some(0.3, uses=[1, 2], stacking=["highest", "additive"], key=["shared"])
        rolled = pick([{"formula": "1d4"}, {"formula": number}, {"power": 1}])
        kinds = {
            "damage": rolled | self.some(0.3, element=["fire"], physical=[True], pure=[True]),
            "heal": rolled,
            "restore_mp": rolled,
            "wake": {},
            "add_condition": {"condition": pick(["mired", "dazzled", "drowsing"]), **lasts},
            "cure_condition": {"condition": "mired"},
            "modifier": {"stat": pick(SWORD_WORLD.stats), "value": number, **stacked},
            "attach": stacked,
            "end_effect": {},
            "attack": self.some(0.3, sure_hit=[True], ranged=[True], weapon=["melee"]),
            "resource": {"resource": pick(["hp", "mp", "counter:heat", "item:card-1"]), "by": number},
            "grant": self.some(0.5, tags=[["attack"]], same_target=[True], other_weapon=[True]),
            "redirect": self.some(0.5, sure_hit=[True]),
            "cancel": {},
            "change_dice": {"how": pick(["turn_over", "reroll"])},
            "change_amount": {"by": pick([number, "1d2"])},
            "move": {"how": pick(["push", "pull", "teleport", "swap"]), "distance_m": 3},
            "summon": {"creature": "wisp", "rounds": 1},
            "remind": {"text": "Look it up"},
        }
        kind = pick(list(kinds))
        return {"type": kind, **kinds[kind], **self.some(0.15, to=["self"], when=self.when)}

    def activity(self):
        aims = [{}, {}, {"shape": "touch"}, {"range_m": 9}, {"radius_m": 3}, {"shape": "line", "range_m": 9}]
        aims += [
            {"shape": "shot", "range_m": 9},
            {"range_m": 9, "radius_m": 3, "area_cap": 2},
            {"range_m": 9, "max_targets": 2},
        ]
        resist = {
            "resist": "willpower",
            "resisted": self.chance.choice(["negated", "halved", "shortened", "partial"]),
        }
        checks = [
            {},
            {},
            {},
            {"check": "craft"},
            {**resist, "fixed_total": 8},
            {**resist, "check": "magic_power"},
        ]
        limits = [{"uses": 1, "per": per} for per in ("turn", "round", "fight", "session")] + [
            {"cooldown": 1}
        ]
        costs = [[{"resource": each}] for each in ("hp", "counter:heat", "item:card-1")]
        more = self.some(0.25, when=self.when, limit=limits, cost=costs, cost_mp=[1])
        return {
            **self.chance.choice(aims),
            **self.chance.choice(checks),
            **more,
            "effects": self.several(self.effect),
        }

    def trigger(self):
        more = self.some(
            0.3, optional=[True], whose=["ally", "side", "opponent", "anyone"], while_unable=[True]
        )
        target = self.chance.choice(["self", "other", "other", "subject", "source"])
        return {"on": self.chance.choice(list(On)), "target": target, **more, **self.activity()}

    def traits(self):
        return self.some(
            0.6, modifiers=lambda: self.several(self.modifier), triggers=lambda: self.several(self.trigger)
        )

    def from_template(self):
        template = self.chance.choice(
            [it for it in SwordContent.templates.values() if it.section == "abilities"]
        )
        values = {"formula": "1d4", "text": "x", "name": "card", "stat": "evasion", "condition": "mired"}
        arguments = {
            each.id: self.chance.choice(each.choices)
            if each.choices
            else values.get(each.type, self.chance.randint(1, 9))
            for each in template.parameters
        }
        return {"template": template.id, "with": arguments}

    def ability(self):
        use = self.chance.choice(
            ["template", "template", "passive", "reaction", "major", "minor", "declared"]
        )
        if use == "template":
            return self.from_template()
        fields = {"use": use, **self.traits()}
        if use == "declared":
            fields |= {"declared_on": ["attack", "spell"], **self.some(0.5, effects=lambda: [self.effect()])}
        elif use in ("major", "minor"):
            fields |= self.activity()
        return fields | ({"lasting": self.traits()} if "'attach'" in str(fields) else {})

    def content(self, count):
        """Only what can be saved is kept."""
        kept = []
        while len(kept) < count:
            entry = {"id": f"secret-{len(kept):02}", **self.ability()}
            alone = msgspec.json.encode({**BASE, "abilities": [*BASE["abilities"], entry]})
            with suppress(Refusal, msgspec.ValidationError):
                table_content(SWORD_WORLD, SWORD_WORLD.codec.content(alone))
                kept.append(entry)
        return {**BASE, "abilities": [*BASE["abilities"], *kept]}
