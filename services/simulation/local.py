"""The simulator for a fight that is held in memory, as the library and the command line have it."""

from typing import TypeVar

import msgspec

from ransen.domain.kernel.engine.context import TableFacts
from ransen.domain.local.driver import Driver
from ransen.services.base.errors import Malformed
from ransen.services.base.requests import decoding
from ransen.services.simulation.requests import NewReplay, NewSimulation, NewWinChances
from ransen.services.simulation.runs.runner import OnProgress, local_runner
from ransen.services.simulation.studies.past import Past
from ransen.services.simulation.studies.simulating import Result, Simulation, replay_of
from ransen.services.simulation.studies.win_chances import ChanceStudy, WinChances

T = TypeVar("T")

MAX_WORKERS = 256

BAD_WORKERS = Malformed.declare(
    "malformed", "`workers` must be from 1 to {most}.", "`workers` は 1～{most} にしてください。"
)


def simulate(driver: Driver, request: bytes, workers: int, on_progress: OnProgress | None) -> Result:
    simulation = Simulation(_past(driver), _decoded(request, NewSimulation))
    with local_runner(_checked(workers), on_progress) as runner:
        return simulation.run(runner)


def win_chances(driver: Driver, request: bytes, workers: int, on_progress: OnProgress | None) -> WinChances:
    study = ChanceStudy(_past(driver), _decoded(request, NewWinChances))
    with local_runner(_checked(workers), on_progress) as runner:
        return study.run(runner)


def replay(driver: Driver, result: bytes, request: bytes) -> Driver:
    """The fight up to where the simulation started, and then one of its runs."""
    simulated, past = _decoded(result, Result), _past(driver)
    twin = driver.fork(past.start(simulated.at))
    for sealed in replay_of(simulated, twin.fight, past.table, _decoded(request, NewReplay)):
        twin.append(sealed)
    return twin


def _past(driver: Driver) -> Past:
    return Past(
        driver.fight, driver.history.__getitem__, TableFacts(driver.content, driver.memory, driver.seats)
    )


def _decoded(text: bytes, shape: type[T]) -> T:
    with decoding(shape, text):
        return msgspec.json.decode(text, type=shape)


def _checked(workers: int) -> int:
    if not isinstance(workers, int) or not 1 <= workers <= MAX_WORKERS:
        raise BAD_WORKERS(most=MAX_WORKERS)
    return workers
