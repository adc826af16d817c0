"""A seeded fight in which players do anything listed, and the GM meddles in every way there is."""

import json
from contextlib import suppress
from random import Random

import msgspec

from ransen.domain.elona.ruleset import ELONA
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.engine.context import SERVER
from ransen.domain.kernel.log.decide import decide
from ransen.domain.kernel.log.sealing import seal
from ransen.domain.kernel.model.state import Fight
from ransen.domain.tactics.by_offers import next_command
from tests.domain.given import GM, PLAYER, Given

DEMO = json.loads(ELONA.demo.creation)
PACK = [
    "healing_draught",
    "bitter_tonic",
    "spark_wand",
    "warding_scroll",
    "fire_flask",
    "torch",
    "arrow",
    "stone",
]
ARMS = [
    {"id": "sword", "damage": "2D6+1", "two_handed_damage": "3D6"},
    {
        "id": "bow",
        "kind": "ranged",
        "damage": "1D8+1D4",
        "range_m": 9,
        "ammunition": "arrow",
        "two_handed": True,
    },
    {"id": "axe", "kind": "thrown", "damage": "1D8", "range_m": 5},
    {"id": "buckler", "kind": "shield", "modifiers": [{"stat": "speed", "value": -1}]},
]
SKILLS = [
    "tactics",
    "shooting",
    "evasion",
    "shield",
    "endurance",
    "casting",
    "anatomy",
    "first_aid",
    "negotiation",
]
CONDITIONS = [each.id for each in ELONA.starter.conditions]
SLIP = {"id": "hit", "effects": [{"type": "damage", "formula": "1D3"}, {"type": "recovery_check"}]}
MAP = {
    "width": 6,
    "height": 5,
    "walls": [[[2, 0], [3, 0]]],
    "doors": [{"id": "d", "between": [[2, 1], [3, 1]]}],
}
MAX_COMMANDS = 3000


