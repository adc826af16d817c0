"""Compares what clients were told with what is stored. It shares no code with the server.

Every command carries a mark of its own as its `entropy`, by which it is found in the log. A typed line and
an order to autoplay have no entropy, so their mark is their idempotency key.
"""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from hashlib import sha256


@dataclass
class Ledger:
    """What the clients saw. A place in a log is `(version, hash in hex)`."""

    receipts: list = field(default_factory=list)  # (fight, mark, place)
    unhashed_receipts: list = field(default_factory=list)  # (fight, mark), where no hash is answered
    refusals: list = field(default_factory=list)  # (fight, mark)
    feeds: list = field(default_factory=list)  # (fight, [place, ...])
    created: set = field(default_factory=set)
    heads: dict = field(default_factory=lambda: defaultdict(int))
    stale_reads: int = 0
    server_errors: int = 0

    def acknowledge(self, fight, mark, version, hash):
        self.receipts.append((fight, mark, (version, hash)))
        self.heads[fight] = max(self.heads[fight], version)

    def new_feed(self, fight):
        self.feeds.append((fight, []))
        return self.feeds[-1][1]


@dataclass
class Stored:
    """What the database holds: each fight's places in order, and the places of each mark."""

    logs: dict = field(default_factory=lambda: defaultdict(list))
    marks: dict = field(default_factory=lambda: defaultdict(list))
    broken_links: int = 0

    def add(self, fight, version, hash, full, public):
        """Call it in the order of versions."""
        log = self.logs[fight]
        previous = bytes.fromhex(log[-1][1]) if log else bytes(32)
        expected = sha256(previous + sha256(public).digest() + sha256(full).digest()).digest()
        self.broken_links += (version, hash) != (len(log) + 1, expected)
        log.append((version, hash.hex()))
        commit = json.loads(full)
        if mark := commit["entropy"] or commit.get("idempotency_key"):
            self.marks[fight, mark].append(log[-1])


def violations(ledger, stored, projections, rebuilt):
    """How often each promise was broken. Each of `projections` should equal `rebuilt`, key by key."""
    marks, logs = stored.marks, stored.logs
    return Counter(
        acknowledged_but_lost=sum(place not in marks[fight, mark] for fight, mark, place in ledger.receipts)
        + sum(not marks[receipt] for receipt in ledger.unhashed_receipts),
        applied_twice=sum(len(places) > 1 for places in marks.values()),
        refused_but_applied=sum(bool(marks[refusal]) for refusal in ledger.refusals),
        fights_lost_or_doubled=len(ledger.created ^ set(logs)),
        feeds_with_gaps_or_repeats=sum(seen != logs[fight] for fight, seen in ledger.feeds),
        broken_links=stored.broken_links,
        stale_reads=ledger.stale_reads,
        server_errors=ledger.server_errors,
        projections_unlike_a_rebuild=sum(
            found.get(key) != rebuilt.get(key) for found in projections for key in {*found, *rebuilt}
        ),
    )
