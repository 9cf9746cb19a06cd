"""Getting each flag to `on_flag` and `notify`, and each notice to `notify`, however long that takes.

A message is tried from memory, so it does not depend on the store. The store has it too, with a lease that
this process renews: what a process could not deliver before it ended, the next one with that channel does.
"""

import json
import threading
import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from math import inf
from typing import TYPE_CHECKING

from citizens_agent.hotz.events import Claim, Reply
from citizens_agent.store import Store, StoredFlag, outbox
from citizens_agent.store.encoding import plain_labels
from citizens_agent.support.problem import Problem
from citizens_agent.watch.background import POST
from citizens_agent.watch.callbacks import call_back
from citizens_agent.watch.flags import Flag
from citizens_agent.watch.notices import LOG, Notices
from citizens_agent.watch.notify import Address, Post

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop
    from concurrent.futures import Future

_MOST_HELD = 500  # messages of one channel in memory; the others wait in the store
_SHORTEST_PAUSE, _LONGEST_PAUSE = 1, 300  # seconds between tries: a quarter of the message's age
_AFTER_A_HANG = 60  # seconds for which the next processes are spared an address that did not answer


@dataclass(slots=True)
class _Parcel:
    id: str
    content: Flag | Post
    created: float
    loop: "AbstractEventLoop | None" = None
    due: float = 0  # infinite while it is being tried
    has_failed: bool = False

    @property
    def is_flag(self) -> bool:
        return isinstance(self.content, Flag) or self.content["kind"] == "flag"


@dataclass(slots=True)
class _Channel:
    name: str
    address: Address | None = None  # None: `on_flag`
    held: dict[str, _Parcel] = field(default_factory=dict)
    done: deque[str] = field(default_factory=lambda: deque(maxlen=2 * _MOST_HELD))  # the store may not know
    at_work: threading.Lock = field(default_factory=threading.Lock)


