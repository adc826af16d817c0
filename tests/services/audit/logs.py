"""Fights of any ruleset played in memory, their exports, and ways to forge one."""

import json
from functools import cache
from hashlib import sha256
from io import BytesIO
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from ransen.domain.rulesets import RULESETS
from ransen.domain.tactics.by_offers import next_command
from ransen.services.audit.log_file import Audience, BadLog, LogFile, commit_lines, header_line
from ransen.services.audit.verifying.verification import Verification
from ransen.services.base.records import StoredCommit
from tests.domain.given import GM, PLAYER, Given

each_ruleset = pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)


def demo(ruleset, opened=True, **fields):
    """The ruleset's sample fight, opened, with its first friend in the player's hands."""
    creation = json.loads(ruleset.demo.creation) | {"dice": "server"} | fields
    del creation["ruleset"]
    next(each for each in creation["combatants"] if each["side"] == "friendly")["seat"] = PLAYER.seat
    given = Given(ruleset, **creation)
    for command in ruleset.demo.opening if opened else ():
        given.apply(ruleset.codec.command(command))
    return given


def play_on(given, commands, chance, whim=0.1):
    for _ in range(commands):
        if (command := next_command(given.ruleset, given.fight, chance, whim)) is None:
            return
        # The command was chosen with the GM's eyes, so it may name someone whom the player cannot.
        hidden = [each.id for each in given.play.combatants.values() if each.hidden]
        unseen = any(repr(each) in repr(command) for each in hidden)
        if getattr(command, "actor", None) in given.fight.record.seats and not unseen:
            given.apply(replace(command, entropy=f"塩{chance.getrandbits(32)}"), PLAYER)
        else:
            given.apply(command, GM)


@cache
def eventful(ruleset, commands=16):
    """A closed fight with a rewind, a redo, a dispute, secret dice and a rotated seed. Do not play on."""
    given, chance = demo(ruleset), Random(1)
    play_on(given, commands, chance)
    given.send("Rewind", to_version=given.version - 3, reason="Wrong target")
    given.send("RollDice", formula="2D6", secret=True)
    given.send("RotateSeed")
    play_on(given, commands, chance)
    given.send("RollDice", PLAYER, formula="1D100", label="運試し", entropy="é")
    given.send("RaiseDispute", PLAYER, version=(contested := given.version), comment="It fell off the table")
    redo = {"type": "Redo", "version": contested, "reason": "Cocked", "changes": [{"roll": 0, "faces": [7]}]}
    given.send("SettleDispute", dispute=given.version, verdict="overturned", reason="Agreed", correction=redo)
    given.send("CloseFight")
    return given


def stored(sealed):
    record = sealed.fight.record
    return StoredCommit(record.version, record.hash, sealed.full, sealed.public)


def export(given, audience=Audience.GM):
    header = header_line(audience, given.ruleset.id, given.version, given.fight.record.hash)
    return header + commit_lines(map(stored, given.commits), audience)


def parsed(data):
    return [json.loads(line) for line in data.splitlines()]


def written(lines):
    return msgspec.json.Encoder().encode_lines(lines)


def rehashed(lines):
    """With every version, every hash and the header made to fit, as a forger would."""
    previous = bytes(32)
    for version, line in enumerate(lines[1:], 1):
        full = (
            sha256(line["full"].encode()).digest() if "full" in line else bytes.fromhex(line["full_digest"])
        )
        previous = sha256(previous + sha256(line["public"].encode()).digest() + full).digest()
        line.update(version=version, hash=previous.hex())
    lines[0].update(commits=len(lines) - 1, head=previous.hex())
    return written(lines)


def edit(line, change, halves=("public", "full")):
    for half in filter(line.get, halves):
        commit = json.loads(line[half])
        change(commit)
        line[half] = msgspec.json.encode(commit).decode()


def verified(data, *kept, rulesets=RULESETS):
    return Verification(LogFile(BytesIO(data)), kept, rulesets).run()


def failure(data, *kept, rulesets=RULESETS):
    with pytest.raises(BadLog) as raised:
        verified(data, *kept, rulesets=rulesets)
    return raised.value
