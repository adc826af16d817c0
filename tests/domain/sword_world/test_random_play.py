"""Seeded fights of random play. SWORD_WORLD_FIGHTS sets how many."""

import os
from random import Random
from typing import get_args, get_origin

import pytest
from hypothesis import given as drawn
from hypothesis import strategies as st

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.board.footprints import Footprint
from ransen.domain.kernel.board.grid import Map
from ransen.domain.kernel.board.lines import clear
from ransen.domain.kernel.engine.context import Context, replaying
from ransen.domain.kernel.log.decide import decide
from ransen.domain.kernel.log.sealing import replay, seal
from ransen.domain.kernel.revising.going_back import find_earlier
from ransen.domain.sword_world.model.reach import in_reach
from ransen.domain.sword_world.ruleset import SWORD_WORLD
from tests.domain.given import GM, PLAYER, only
from tests.domain.sword_world.random_play import RandomTable, check_move

FIGHTS = int(os.environ.get("SWORD_WORLD_FIGHTS", "30"))

CELLS = st.tuples(st.integers(0, 11), st.integers(0, 11))
WALLS = st.builds(lambda at, east: (at, (at[0] + east, at[1] + 1 - east)), CELLS, st.integers(0, 1))


def twin_of(given):
    """The fight as its log alone gives it. Each stored command, decided again, must give the same bytes."""
    twins = [SWORD_WORLD.blank]
    for sealed in given.commits:
        commit = SWORD_WORLD.codec.commit(sealed.full)
        fulls = [each.full for each in given.commits[: commit.version - 1]]
        earlier = find_earlier(SWORD_WORLD, commit.command, twins.__getitem__, fulls)
        context = Context(commit.by, commit.at, commit.facts, earlier=earlier, draw=replaying(commit.rolls))
        again = seal(SWORD_WORLD, decide(SWORD_WORLD, twins[-1], commit.command, context), commit.salt)
        assert again.full == sealed.full
        twins.append(replay(SWORD_WORLD, twins[-1], [sealed.full], sealed.fight.record.hash))
    return twins[-1]


@pytest.mark.timeout(240 + FIGHTS)
def test_random_fights_keep_every_law_reach_their_end_and_replay_to_the_same_state():
    used = set()
    for seed in range(FIGHTS):
        table = RandomTable(seed)
        try:
            table.play_out()
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
        assert twin_of(table.given) == table.given.fight
        used |= table.used
    every = {(get_origin(kind) or kind).tag() for kind in get_args(SWORD_WORLD.codec.command_type)}
    assert every - used <= {
        "ExpirePrompt",
        "EndFight",
        "ApproveClaims",
        "VetoClaims",
        "UseAbility",
        "RemoveEffect",
    }


def under_way(seed, commands):
    table = RandomTable(seed)
    table.send({"type": "StartFight"})
    while table.given.play.status == "running" and (table.given.version < commands or table.given.prompt):
        table.play_one()
    return table


@pytest.mark.parametrize("seed", range(0, 12, 2))
def test_every_listed_action_is_accepted_with_each_of_its_targets_and_cells(seed):
    given = under_way(seed, 2 + 3 * seed).given
    tried = 0
    for actor in given.play.combatants:
        by = PLAYER if actor in given.fight.record.seats else GM
        for offer in given.actions(actor, by):
            field, choices = offer["choose"], [*offer["targets"], *offer["cells"]]
            for chosen in [{}, *({field: [each] if field == "targets" else each} for each in choices)]:
                given.send(**{**offer["command"], **chosen}, by=by)
                del given.history[-1], given.commits[-1]
                tried += 1
    assert tried


def movers(given):
    def can_move(actor):
        return any(offer["command"]["type"] == "Move" for offer in given.actions(actor, GM))

    return list(filter(can_move, given.play.combatants))


@pytest.mark.parametrize("seed", range(0, 20, 2))
def test_no_path_that_is_accepted_breaks_a_rule(seed):
    table, chance = under_way(seed, 16), Random(seed)
    while not movers(table.given):
        if table.given.play.status == "running":
            table.play_one()
        else:  # The fight ended before anyone else could move.
            table = under_way(chance.randrange(1000), 16)
    given, able, accepted = table.given, movers(table.given), 0
    for _ in range(150):
        actor = given[chance.choice(able)]
        path = [actor.position]
        for _ in range(chance.randint(1, 6)):
            step = chance.choice([(0, 1), (1, 0), (0, -1), (-1, 0)] * 4 + [(1, 1), (-1, 1), (2, 0)])
            path.append([max(at + by, -1) for at, by in zip(path[-1], step, strict=True)])
        before = given.play
        try:
            events = given.send("Move", actor=actor.id, path=path)
        except Refusal:
            continue
        check_move(before, only(events, "Moved")[0])
        del given.history[-1], given.commits[-1]
        accepted += 1
    assert accepted


@drawn(CELLS, CELLS, st.none() | st.integers(1, 45), st.lists(WALLS, max_size=30))
def test_range_is_symmetric(a, b, range_m, walls):
    grid = Map(12, 12, tuple(walls))
    small, large = Footprint(a), Footprint(b, 2)
    assert in_reach(grid, small, large, range_m) == in_reach(grid, large, small, range_m)
    assert clear(grid, a, b) == clear(grid, b, a)
