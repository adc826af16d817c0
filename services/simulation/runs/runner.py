"""Shares runs out in batches. How they are shared changes nothing in the totals."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager
from itertools import islice
from time import perf_counter

from msgspec.structs import replace

from ransen.services.simulation.runs.counting import play_batch
from ransen.services.simulation.runs.processes import processes
from ransen.services.simulation.runs.scenario import Batch
from ransen.services.simulation.runs.totals import Totals

BATCH_S = 0.15
REPORT_EVERY_S = 0.2

# Called with the runs that are done, and those expected in all. It cancels the work by raising.
OnProgress = Callable[[int, int], None]


class Runner:
    """Without a `pool`, it plays in this process."""

    def __init__(
        self, pool: Executor | None = None, workers: int = 1, on_progress: OnProgress | None = None
    ) -> None:
        self._pool = pool
        self._workers = workers
        self._on_progress = on_progress
        self._runs_per_batch = 1
        self._done = 0
        self._expected = 0

    def expect(self, more_runs: int) -> None:
        """An estimate of all that is still to be played, for the progress."""
        self._expected = self._done + more_runs

    def play(self, wanted: Sequence[Batch]) -> list[Totals]:
        """The totals of each."""
        totals = [Totals() for _ in wanted]
        self._expected = max(self._expected, self._done + sum(len(each.runs) for each in wanted))
        pieces = self._pieces(wanted)
        for place, (played, seconds) in self._share_out(pieces):
            totals[place].add(played)
            self._done += played.runs
            self._runs_per_batch = max(1, min(4 * played.runs, int(played.runs * BATCH_S / seconds)))
            self._report()
        return totals

    def _pieces(self, wanted: Sequence[Batch]) -> Iterator[tuple[int, Batch]]:
        left = sum(len(each.runs) for each in wanted)
        for place, batch in enumerate(wanted):
            runs = batch.runs
            while runs:
                # The last pieces are small, so that the workers finish together.
                size = max(1, min(self._runs_per_batch, len(runs), left // (2 * self._workers)))
                yield place, replace(batch, runs=runs[:size])
                runs, left = runs[size:], left - size

    def _share_out(self, pieces: Iterator[tuple[int, Batch]]) -> Iterator[tuple[int, tuple[Totals, float]]]:
        if self._pool is None:
            yield from ((place, _timed(piece)) for place, piece in pieces)
            return
        out: dict[Future[tuple[Totals, float]], int] = {}
        while True:
            for place, piece in islice(pieces, 2 * self._workers - len(out)):
                out[self._pool.submit(_timed, piece)] = place
            if not out:
                return
            finished, _ = wait(out, REPORT_EVERY_S, FIRST_COMPLETED)
            if not finished:
                self._report()
            yield from ((out.pop(future), future.result()) for future in finished)

    def _report(self) -> None:
        if self._on_progress is not None:
            self._on_progress(self._done, self._expected)


def _timed(batch: Batch) -> tuple[Totals, float]:
    began = perf_counter()
    return play_batch(batch), max(perf_counter() - began, 1e-6)


@contextmanager
def local_runner(workers: int, on_progress: OnProgress | None = None) -> Iterator[Runner]:
    """For the library and the command line. One worker is this process itself."""
    if workers == 1:
        yield Runner(on_progress=on_progress)
    else:
        with processes(workers) as pool:
            yield Runner(pool, workers, on_progress)
