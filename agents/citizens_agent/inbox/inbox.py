"""A store as the inbox follows it and acts on it. Whoever calls `switch` or `answer` has shown the key."""

import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from citizens_agent.hotz.earned import SWITCH
from citizens_agent.hotz.events import Reply, Resume, Stop, SwitchRule
from citizens_agent.inbox.view import RESUMED, STOPPED, Json, Selection, inbox_view
from citizens_agent.store import Store, reports
from citizens_agent.support.i18n import Words
from citizens_agent.support.problem import Problem

# In seconds.
_POLL = 0.15
_HOLD = 1  # a browser has six connections to a server for all its tabs, so none may be held for long
_PERIOD = 10  # how often killed cases are looked for, and a view is made though nothing was written

_MOST_REFUSALS = 20  # logged in a minute, so that a stranger cannot fill the store


class Inbox:
    def __init__(self, store: Store, words: Words, recover: Callable[[], object]) -> None:
        self._store, self._words, self._recover = store, words, recover
        self._period = _period()
        self._refusals: deque[float] = deque(maxlen=_MOST_REFUSALS)
        self._lock = threading.Lock()

    def next_view(self, selection: Selection, seen: str) -> Json | None:
        """The view, once its `revision` is not `seen`. None if that does not happen soon."""
        deadline = time.monotonic() + _HOLD
        while True:
            if seen:  # first, so that a busy store is drawn only a few times a second
                time.sleep(_POLL)
            if (revision := self._revision()) != seen:
                return {"revision": revision, **inbox_view(self._store, selection)}
            if time.monotonic() > deadline:
                return None

    def answer(self, flag_id: str, reply: Reply) -> None:
        self._store.answer(flag_id, reply)

    def switch(self, act: Stop | Resume) -> None:
        self._store.act(act)
        self._store.notice(STOPPED if isinstance(act, Stop) else RESUMED, every=0)

    def switch_rule(self, name: str, *, on: bool) -> None:
        """Switch a rule of statements."""
        self._store.act(SwitchRule(SWITCH + name, on))

    def refuse(self, act: Stop | Resume) -> None:
        """Write down an attempt that was not the owner's."""
        now = time.monotonic()
        with self._lock:
            if len(self._refusals) == _MOST_REFUSALS and self._refusals[0] > now - 60:
                return
            self._refusals.append(now)
        text = self._words(f"note.{act.kind}-refused")  # `status` would else speak of a terminal
        with suppress(Problem):  # a stranger is told nothing of the store
            self._store.notice(reports.REFUSED, {"act": act.kind, "text": text}, subject="inbox", every=0)

    def _revision(self) -> str:
        period = _period()
        with self._lock:
            is_due, self._period = period != self._period, period
        if is_due:  # on the side: it may have to wait for a writer
            threading.Thread(target=self._recover, daemon=True).start()
        self._store.refresh()  # a stop that a full disk kept out of the database
        return f"{period}:{self._store.record.stopped}:{reports.revision(self._store)}"


def _period() -> int:
    return int(time.time() // _PERIOD)
