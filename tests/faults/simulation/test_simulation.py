"""The services under lost replies, duplicates, crashes, stale caches and dropped wake-ups."""

import pytest

from tests.faults.safeguards import REMOVALS
from tests.faults.simulation.run import simulate


@pytest.mark.parametrize("seed", range(8))
def test_no_promise_is_broken(seed):
    result = simulate(seed)
    assert result.violations == {}
    assert sum(map(len, result.logs)) > 50
    assert result.accepted.keys() == {"typing", "ordering"}
    assert {"crash", "reply lost", "command doubled", "wake-up dropped"} <= set(result.faults)


def test_a_seed_gives_the_same_run_again():
    assert simulate(1) == simulate(1) != simulate(2)


@pytest.mark.parametrize("safeguard", REMOVALS)
def test_the_checker_notices_a_missing_safeguard(safeguard):
    removal, violation = REMOVALS[safeguard]
    with removal():
        assert any(simulate(seed).violations[violation] for seed in range(3))
