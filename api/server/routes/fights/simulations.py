"""Simulating a fight, balancing it, and its chance to win along the timeline."""

from litestar.params import FromPath
from msgspec import Struct

from ransen.api.server.http.idempotency import once
from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, Limit, route
from ransen.services.commands.creation import Created
from ransen.services.simulation.jobs.simulator import Job, Simulator
from ransen.services.simulation.requests import NewReplay, NewSimulation, NewWinChances

ALL = "/v1/fights/{fight}/simulations"
ONE = ALL + "/{simulation}"


class Simulations(Struct):
    simulations: list[Job]


@route("POST", ALL, Access.GM, status=201, body=NewSimulation, answer=Job, limit=Limit.FIGHT, idempotent=True)
async def start_simulation(request: ApiRequest) -> object:
    """Play the fight many times from its set-up or any version. Read the answer's `id` until it is done."""
    wanted, simulator = await request.parse_body(NewSimulation), request.services[Simulator]
    head = await request.fight()

    async def start() -> Job:
        return await simulator.read(
            head, request.seat, await simulator.simulate(head, wanted), request.language
        )

    return await once(request, start)


@route("GET", ALL, Access.GM, answer=Simulations)
async def list_simulations(request: ApiRequest) -> Simulations:
    """The fight's simulations, the latest first, without their results."""
    return Simulations(await request.services[Simulator].listed(await request.fight(), request.language))


@route("GET", ONE, Access.SEAT, answer=Job)
async def get_simulation(request: ApiRequest, simulation: FromPath[str]) -> Job:
    """Its progress, and then its result. A player may read only the win chances of a disclosed fight."""
    head = await request.fight()
    return await request.services[Simulator].read(head, request.seat, simulation, request.language)


@route("DELETE", ONE, Access.GM, status=204)
async def cancel_simulation(request: ApiRequest, simulation: FromPath[str]) -> None:
    """Stop it, on whichever node it runs. One that has ended stays as it is."""
    await request.services[Simulator].cancel(await request.fight(), simulation)


@route("POST", ONE + "/replays", Access.GM, status=201, body=NewReplay, answer=Created, idempotent=True)
async def replay_run(request: ApiRequest, simulation: FromPath[str]) -> Created:
    """Store one run as a closed fork, which only GMs see."""
    wanted, key = await request.parse_body(NewReplay), request.idempotency_key()
    return await request.services[Simulator].replay(
        await request.fight(), request.seat, simulation, wanted, key
    )


@route("POST", "/v1/fights/{fight}/win-chances", Access.SEAT, body=NewWinChances, answer=Job)
async def chart_win_chances(request: ApiRequest) -> Job:
    """The chance to win along the timeline, or around one dispute. It is the GM's until disclosure.

    Read the answer as a simulation until it is done. Asked again at the same version, it is the same one.
    """
    head, simulator = await request.fight(), request.services[Simulator]
    job_id = await simulator.chart(head, request.seat, await request.parse_body(NewWinChances))
    return await simulator.read(head, request.seat, job_id, request.language)
