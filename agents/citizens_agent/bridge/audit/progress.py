"""How far a long command has come. The worker cannot answer meanwhile, but it can broadcast."""

import io
import sys
from collections.abc import Callable
from time import monotonic
from typing import IO, Any, cast

_INTERVAL = 0.1  # seconds
_READING = 0.7  # of the work; the rest is checking what was read


class Broadcast:
    def __init__(self, channel: str, total_bytes: int) -> None:
        self._channel, self._total = channel, max(total_bytes, 1)
        self._done = 0.0
        self._told_at = monotonic()

    def file(self, stream: IO[bytes]) -> IO[bytes]:
        return cast("IO[bytes]", _Counted(stream, lambda count: self._advance(count * _READING)))

    def checked(self, file_bytes: int) -> None:
        self._advance(file_bytes * (1 - _READING))

    def _advance(self, count: float) -> None:
        self._done += count
        if self._channel and monotonic() - self._told_at > _INTERVAL:
            self._told_at = monotonic()
            _broadcast(self._channel, min(self._done / self._total, 1))


class _Counted(io.RawIOBase):
    def __init__(self, stream: IO[bytes], on_bytes: Callable[[int], None]) -> None:
        self._stream, self._on_bytes = stream, on_bytes

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        return self._stream.seek(offset, whence)

    def read(self, size: int = -1) -> Any:
        data = self._stream.read(size)
        self._on_bytes(len(data))
        return data


def _broadcast(name: str, share: float) -> None:
    if sys.platform == "emscripten":
        from js import BroadcastChannel

        channel = BroadcastChannel.new(name)
        channel.postMessage(share)
        channel.close()
