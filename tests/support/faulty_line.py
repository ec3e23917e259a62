"""A loopback connection to a port, which a test can cut or silence."""

import asyncio
import socket
from contextlib import asynccontextmanager, contextmanager, suppress

from tests.support.server import in_thread


class FaultyLine:
    def __init__(self, target):
        self.port = None
        self.connections = 0
        self._target = target
        self._loop = asyncio.get_running_loop()
        self._writers = set()
        self._silenced = set()

    def cut(self):
        self._loop.call_soon_threadsafe(lambda: [w.transport.abort() for w in list(self._writers)])

    def silence(self):
        """The connections that are open stay so, and carry nothing more."""
        self._loop.call_soon_threadsafe(lambda: self._silenced.update(self._writers))

    async def connect(self, near_reader, near_writer):
        self.connections += 1
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
        await asyncio.gather(
            self._carry(near_reader, far_writer), self._carry(far_reader, near_writer)
        )

    async def _carry(self, reader, writer):
        self._writers.add(writer)
        writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with suppress(OSError, asyncio.CancelledError):
            while data := await reader.read(2**16):
                if writer not in self._silenced:
                    writer.write(data)
                    await writer.drain()
        self._writers.discard(writer)
        writer.close()


@contextmanager
def faulty_line(target):
    @asynccontextmanager
    async def listening():
        line = FaultyLine(target)
        server = await asyncio.start_server(line.connect, "127.0.0.1", 0)
        line.port = server.sockets[0].getsockname()[1]
        yield line
        server.close()

    with in_thread(listening()) as line:
        yield line
