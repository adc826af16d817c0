"""A node's link to Postgres or Redis, through a proxy of our own that can be cut."""

import asyncio
import threading
from contextlib import contextmanager, suppress


class Link:
    """Passes bytes between two Unix sockets: `entrance`, which it listens on, and `server`."""

    def __init__(self, entrance, server):
        self._entrance, self._server = entrance, server
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._writers = set()
        self._is_cut = False

    def __enter__(self):
        self._listener = self._loop.run_until_complete(asyncio.start_unix_server(self._join, self._entrance))
        self._thread.start()
        return self

    def __exit__(self, *_):
        asyncio.run_coroutine_threadsafe(self._close(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    @contextmanager
    def cut(self):
        """Meanwhile every byte is lost, and neither end is told. Afterwards the old connections are reset."""
        self._is_cut = True
        try:
            yield
        finally:
            asyncio.run_coroutine_threadsafe(self._mend(), self._loop).result()

    async def _mend(self):
        for writer in self._writers:
            writer.transport.abort()
        self._is_cut = False

    async def _close(self):
        self._listener.close()
        await self._mend()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)

    async def _join(self, from_node, to_node):
        try:
            from_server, to_server = await asyncio.open_unix_connection(self._server)
        except OSError:
            return to_node.close()
        return await asyncio.gather(self._carry(from_node, to_server), self._carry(from_server, to_node))

    async def _carry(self, reader, writer):
        self._writers.add(writer)
        with suppress(OSError):
            while data := await reader.read(2**16):
                if not self._is_cut and not writer.is_closing():
                    writer.write(data)
                    await writer.drain()
        self._writers.discard(writer)
        writer.close()
