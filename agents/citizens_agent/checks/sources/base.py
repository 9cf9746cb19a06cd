"""What every kind of registry has in common: parameters in, and a reading out within a time limit."""

import re
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeAlias
from weakref import WeakSet

from citizens_agent.checks.sources import threads
from citizens_agent.checks.sources.backoff import BackOff
from citizens_agent.hotz.events import Reading
from citizens_agent.support.forks import at_fork

Value: TypeAlias = str | int | float | bool
Values: TypeAlias = Mapping[str, Value]
Functions: TypeAlias = Mapping[str, "Callable[..., object] | Source"]  # the facts that code looks up, by name
Count: TypeAlias = int | str  # how many there are, or why that cannot be read

SLOW, LOCKED, UNREACHABLE = "slow", "locked", "unreachable"

_OUTAGES = frozenset((SLOW, LOCKED, UNREACHABLE))
_COSTLY = 0.25  # seconds: any failure that takes this long is an outage too
_ID = re.compile(r"(?:^|[_-])(?:id|key|uuid|number|path)$|[a-z]I[dD]$")


class Source(ABC):
    """Where one fact is looked up. A kind of registry sets `parameters` and implements `look`."""

    parameters: tuple[str, ...] = ()
    optional: frozenset[str] = frozenset()  # the parameters that a call may leave out
    made_up: Any = "987654321"  # a value to try it with, which should find nothing
    may_hang = True  # whatever it is told, so it is read on a thread that can be left behind

    def __init__(self) -> None:
        self.traps: frozenset[str] = frozenset()  # message keys
        self.was_asked = False
        self._back_off = BackOff(self._is_back)
        _sources.add(self)

    @abstractmethod
    def look(self, values: Values, timeout: float, counting: bool) -> Count:
        """The fact as it stands now. Unless `counting`, it may stop at the first find. It may raise."""

    def target(self, values: Values) -> Hashable:
        return self, self.identity(values)

    def close_connections(self) -> None:  # noqa: B027 (most keep nothing open)
        """Close the connections that are kept between reads. The next read opens them again."""

    def forget_connections(self) -> None:  # noqa: B027
        """In a forked child. They are the parent's, which still uses them."""

    def read(self, values: Values, timeout: float) -> Reading:
        found = self._ask(values, timeout, counting=False)
        return found if isinstance(found, str) else bool(found)

    def count(self, values: Values, timeout: float) -> Count:
        found = self._ask(values, timeout, counting=True)
        return found if isinstance(found, str) else int(found)

    def identity(self, values: Values) -> frozenset[str]:
        """The values that say which record it is, and not what state it is in: the ids, or else the first."""
        names = [name for name in values if _ID.search(name)] or [*values][:1]
        return frozenset(str(values[name]) for name in names)

    def warn(self, key: str) -> None:
        self.traps |= {key}

    def _ask(self, values: Values, timeout: float, *, counting: bool) -> Count:
        back_off, self.was_asked = self._back_off, True
        if reason := back_off.reason:
            back_off.keep_trying(values, timeout)
            return reason
        found, is_outage = self._timed(values, timeout, counting)
        if is_outage:
            back_off.note_outage(str(found), values, timeout)
        else:
            back_off.outages = 0
        return found

    def _is_back(self, values: Values, timeout: float) -> bool:
        return not self._timed(values, timeout, counting=False)[1]

    def _timed(self, values: Values, timeout: float, counting: bool) -> tuple[Count, bool]:
        began = time.monotonic()
        found: Count
        if self.may_hang and threads.AVAILABLE:
            found = threads.within(timeout, lambda: self._guarded(values, timeout, counting), SLOW)
        else:
            found = self._guarded(values, timeout, counting)
        return found, isinstance(found, str) and (found in _OUTAGES or time.monotonic() - began > _COSTLY)

    def _guarded(self, values: Values, timeout: float, counting: bool) -> Count:
        try:
            return self.look(values, timeout, counting)
        except BaseException as error:
            if not isinstance(error, Exception) and threading.current_thread().name != threads.READER:
                raise  # Ctrl+C, or the program's own exit
            # Only the type: the text of an error may quote a URL, a header or a password.
            return f"raised:{type(error).__name__}"


class OutOfReach(Source):
    """One that cannot be read from here, such as a server from a browser."""

    may_hang = False

    def __init__(self, parameters: tuple[str, ...], reason: str = "not-in-browser") -> None:
        super().__init__()
        self.parameters, self._reason = parameters, reason

    def look(self, values: Values, timeout: float, counting: bool) -> Count:
        return self._reason


_sources: WeakSet[Source] = WeakSet()


def _after_fork() -> None:
    for source in _sources:
        source._back_off = BackOff(source._is_back)
        source.forget_connections()


at_fork(after_in_child=_after_fork)
