"""A table that plays at random while the GM interferes in every way, and the laws that must hold."""

import json
from itertools import pairwise
from random import Random

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.sword_world.ruleset import SWORD_WORLD
from ransen.domain.tactics.by_offers import next_command
from tests.domain.given import GM, PLAYER, Given, only, plain

SIDE = 9
MAX_COMMANDS = 3000
TRAP = {"id": "trap", "radius_m": 3, "resist": "fortitude", "effects": [{"type": "damage", "formula": "1D6"}]}
BURST = {**TRAP, "id": "burst", "shape": "shot", "range_m": 15, "cost_mp": 2, "resisted": "halved"}
TEMPLATES = json.loads(SWORD_WORLD.demo.creation)["combatants"][:6]


class RandomTable:
    def __init__(self, seed):
        chance = self.chance = Random(seed)
        self.joined = 0
        self.used = set()
        places = chance.sample([[x, y] for x in range(SIDE) for y in range(SIDE)], chance.randint(4, 16))
        options = {
            "diagonal_moves": chance.random() < 0.3,
            "limited_move_m": chance.choice([3, 9]),
            "stray_shots": chance.choice(["random", "all"]),
            "leaving_melee": chance.choice(["prepare", "prepare", "free"]),
            "open_sheets": chance.random() < 0.1,
        }
        sheets = [self.new_sheet(place, friendly=at % 2 == 0) for at, place in enumerate(places)]
        self.given = Given(
            SWORD_WORLD,
            sheets,
            map=self.new_map(),
            options=options,
            dice="supplied" if seed % 2 else "server",
            key=seed.to_bytes(32),
            content={"spells": [BURST]},
        )

    def new_map(self):
        corners = [self.cell() for _ in range(6)]
        edges = {((x, y), self.chance.choice([(x + 1, y), (x, y + 1)])) for x, y in corners}
        door, *walls = sorted(edges)
        return {"width": SIDE, "height": SIDE, "walls": walls, "doors": [{"id": "door", "between": door}]}

    def new_sheet(self, position, friendly):
        chance = self.chance
        self.joined += 1
        made = {**chance.choice(TEMPLATES[:4] if friendly else TEMPLATES[4:]), "position": position}
        made |= {
            "id": f"c{self.joined}",
            "hp": chance.randint(4, 16),
            "reactions": chance.choice(["always", "ask"]),
        }
        if chance.random() < 0.3:
            spells = [BURST["id"], *(spell.id for spell in SWORD_WORLD.starter.spells)]
            made |= {"spells": chance.sample(spells, 3), "mp": 8}
        if friendly:
            return made | {"seat": PLAYER.seat, "feats": chance.choice([[], ["targeting"], ["hawk_eye"]])}
        return made | {"hidden": chance.random() < 0.2, "fixed": chance.random() < 0.7}

    def cell(self):
        return [self.chance.randrange(SIDE), self.chance.randrange(SIDE)]

    def send(self, command, by=GM):
        """It supplies each die that is asked for."""
        given = self.given
        before = given.play
        while True:
            try:
                events = given.apply(SWORD_WORLD.codec.command(json.dumps(command)), by)
                break
            except Refusal as refusal:
                if refusal.roll is None:
                    raise
                rolled = [self.chance.randint(1, refusal.roll.sides) for _ in range(refusal.roll.count)]
                command = {**command, "faces": [*command.get("faces", ()), *rolled]}
        self.used.add(command["type"])
        if command["type"] == "Move":
            check_move(before, only(events, "Moved")[0])
        check_laws(given)
        return events

    def attempt(self, command):
        try:
            self.send(command)
        except Refusal as refusal:
            assert refusal.code != "too_many_steps"

    def play_one(self):
        given = self.given
        if given.prompt is not None and given.prompt.kind == "roll":
            return self.send({"type": "SupplyDice", "prompt": given.prompt.id})
        command = plain(next_command(SWORD_WORLD, given.fight, self.chance, whim=0.25))
        flees = command["type"] == "Move" and not given.play.map.holds(command["to"])
        if (flees or command["type"] == "Surrender") and self.chance.random() < 0.8:
            return None
        if command["type"] in ("Move", "DeclareAttack", "CastSpell") and self.chance.random() < 0.3:
            given.preview(**command)
            command["end_turn"] = True
        seated = command.get("actor") in given.fight.record.seats
        # The command came from the GM's list, and may name or pass what its player cannot see.
        all_seen = not any(each.hidden for each in given.play.combatants.values())
        events = self.send(command, PLAYER if seated and (all_seen or given.prompt) else GM)
        if command["type"] == "Move" and self.chance.random() < 0.1:
            self.attempt({"type": "TakeBackMove", "actor": command["actor"]})
        return events

    def interference(self):
        chance, given = self.chance, self.given
        who = chance.choice(list(given.play.combatants.values()))
        on, prompt = {"combatant": who.id}, given.prompt.id if given.prompt else "none"
        areas = [None, *(area.id for area in given.play.melee_areas)]
        drawn = given.play.map.square(who.position, chance.randint(0, 3)) if chance.random() < 0.8 else []
        dispute = (*given.fight.record.open_disputes, 1)[0]
        commands = {
            "Join": {"combatant": self.new_sheet(self.cell(), chance.random() < 0.5)},
            "Remove": on,
            "Hide": on,
            "Reveal": {
                "combatant": min(given.play.combatants.values(), key=lambda it: it.known).id,
                "sheet": chance.random() < 0.5,
            },
            "AssignSeat": {**on, "seat": chance.choice([None, PLAYER.seat])},
            "SetOrders": {"actor": who.id, "reactions": chance.choice(["ask", "always", "never"])},
            "SetAutoplay": {"actors": [who.id], "state": chance.choice(["playing", "off"])},
            "EditMap": {"map": self.new_map()},
            "SetDoor": {"door": "door", "state": chance.choice(["open", "closed"])},
            "RollDice": {"formula": "2d+1"},
            "RotateSeed": {},
            "AdjustResource": {"actor": who.id, "resource": "mp", "amount": -1},
            "Batch": {"commands": [{"type": "SetPosition", **on, "position": self.cell(), "reason": "x"}]},
            "BeginTurn": {"actor": who.id},
            "Improvise": {
                "actor": who.id,
                "action": TRAP,
                "at": self.cell(),
                "free": chance.random() < 0.7,
                "reason": "x",
            },
            "RaiseDispute": {"version": given.version, "comment": "x"},
            "SettleDispute": {"dispute": dispute, "verdict": "upheld", "reason": "x"},
        }
        rulings = {
            "SetHp": {**on, "hp": chance.randint(-5, who.max_hp)},
            "SetPartHp": {**on, "part": chance.choice(["shell", "claw"]), "hp": chance.randint(-1, 4)},
            "SetMp": {**on, "mp": 0},
            "ChangeHp": {**on, "difference": chance.randint(-9, 3)},
            "ChangeMp": {**on, "difference": -1},
            "SetPack": {**on, "pack": [{"item": chance.choice(SWORD_WORLD.starter.items).id}]},
            "SetSide": {**on, "side": chance.choice(["friendly", "hostile"])},
            "SetPosition": {**on, "position": self.cell()},
            "SetState": {**on, "state": chance.choice(["active", "active", "down", "dead", "fled"])},
            "SetCondition": {**on, "condition": chance.choice(["drowsing", "mired"]), "rounds": 2},
            "SetModifier": {
                **on,
                "stat": chance.choice(SWORD_WORLD.stats),
                "value": chance.choice([-2, 2]),
                "rounds": 2,
            },
            "EditCombatant": {**on, "sheet": {**self.new_sheet([0, 0], chance.random() < 0.5), "id": who.id}},
            "SetMeleeArea": {"area": chance.choice(areas), "cells": drawn},
            "CancelPrompt": {"prompt": prompt, "abandon": chance.random() < 0.5},
            "Rewind": {"to_version": max(given.version - chance.randint(1, 4), 2)},
            "Undo": {},
            "Redo": {"version": max(given.version - chance.randint(0, 2), 2)},
        }
        commands |= {type: {**fields, "reason": "x"} for type, fields in rulings.items()}
        type = "CancelPrompt" if given.prompt and chance.random() < 0.2 else chance.choice(list(commands))
        return {"type": type, **commands[type]}

    def play_out(self):
        given = self.given
        self.send({"type": "SetStartingCells", "cells": [cell := self.cell()]})
        self.attempt({"type": "Place", "actor": next(iter(given.play.combatants)), "to": cell})
        self.send({"type": "StartFight"})
        while given.play.status == "running" or given.prompt:
            assert given.version < MAX_COMMANDS
            if given.play.round > 40:
                # Walls can part the sides for good, and a pacifist can outlast everyone.
                self.send({"type": "EndFight", "reason": "stalemate"})
            elif self.chance.random() < 0.2:
                self.attempt(self.interference())
            else:
                self.play_one()
        for actor in given.play.combatants:
            self.attempt({"type": "Loot", "actor": actor})
        given.load_content({"spells": [{**BURST, "cost_mp": 1}]})
        for type in ("LoadContent", "CloseFight", "DiscloseFight"):
            self.send({"type": type})


