"""Sub-agents that have files of their own. They work while the session goes on, so all are read by time."""

import heapq
from collections.abc import Callable, Iterator

from citizens_agent.logs.shapes import Record, as_text

_NEVER = "~"  # sorts after every time


class SubAgents:
    def __init__(
        self,
        records_of: Callable[[str], Iterator[Record]] = lambda _: iter(()),
        read: Callable[[str, Record], None] = lambda *_: None,
    ) -> None:
        self._records_of, self._read = records_of, read
        self._joined: set[str] = set()
        self._next: list[tuple[str, str, Record, Iterator[Record]]] = []  # a heap, with one for each agent
        self._reading = False

    def __contains__(self, agent: str) -> bool:
        return agent in self._joined

    def join(self, agent: str) -> bool:
        """Read this one along from now on. It answers whether its records were found."""
        if agent not in self._joined and self._queue(agent, self._records_of(agent)):
            self._joined.add(agent)
        return agent in self._joined

    def catch_up(self, time: object = _NEVER) -> None:
        """Read what they did before this time."""
        if not self._next or self._reading:
            return
        self._reading, until = True, as_text(time) or _NEVER
        try:
            while self._next and self._next[0][0] < until:
                _, agent, record, rest = heapq.heappop(self._next)
                self._queue(agent, rest)
                self._read(agent, record)
        finally:
            self._reading = False

    def _queue(self, agent: str, records: Iterator[Record]) -> bool:
        if (record := next(records, None)) is not None:
            heapq.heappush(self._next, (as_text(record.get("timestamp")), agent, record, records))
        return record is not None