class Courier:
    def __init__(
        self,
        store: Store,
        notices: Notices,
        on_flag: Callable[[Flag], object] | None,
        notify: Sequence[Address],
        answer: Callable[[str, Reply], None],
    ) -> None:
        self._store, self._notices, self._answer = store, notices, answer
        self._on_flag, self._notify = on_flag, notify
        self.reset()
        store.channels = [*self._channels]
        notices.send_to([address.channel for address in notify], self._send_notice)

    def reset(self) -> None:
        """A forked child leaves what was held to its parent."""
        self._channels = {address.channel: _Channel(address.channel, address) for address in self._notify}
        # A hook's callback only fills that hook's reply, so no other process can stand in for it.
        if self._on_flag is not None and not self._notices.across_processes:
            self._channels[outbox.ON_FLAG] = _Channel(outbox.ON_FLAG)
        self._renewed = time.monotonic()

    @property
    def is_busy(self) -> bool:
        return any(channel.held for channel in self._channels.values())

    def send(self, flag: Flag, case_id: str, loop: "AbstractEventLoop | None") -> "Future[None] | None":
        """`on_flag` is called at once, on this thread. If it is async, its future is returned."""
        if not (flag.cause and flag.cause.judgement.shown):
            for address in self._notify:
                self._hold(
                    self._channels[address.channel], _Parcel(flag.id, self._post(flag, case_id), time.time())
                )
            if self._on_flag is None:
                LOG.warning("%s", flag)
        if channel := self._channels.get(outbox.ON_FLAG):
            parcel = _Parcel(flag.id, flag, time.time(), loop, due=inf)
            self._hold(channel, parcel)
            return self._call(channel, parcel, flag)
        return self._on_flag and call_back(self._on_flag, flag, self._notices.guard, loop)

    def try_again(self) -> None:
        for channel in self._channels.values():
            if self._next(channel) and channel.at_work.acquire(blocking=False):
                try:
                    POST.submit(partial(self._work, channel))
                except RuntimeError:  # no new thread: the interpreter is ending
                    self._work(channel)

    def meet_the_store(self) -> None:
        """Renew the leases on what is held, and take over what has none. It may wait, and raise `Problem`."""
        db = self._store.db
        if time.monotonic() > self._renewed + outbox.LEASE / 3:
            self._renewed = time.monotonic()
            for channel in self._channels.values():
                if held := list(channel.held):
                    with db.writing():
                        outbox.hold(db, channel.name, held)
                        for message_id in outbox.closed(db, channel.name, held):
                            channel.held.pop(message_id, None)
        for channel in self._channels.values():
            self._take_over(channel)

    def wait(self, seconds: float) -> None:
        """Wait until each channel has delivered what is due, or has failed once more."""
        deadline = time.monotonic() + seconds
        self.try_again()
        while time.monotonic() < deadline:
            if not any(channel.at_work.locked() for channel in self._channels.values()):
                return
            time.sleep(0.01)

    def let_go(self) -> None:
        """Leave what is still held to the next process. If the store cannot be told, the leases run out."""
        db = self._store.db
        for channel in self._channels.values():
            held, channel.held = list(channel.held), {}
            hangs = channel.at_work.locked() and self._notices.across_processes
            if held:
                with suppress(Problem), db.briefly(), db.writing():
                    outbox.hold(db, channel.name, held, _AFTER_A_HANG if hangs else 0)

    def _send_notice(self, channels: Sequence[str], post: Post) -> None:
        for name in channels:
            self._hold(self._channels[name], _Parcel(post["id"], post, time.time()))

    def _hold(self, channel: _Channel, parcel: _Parcel) -> None:
        if len(channel.held) < _MOST_HELD:
            channel.held[parcel.id] = parcel
        if channel.address:
            self._store.link.call_for_a_round()
            self.try_again()

    def _take_over(self, channel: _Channel) -> None:
        db, room = self._store.db, _MOST_HELD - len(channel.held)
        with db.reading():
            if room <= 0 or not outbox.abandoned(db, channel.name, 1):
                return
        with db.writing():
            found = outbox.abandoned(db, channel.name, room)
            outbox.hold(db, channel.name, [waiting.id for waiting in found])
            new = [each for each in found if each.id not in channel.held and each.id not in channel.done]
            parcels = [self._parcel(channel, waiting) for waiting in new]
        channel.held.update((parcel.id, parcel) for parcel in parcels)

    def _parcel(self, channel: _Channel, waiting: outbox.Waiting) -> _Parcel:
        if waiting.notice:
            return _Parcel(waiting.id, json.loads(waiting.notice), waiting.created)
        stored = self._store.flag(waiting.id)
        flag = self._flag(stored)
        content = self._post(flag, stored.case) if channel.address else flag
        return _Parcel(waiting.id, content, waiting.created, self._notices.loop)

    def _flag(self, stored: StoredFlag) -> Flag:
        found = stored.judgement
        cause = self._flag(self._store.flag(stored.cause)) if stored.cause != stored.id else None
        claim = stored.statement or Claim(found.n, found.at, found.tool, found.success)
        return Flag(found, stored.id, stored.labels, cause, claim, self._notices.words, self._answer)

    def _post(self, flag: Flag, case_id: str) -> Post:
        words, found = self._notices.words, flag.judgement
        return {
            "id": flag.id,
            "kind": "flag",
            "title": words("store.notify.flag", tool=found.tool),
            "text": words("store.notify.text", flag=str(flag), id=flag.id),
            "case": case_id,
            "tool": found.tool,
            "quote": flag.quote or None,
            "cites": found.cites,
            "missing": found.missing,
            "labels": plain_labels(flag.labels),
        }

    def _next(self, channel: _Channel) -> _Parcel | None:
        """What has not failed goes first. A stopped agent sends no flag, not even an old one."""
        now, stopped = time.time(), self._store.record.stopped
        due = (p for p in tuple(channel.held.values()) if p.due <= now and not (stopped and p.is_flag))
        return min(due, key=lambda parcel: parcel.due, default=None)

    def _work(self, channel: _Channel) -> None:
        """After a failure the rest waits for the next round, so that an address which is down is spared."""
        try:
            while parcel := self._next(channel):
                parcel.due = inf
                if isinstance(parcel.content, Flag):
                    self._call(channel, parcel, parcel.content)
                elif channel.address:
                    self._send(channel, parcel, channel.address, parcel.content)
                if parcel.id in channel.held:
                    return
        finally:
            channel.at_work.release()
        self.try_again()  # one may have come in just before the release

    def _send(self, channel: _Channel, parcel: _Parcel, address: Address, post: Post) -> None:
        notices = self._notices
        with notices.guard:
            try:
                with self._tried(channel, parcel):
                    address.send(post)
            except Problem as problem:
                why = notices.words.problem(problem)
                notices.tell(
                    "undelivered", address.name, not_to=channel.name, address=address.name, problem=why
                )

    def _call(self, channel: _Channel, parcel: _Parcel, flag: Flag) -> "Future[None] | None":
        async def awaited(result: Awaitable[object]) -> None:
            with self._tried(channel, parcel):
                await result

        def attempt(flag: Flag) -> object:
            assert self._on_flag
            try:
                result = self._on_flag(flag)
            except BaseException:
                self._failed(channel, parcel)
                raise
            if isinstance(result, Awaitable):
                return awaited(result)
            self._delivered(channel, parcel)
            return None

        return call_back(attempt, flag, self._notices.guard, parcel.loop)

    @contextmanager
    def _tried(self, channel: _Channel, parcel: _Parcel) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self._failed(channel, parcel)
            raise
        self._delivered(channel, parcel)

    def _delivered(self, channel: _Channel, parcel: _Parcel) -> None:
        channel.done.append(parcel.id)
        self._store.link.write_later(("delivered", channel.name, parcel.id))
        channel.held.pop(parcel.id, None)

    def _failed(self, channel: _Channel, parcel: _Parcel) -> None:
        now = time.time()
        parcel.due = now + min(max((now - parcel.created) / 4, _SHORTEST_PAUSE), _LONGEST_PAUSE)
        if not parcel.has_failed:
            parcel.has_failed = True
            self._store.link.write("failed", channel.name, parcel.id)
            self._store.link.call_for_a_round()
