"""Removes one safeguard from the server, to show that the checker notices.

`python -m tests.faults.safeguards NAME serve` runs a server without it.
"""

import asyncio
import sys
from unittest.mock import patch

from ransen.services.commands.committing import Committer
from ransen.services.feeds.feeds import _Channel
from ransen.services.fights.fights import Fights
from ransen.services.fights.projector import Projector


def no_idempotency_keys():
    return patch("ransen.services.commands.commands.keyed", lambda key, request: None)


def no_wait_for_the_database():
    class Hasty:
        def __init__(self, store):
            self.store, self.writes = store, []

        def __getattr__(self, name):
            return getattr(self.store, name)

        async def append(self, append):
            # Its failure is taken and dropped, or the collector would log it in the middle of a later test.
            self.writes.append(asyncio.gather(self.store.append(append), return_exceptions=True))
            return True

    build = Committer.__init__
    return patch.object(Committer, "__init__", lambda self, store, *rest: build(self, Hasty(store), *rest))


def no_check_for_gaps():
    push = _Channel.push

    def trusting(self, commit):
        if commit.version > self.head + 1:
            push(self, commit.__class__(self.head + 1, commit.hash, commit.full, commit.public))
        else:
            push(self, commit)

    return patch.object(_Channel, "push", trusting)


def no_check_of_the_cache():
    current = Fights.current

    async def trusting(self, fight_id, table_id):
        # Only a command that has lost still looks, or the fight would stand still.
        writing = table_id is None
        return (not writing and self.guess(fight_id, table_id)) or await current(self, fight_id, table_id)

    return patch.object(Fights, "current", trusting)


def no_catching_up():
    async def nothing(self, *_): ...

    return patch.object(Projector, "project_abandoned", nothing)


# Each removal, and what the checker must then report.
REMOVALS = {
    "keys": (no_idempotency_keys, "applied_twice"),
    "durability": (no_wait_for_the_database, "acknowledged_but_lost"),
    "gaps": (no_check_for_gaps, "feeds_with_gaps_or_repeats"),
    "cache": (no_check_of_the_cache, "stale_reads"),
    "catch-up": (no_catching_up, "projections_unlike_a_rebuild"),
}

if __name__ == "__main__":
    from ransen.api.cli import main

    with REMOVALS[sys.argv.pop(1)][0]():
        main()
