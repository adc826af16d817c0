"""Every benchmark, beside its peer or baseline: `uv run --group bench python -m tests.bench`."""

import resource
import tempfile
from pathlib import Path

import click
import uvloop

from ransen.infra.logs import configure_logs
from tests.bench import copies, fanout, footprint, neighbours, reads, simulation, survey, tactics, writes
from tests.bench.report import HEADER
from tests.bench.stage import Backends
from tests.support.backends import postgres_server, redis_server

BENCHMARKS = {
    benchmark.__name__: benchmark
    for benchmark in (
        writes.throughput,
        writes.latency,
        writes.age,
        writes.size,
        reads.replay,
        reads.past,
        fanout.fanout,
        reads.questions,
        copies.copies,
        footprint.memory,
        neighbours.neighbours,
        tactics.tactics,
        simulation.simulation,
        simulation.beside_a_simulation,
        survey.survey,
    )
}


async def report(backends, names):
    click.echo(HEADER)
    for name in names:
        async for row in BENCHMARKS[name](backends):
            click.echo(row)


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(BENCHMARKS))
@click.option(
    "--scale", default=1.0, type=click.FloatRange(min=0.1), help="Shorten the runs: 0.1 is a tenth."
)
def main(names, scale):
    """Run the named benchmarks, or all, and print a Markdown table."""
    configure_logs("error")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8192), most_files))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with (
            postgres_server(folder) as postgres_url,
            redis_server(folder) as redis_url,
        ):
            uvloop.run(report(Backends(folder, postgres_url, redis_url, scale), names or BENCHMARKS))


main()
