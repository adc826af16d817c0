"""The chain and dice checks of docs/audit.md, with the standard library and none of Ransen's code."""

import hmac
import json
from hashlib import sha256


def face(seed, pool, index, sides):
    attempt = 0
    while True:
        message = pool + index.to_bytes(8, "big") + attempt.to_bytes(4, "big")
        n = int.from_bytes(hmac.new(seed, message, sha256).digest()[:8], "big")
        if n < 2**64 - 2**64 % sides:
            return n % sides + 1
        attempt += 1


def check_chain(export):
    """The commits, each as the fuller of its halves."""
    header, *lines = [json.loads(line) for line in export.decode("utf-8-sig").split("\n") if line.strip()]
    previous = bytes(32)
    for version, line in enumerate(lines, 1):
        full = (
            sha256(line["full"].encode()).digest() if "full" in line else bytes.fromhex(line["full_digest"])
        )
        previous = sha256(previous + sha256(line["public"].encode()).digest() + full).digest()
        assert (line["version"], line["hash"]) == (version, previous.hex()), f"commit {version}: chain"
    assert (header["commits"], header["head"]) == (len(lines), previous.hex()), "head"
    return [json.loads(line.get("full") or line["public"]) for line in lines]


def check_dice(commits):
    """The number of dice that a revealed seed confirms."""
    pool, commitments, waiting, checked = bytes(32), {}, {}, 0
    for commit in commits:
        if commit["entropy"] is not None:
            pool = sha256(pool + commit["entropy"].encode()).digest()
        for event in commit["events"]:
            if event["type"] == "SeedsCommitted":
                commitments, waiting = event["commitments"], {"open": [], "secret": []}
            elif event["type"] == "SeedsRevealed":
                for name in filter(event.get, waiting):
                    checked += confirm(bytes.fromhex(event[name]), commitments[name], waiting[name])
        for roll in commit["rolls"]:
            if roll["source"] in waiting:
                dice = waiting[roll["source"]]
                assert roll["index"] == len(dice), f"commit {commit['version']}: index"
                dice += [(commit["version"], pool, roll["sides"], shown) for shown in roll["faces"]]
    return checked


def confirm(seed, commitment, dice):
    assert sha256(seed).hexdigest() == commitment, "commitment"
    for index, (version, pool, sides, shown) in enumerate(dice):
        assert face(seed, pool, index, sides) == shown, f"commit {version}: die"
    return len(dice)
