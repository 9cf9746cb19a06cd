"""A server that behaves like GitHub Pages (gzip, max-age=600, a sub-path), at the end of a chosen line."""

import gzip
import threading
import time
from dataclasses import dataclass

from citizens_agent.site.archives import Files
from citizens_agent.site.server import Handler, Server

_PACKED_ALREADY = (".pack", ".png", ".whl", ".zip")
_CHUNK = 16_384


@dataclass(frozen=True)
class Line:
    bits_per_second: float
    latency: float


@dataclass(frozen=True)
class Sent:
    name: str
    size: int
    at: float


class Pages(Server):
    def __init__(self, files: Files) -> None:
        on_line = {n: d if n.endswith(_PACKED_ALREADY) else gzip.compress(d, 6) for n, d in files.items()}
        super().__init__(on_line, prefix="/project/", handler=_Handler)
        self.line: Line | None = None
        self.log: list[Sent] = []
        self._lock = threading.Lock()
        self._free_at = 0.0
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def carry(self, size: int, line: Line) -> None:
        """Wait while the line, which all connections share, carries `size` bytes."""
        with self._lock:
            # The 5 ms of slack keep a late wake-up from counting as an idle line.
            start = max(self._free_at, time.monotonic() - 0.005)
            done = self._free_at = start + size * 8 / line.bits_per_second
        time.sleep(max(0, done - time.monotonic()))


class _Handler(Handler):
    server: Pages

    def send_file(self, name: str, data: bytes) -> None:
        line = self.server.line
        headers = {"Cache-Control": "max-age=600"}
        if not name.endswith(_PACKED_ALREADY):
            headers["Content-Encoding"] = "gzip"
        time.sleep(line.latency if line else 0)
        self.send_head(name, len(data), headers)
        step = _CHUNK if line else len(data) or 1
        for start in range(0, len(data), step):
            chunk = data[start : start + step]
            if line:
                self.server.carry(len(chunk), line)
            self.server.log.append(Sent(name, len(chunk), time.time()))
            self.wfile.write(chunk)