def check_laws(given):
    play = given.play
    standing = [each for each in play.combatants.values() if each.standing]
    assert len({each.position for each in standing}) == len(standing)
    cells = [cell for area in play.melee_areas for cell in area.cells]
    assert len(cells) == len(set(cells)), "areas overlap"
    assert all(map(play.map.holds, cells))
    if play.prompts:
        return
    for area in given.view(PLAYER)["melee_areas"]:
        inside = [each for each in standing if list(each.position) in area["cells"] and not each.hidden]
        assert {each.side for each in inside} == {"friendly", "hostile"}
        assert len(inside) < area["grows_at"]
    if play.status == "running":
        assert play.holder or play.offered
        assert all(play.combatants[each].standing and each not in play.acted for each in play.offered)


def check_move(play, moved):
    """The rules of S9, S10 and S15, said again step by step."""
    mover, options = play.combatants[moved["combatant"]], play.options
    path = [mover.position, *map(tuple, moved["path"])]
    metres = {"limited": options.limited_move_m, "normal": mover.sheet.move_m, "full": 3 * mover.sheet.move_m}
    assert 3 * (len(path) - 1) < metres[moved["pace"]] + 3
    held = {each.position: each for each in play.combatants.values() if each.standing and each is not mover}
    assert path[-1] not in held and all(map(play.map.holds, path[:-1]))
    for (x, y), (to_x, to_y) in pairwise(path):
        straight = abs(x - to_x) + abs(y - to_y) == 1
        assert straight or (options.diagonal_moves and abs(x - to_x) == abs(y - to_y) == 1)
        box = {(x, y), (x, to_y), (to_x, y), (to_x, to_y)}
        assert not any(set(edge) <= box for edge in play.map.barriers)
        assert (to_x, to_y) not in held or held[to_x, to_y].side is mover.side
    prepared = play.turn.may_withdraw if play.holder else mover.withdrawing
    for area in play.melee_areas if options.leaving_melee == "prepare" else ():
        inside = [cell in area.cells for cell in path]
        if inside[0] and prepared and False in inside:
            inside = inside[inside.index(False) :]
        assert inside == sorted(inside), "it left a melee area"