class RandomFight(Given):
    """A twin, restored from JSON after every command, must write the same bytes as the live fight."""

    def __init__(self, seed):
        self.chance = Random(seed)
        self.used = set()
        self.twin = ELONA.blank
        cells = self.chance.sample([[x, y] for x in range(6) for y in range(5)], 6)
        sides = ["friendly", "hostile", "friendly", "hostile", "hostile", "neutral"]
        sheets = [self.sheet(f"c{n}", side, cells[n]) for n, side in enumerate(sides)]
        sheets[0] |= {"pc": True, "seat": PLAYER.seat, "hidden": False}
        self.supplied = seed % 3 == 0
        mode = (
            {"dice": "supplied"}
            if self.supplied
            else {
                "dice": "server",
                "options": {"prompt_deadline_s": 60, "player_claims": ("approve", "veto")[seed % 2]},
            }
        )
        super().__init__(
            ELONA, sheets, map=MAP, content={"fumbles": [SLIP]}, key=self.chance.randbytes(32), **mode
        )

    def sheet(self, id, side, position):
        chance = self.chance
        return {
            "id": id,
            "side": side,
            "position": position,
            "kind": "goblin",
            "level": 3,
            "hp": chance.randint(3, 14),
            "mp": 15,
            "speed": chance.randint(0, 12),
            "dv": chance.randint(0, 40),
            "pv": chance.randint(0, 25),
            "hidden": side == "hostile" and chance.random() < 0.2,
            "skills": {skill: chance.randint(30, 80) for skill in SKILLS},
            "feats": chance.sample(["evade", "shield_evade", "shield_bash", "shaman", "lay_hands"], 3),
            "owner": f"c{chance.randrange(4)}",
            "reactions": chance.choice(["ask", "ask", "always", "never"]),
            "weapons": chance.sample(ARMS, 3),
            "armour": [{"id": "cap", "slot": "head"}],
            "spells": ["evil_eye", *(each.id for each in chance.sample(ELONA.starter.spells, 2))],
            "abilities": [chance.choice(ELONA.starter.abilities).id],
            "pack": [{"item": item, "count": 2} for item in chance.sample(PACK, 5)],
            "conditions": chance.sample(CONDITIONS, chance.choice([0, 0, 1, 2])),
        }

    def apply(self, command, by=GM):
        context = self._context(command, by)
        events = super().apply(command, by)
        twin = seal(ELONA, decide(ELONA, self.twin, command, context), "salt")
        assert (twin.full, twin.public) == (self.commits[-1].full, self.commits[-1].public)
        restored = msgspec.json.decode(msgspec.json.encode(twin.fight.play), type=ELONA.types.play)
        self.twin = Fight(twin.fight.record, restored)
        assert self.twin == self.fight
        self.used.add(command.tag())
        self.check(events)
        return events

    def check(self, events):
        play = self.play
        standing = [each for each in play.combatants.values() if each.standing]
        assert len({each.position for each in standing}) == len(standing)
        assert all(0 <= each.hp <= each.max_hp and each.gear.free_hands >= 0 for each in standing)
        if self.fight.status == "running":
            assert play.holder or play.offered or play.prompts or play.paused, "Play waits for nobody"
        hidden = [each.id for each in play.combatants.values() if each.hidden]
        unseen = [
            each
            for each in hidden
            if all(was.play.combatants.get(each, self[each]).hidden for was in self.history[-2:])
        ]
        if not any(event["type"] in ("Rewound", "CombatantRevealed") for event in events):
            told = json.dumps([self.public["events"], self.public["rolls"]])
            assert [each for each in unseen if f'"{each}"' in told] == []

    def roll_and_apply(self, command, by=GM):
        while True:
            try:
                return self.apply(command, by)
            except Refusal as refusal:
                if refusal.code != "dice_needed":
                    raise
                faces = [self.chance.randint(1, refusal.roll.sides) for _ in range(refusal.roll.count)]
                command = msgspec.structs.replace(command, faces=(*(command.faces or ()), *faces))

    def attempt(self, type, by=GM, **fields):
        """The GM's meddling need not make sense, so it may be refused."""
        with suppress(Refusal):
            self.roll_and_apply(self._command(type, fields), by)

    def meddle(self):
        chance = self.chance
        who, other = (chance.choice(list(self.play.combatants)) for _ in range(2))
        cell = [chance.randrange(6), chance.randrange(5)]
        prompt = {"prompt": self.prompt.id if self.prompt else "none"}
        earlier = max(self.version - chance.randrange(4), 1)
        blast = {
            "id": "blast",
            "radius_m": 1,
            "rounds": chance.randint(1, 2),
            "effects": [{"type": "damage", "formula": "1D4"}],
        }
        of_one = {
            "SetHp": {"hp": chance.randint(-1, 3)},
            "SetMp": {"mp": 9},
            "ChangeHp": {"difference": chance.randint(-3, 3)},
            "ChangeMp": {"difference": -1},
            "SetPack": {"pack": [{"item": "arrow"}]},
            "SetSide": {"side": chance.choice(["friendly", "hostile", "neutral"])},
            "SetPosition": {"position": cell},
            "SetState": {"state": chance.choice(["active", "active", "down", "dead", "fled"])},
            "SetCondition": {"condition": chance.choice(CONDITIONS), "rounds": 2},
            "SetModifier": {"stat": "speed", "value": chance.choice([-9, 9]), "rounds": 1},
            "SetCount": {"count": chance.randint(-5, 25)},
            "EditCombatant": {"sheet": self.sheet(who, "hostile", cell)},
            "CrawlUp": {},
            "Bury": {},
        }
        rulings = {
            **{type: {"combatant": who, **fields} for type, fields in of_one.items()},
            "PlaceItem": {"position": cell, "weapon": chance.choice(ARMS)},
            "Undo": {},
            "Rewind": {"to_version": earlier},
            "Redo": {"version": earlier},
            "CancelPrompt": {**prompt, "abandon": chance.random() < 0.5},
            "Improvise": {"actor": who, "action": blast, "at": cell, "free": chance.random() < 0.5},
        }
        others = {
            "Join": {"combatant": self.sheet(f"c{chance.randrange(8)}", "hostile", cell)},
            "Remove": {"combatant": who if len(self.play.combatants) > 3 else "nobody"},
            "Hide": {"combatant": who},
            "Reveal": {"combatant": who, "sheet": True},
            "AssignSeat": {"combatant": other, "seat": chance.choice([None, PLAYER.seat])},
            "SetOrders": {"actor": who, "reactions": "ask"},
            "SetAutoplay": {"actors": [who], "state": chance.choice(["playing", "off"])},
            "EditMap": {"map": MAP},
            "SetDoor": {"door": "d", "state": chance.choice(["closed", "locked"])},
            "RollDice": {"formula": "2D6"},
            "RotateSeed": {},
            "Batch": {
                "commands": [
                    {"type": "ChangeHp", "combatant": each, "difference": -1, "reason": "Heat"}
                    for each in (who, other)
                ]
            },
            "CancelAction": {"actor": who},
        }
        meddling = {**{type: {**fields, "reason": "Why not"} for type, fields in rulings.items()}, **others}
        type = chance.choice([*meddling, *["CancelPrompt", "Remove", "Hide"] * 3 * bool(self.prompt)])
        self.attempt(type, **meddling[type])

    def play_a_listed_action(self, actor):
        """It is previewed and then sent, by its player if it has one; neither may be refused."""
        for_gm = self.prompt is not None and self.prompt.kind == "claim"
        by = PLAYER if actor in self.fight.record.seats and not for_gm else GM
        by_type = {}
        for offer in self.actions(actor, by):
            by_type.setdefault(offer["command"]["type"], []).append(offer)
        if self.chance.random() < 0.9:
            by_type.pop("Surrender", None)
        if not by_type:
            return False
        offer = self.chance.choice(self.chance.choice(list(by_type.values())))
        fields = offer["command"]
        if offer["choose"]:
            choice = self.chance.choice(offer["targets"] + offer["cells"])
            fields[offer["choose"]] = [choice] if offer["choose"] == "targets" else choice
        if fields["type"] in ("DeclareAttack", "Evade") and self.chance.random() < 0.6:
            fields["claims"] = [{"stat": "check", "value": 5, "reason": "Higher ground"}]
        takes_back = fields["type"] == "Move" and self.chance.random() < 0.3
        if takes_back:
            fields["end_turn"] = False
        self.preview(by=by, **fields)
        self.roll_and_apply(self._command(fields.pop("type"), fields), by)
        if takes_back:
            self.attempt("TakeBackMove", by, actor=actor)
        return True

    def step(self):
        chance, prompt = self.chance, self.prompt
        busy = [each.id for each in self.play.combatants.values() if each.long_action and self.play.round]
        if chance.random() < 0.15 and self.version < 300:
            self.meddle()
        elif prompt and prompt.kind == "roll":
            self.roll_and_apply(self._command("SupplyDice", {"prompt": prompt.id}))
        elif prompt and not self.supplied and chance.random() < 0.1:
            self.send("ExpirePrompt", SERVER, prompt=prompt.id)
        elif prompt:
            assert self.play_a_listed_action(prompt.combatant)
        elif busy and chance.random() < 0.3:
            assert self.play_a_listed_action(busy[0])
        elif self.play.paused:
            self.roll_and_apply(self._command("Continue", {}))
        elif self.fight.status == "setup":
            self.open()
        elif chance.random() < (0.6 if self.version < 300 else 0.2):
            assert self.play_a_listed_action(self.play.holder or chance.choice(self.play.offered))
        else:
            self.roll_and_apply(next_command(ELONA, self.fight, chance))

    def open(self):
        self.attempt("SetStartingCells", cells=[[x, y] for x in range(3) for y in range(5)])
        self.play_a_listed_action(self.chance.choice(list(self.play.combatants)))
        self.attempt("PassRound")
        everyone = [each.id for each in self.play.combatants.values() if each.standing]
        if self.chance.random() < 0.2:
            for each in everyone:
                self.attempt(
                    "SetModifier", combatant=each, stat="initiative", value=-40, rounds=1, reason="Slow"
                )
        self.attempt("StartFight", ambushers=self.chance.sample(everyone, min(len(everyone), 1)))
        if self.fight.status == "setup":
            self.meddle()

    def play_out(self):
        while self.fight.status != "ended" or self.prompt:
            assert self.version < MAX_COMMANDS, "The fight does not end"
            self.step()
            if self.chance.random() < 0.002:
                self.attempt("EndFight", reason="Time")
        self.view(PLAYER)
        for each in list(self.play.combatants):
            if not self.prompt:
                self.play_a_listed_action(each)
            self.attempt("Bury", combatant=each, reason="Dead")
        self.load_content({"items": [{"id": "stone"}]})
        self.attempt("LoadContent")
        self.attempt("DecideFate", reason="Lost")
        self.attempt("PassRound")
        self.attempt("RaiseDispute", PLAYER, version=2, comment="Really?")
        self.attempt("SettleDispute", dispute=self.version, verdict="upheld", reason="Really")
        self.attempt("CloseFight")
        self.attempt("DiscloseFight")
        return self
