"""Work on a large fight leaves the event loop free."""

import asyncio
from threading import Event, current_thread

from ransen.domain.kernel.board.grid import Map
from ransen.domain.kernel.model.state import Fight, Play, Record
from ransen.services.base.offload import offload_if_large


def test_the_loop_goes_on_while_a_large_fight_is_worked_on():
    async def scene():
        loop_ran = Event()
        asyncio.get_running_loop().call_soon(loop_ran.set)
        return await offload_if_large(Fight(Record(), Play(map=Map(256, 256))), lambda: loop_ran.wait(5))

    assert asyncio.run(scene())


def test_a_small_fight_is_worked_on_at_once():
    assert asyncio.run(offload_if_large(Fight(Record(), Play()), current_thread)) is current_thread()
