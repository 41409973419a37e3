"""A load generator that is much cheaper than the server: ready-made bytes over bare sockets."""

import asyncio
import json
import os
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from random import getrandbits
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from tests.support.servers import ServerProcess

_TICKS = os.sysconf("SC_CLK_TCK")
# Rate limits count by address, and each connection stands for another person.
_ADDRESSES = cycle(f"127.0.1.{number}" for number in range(1, 251))


@contextmanager
def parlour(**variables):
    variables = {"PARLOUR_RATE_LIMITS": "on", "PARLOUR_GAME": str(Path(__file__).with_name("village.py"))} | variables
    with TemporaryDirectory() as data, ServerProcess(Path(data), **variables) as server:
        yield server


def request(method, path, headers=None, body=None):
    content = b"" if body is None else json.dumps(body).encode()
    lines = [f"{method} {path} HTTP/1.1", "Host: bench", f"Content-Length: {len(content)}"]
    lines += [f"{name}: {value}" for name, value in (headers or {}).items()]
    return "\r\n".join([*lines, "", ""]).encode() + content


class Connection(asyncio.Protocol):
    """One keep-alive connection with one request at a time. Like a page, it sends a new key with every change."""

    @classmethod
    async def open(cls, port):
        loop = asyncio.get_running_loop()
        return (await loop.create_connection(cls, "127.0.0.1", port, local_addr=(next(_ADDRESSES), 0)))[1]

    def connection_made(self, transport):
        self.transport, self._received, self._answer = transport, b"", None

    def connection_lost(self, error):
        if self._answer and not self._answer.done():
            self._answer.set_exception(ConnectionError("the server hung up"))

    def data_received(self, data):
        self._received += data
        head, found, body = self._received.partition(b"\r\n\r\n")
        length = head.partition(b"content-length: ")[2].partition(b"\r")[0]
        if found and len(body) >= int(length or 0):
            self._received = b""
            if not self._answer.done():
                self._answer.set_result((int(head[9:12]), body))

    async def send(self, message):
        """The body of the answer, which must be a success."""
        self._answer = asyncio.get_running_loop().create_future()
        if not message.startswith(b"GET"):
            message = message.replace(b"\r\n", b"\r\nIdempotency-Key: %032x\r\n" % getrandbits(128), 1)
        self.transport.write(message)
        status, body = await self._answer
        if status >= 300:
            raise RuntimeError(f"{message[:200]} got {status} {body[:300]}")
        return body

    async def close(self):
        self.transport.close()

    async def call(self, *parts):
        return json.loads(await self.send(request(*parts)) or "null")


@dataclass
class Figures:
    rate: float
    median_ms: float
    slow_ms: float
    cpu_ms: float
    database_cpu_ms: float
    generator_load: float
    """The share of one core that the load generator used."""


@dataclass
class Stopwatch:
    latencies: list = field(default_factory=list)

    async def send(self, connection, message):
        start = time.perf_counter()
        body = await connection.send(message)
        self.latencies.append(time.perf_counter() - start)
        return body


def children(pid):
    return [child for file in Path(f"/proc/{pid}/task").glob("*/children") for child in file.read_text().split()]


def cpu_seconds(pid):
    """Of a process and all below it, also those that have ended."""
    own = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, own[11:15])) / _TICKS + sum(map(cpu_seconds, children(pid)))


def resident_mib(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def slowest_percent(values):
    return quantiles(values, n=100)[-1]


async def measure(server, workload, seconds, connections=64, kind=Connection, database=None):
    """`workload(connection, number)` sets up, and gives an endless loop that times its requests."""

    def clocks():
        database_cpu = cpu_seconds(database.process.pid) if database else 0
        return time.perf_counter(), time.process_time(), cpu_seconds(server.process.pid), database_cpu

    opened = [await kind.open(server.port) for _ in range(connections)]
    loops = await asyncio.gather(*(workload(connection, number) for number, connection in enumerate(opened)))
    watch = Stopwatch()
    async with asyncio.TaskGroup() as group:
        running = [group.create_task(loop(watch)) for loop in loops]
        await asyncio.sleep(min(seconds / 4, 2))
        watch.latencies.clear()
        before = clocks()
        await asyncio.sleep(seconds)
        elapsed, own_cpu, server_cpu, database_cpu = (now - then for now, then in zip(clocks(), before, strict=True))
        times = [latency * 1000 for latency in watch.latencies]
        for task in running:
            task.cancel()
    for connection in opened:
        await connection.close()
    costs = (server_cpu * 1000 / len(times), database_cpu * 1000 / len(times))
    return Figures(len(times) / elapsed, median(times), slowest_percent(times), *costs, own_cpu / elapsed)
