"""A light WebSocket client on loopback that knows when the kernel received each frame.

So a time that it reports holds none of a load generator's own delays. Linux only.
"""

import asyncio
import socket
import struct
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.uri import parse_uri

_SO_TIMESTAMPNS = 35  # which Python does not name
_TIMESPEC = struct.Struct("ll")


class Line:
    def __init__(self, tcp: socket.socket, protocol: ClientProtocol) -> None:
        self._tcp, self._protocol = tcp, protocol
        self._frames: asyncio.Queue[tuple[float, str] | None] = asyncio.Queue()

    async def receive(self) -> tuple[float, str]:
        """With the `time.time()` at which the last bytes of the same read arrived."""
        if (arrival := await self._frames.get()) is None:
            self._frames.put_nowait(None)
            raise ConnectionError(self._protocol.handshake_exc or "The server closed a socket.")
        return arrival

    def send(self, text: str) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_text(text.encode())
            self.flush()

    def flush(self) -> None:
        with suppress(OSError):  # reading finds out
            self._tcp.sendall(b"".join(self._protocol.data_to_send()))

    def read(self) -> None:
        try:
            data, notes, _, _ = self._tcp.recvmsg(65536, socket.CMSG_SPACE(_TIMESPEC.size))
        except ConnectionError:
            data = b""
        if not data:
            asyncio.get_running_loop().remove_reader(self._tcp)
            return self._frames.put_nowait(None)
        # The kernel takes a moment to begin stamping, for the first socket that asks.
        seconds, nanoseconds = _TIMESPEC.unpack(notes[0][2]) if notes else (time.time(), 0)
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Frame) and event.opcode is Opcode.TEXT:
                self._frames.put_nowait((seconds + nanoseconds / 1e9, str(event.data, "utf-8")))
        return self.flush()


@asynccontextmanager
async def open_line(port: int, path: str, headers: Mapping[str, str]) -> AsyncIterator[Line]:
    loop = asyncio.get_running_loop()
    protocol = ClientProtocol(parse_uri(f"ws://127.0.0.1:{port}{path}"))
    with socket.socket() as tcp:
        tcp.setblocking(False)
        tcp.setsockopt(socket.SOL_SOCKET, _SO_TIMESTAMPNS, 1)
        tcp.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        await loop.sock_connect(tcp, ("127.0.0.1", port))
        request, line = protocol.connect(), Line(tcp, protocol)
        request.headers.update(headers)
        protocol.send_request(request)
        line.flush()
        loop.add_reader(tcp, line.read)
        try:
            yield line
        finally:
            loop.remove_reader(tcp)
            if protocol.state is State.OPEN:
                protocol.send_close(1000)
                line.flush()
