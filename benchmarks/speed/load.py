"""A light HTTP client on loopback: one connection for each script, each call waiting for its answer."""

import asyncio
import re
import statistics
import time
from dataclasses import dataclass, field

from benchmarks.speed.scripts import Call


@dataclass
class Tally:
    seconds: float = 0
    latencies: list[float] = field(default_factory=list)
    errors: int = 0

    @property
    def rate(self) -> float:
        return len(self.latencies) / self.seconds

    def __str__(self) -> str:
        median, p99 = statistics.median(self.latencies), statistics.quantiles(self.latencies, n=100)[-1]
        return (
            f"{self.rate:.0f} a second, median {median * 1000:.0f} ms, "
            f"p99 {p99 / median:.1f} times that, {self.errors} errors"
        )


def run(port: int, scripts: list[list[Call]], tally: Tally) -> None:
    async def everyone() -> None:
        await asyncio.gather(*(_client(port, script, tally) for script in scripts))

    started = time.perf_counter()
    asyncio.run(everyone())
    tally.seconds += time.perf_counter() - started


async def _client(port: int, script: list[Call], tally: Tally) -> None:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    for call in script:
        head = (
            f"POST {call.path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nAuthorization: Bearer {call.token}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(call.body)}\r\n\r\n"
        )
        started = time.perf_counter()
        writer.write(head.encode() + call.body)
        answer = await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), 60)
        await reader.readexactly(int(re.findall(rb"(?i)content-length: (\d+)", answer)[0]))
        tally.latencies.append(time.perf_counter() - started)
        tally.errors += not answer.startswith(b"HTTP/1.1 200")
    writer.close()
