"""Every benchmark, beside its peer or baseline: `uv run --group bench python -m tests.bench`."""

import resource
import tempfile
import time
from pathlib import Path

import click
import uvloop

from ransen.infra.logs import configure_logs
from tests.bench import (
    clients,
    copies,
    fanout,
    footprint,
    library,
    limits,
    neighbours,
    page,
    reads,
    scaling,
    simulation,
    survey,
    tactics,
    text,
    writes,
)
from tests.bench.report import HEADER
from tests.bench.stage import Backends
from tests.support.backends import postgres_server, redis_server

BENCHMARKS = {
    benchmark.__name__: benchmark
    for benchmark in (
        clients.clients,
        clients.release,
        writes.throughput,
        writes.latency,
        text.text,
        library.library,
        writes.age,
        writes.size,
        scaling.content,
        scaling.odds,
        scaling.nodes,
        scaling.cold,
        reads.replay,
        reads.past,
        fanout.fanout,
        reads.questions,
        copies.copies,
        footprint.memory,
        neighbours.neighbours,
        limits.limits,
        tactics.tactics,
        simulation.simulation,
        simulation.beside_a_simulation,
        page.page,
        survey.survey,
    )
}
# The benchmarks whose figures are in docs/performance.md.
HEADLINES = (
    "clients", "release", "latency", "text", "content", "odds", "nodes", "replay", "fanout", "neighbours",
    "limits", "tactics", "simulation", "beside_a_simulation", "library", "page",
)  # fmt: skip


async def report(backends, names):
    click.echo(HEADER)
    for name in names:
        began = time.monotonic()
        async for row in BENCHMARKS[name](backends):
            click.echo(row)
        click.echo(f"{name} took {time.monotonic() - began:.0f} s", err=True)


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(BENCHMARKS))
@click.option(
    "--scale", default=1.0, type=click.FloatRange(min=0.1), help="Shorten the runs: 0.1 is a tenth."
)
@click.option("--headlines", is_flag=True, help="Run only those whose figures are in the manual.")
def main(names, scale, headlines):
    """Run the named benchmarks, or all, and print a Markdown table."""
    names = names or (HEADLINES if headlines else BENCHMARKS)
    configure_logs("error")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8192), most_files))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with (
            postgres_server(folder) as postgres_url,
            redis_server(folder) as redis_url,
        ):
            uvloop.run(report(Backends(folder, postgres_url, redis_url, scale), names))


main()
