"""The checks that cannot be read: since when, and what the store and the owner have heard of it."""

import time
from dataclasses import dataclass

from citizens_agent.checks.facts import CheckSet
from citizens_agent.checks.trouble import Trouble
from citizens_agent.store import Store
from citizens_agent.watch.notices import MOST_CHANGES, Notices


@dataclass(slots=True)
class _Outage:
    since: float | None = None  # None: this process knows of it only from the store
    told: bool = False
    unsaved: str = ""  # the reason of a failed read since the store last heard of one


class BrokenChecks:
    def __init__(self, check_set: CheckSet, notices: Notices, store: Store) -> None:
        self._notices, self._store = notices, store
        self.outages = {name: _Outage() for name in store.broken_at_start if name in check_set.checks}

    def seconds_broken(self, check: str) -> float:
        outage = self.outages.get(check)
        return 0 if outage is None or outage.since is None else time.monotonic() - outage.since

    def note_failure(self, check: str, reason: str, trouble: Trouble) -> None:
        notices, outage = self._notices, self.outages.setdefault(check, _Outage())
        outage.unsaved = reason
        if outage.since is None:
            outage.since = time.monotonic()
            self.save()
        most = 1 if outage.told or notices.across_processes else MOST_CHANGES
        why = {"reason": notices.words.reason(reason), "advice": notices.words(trouble.advice)}
        outage.told |= notices.tell("check-broken", check, most=most, cause=None, name=check, **why)

    def note_unusable(self, check: str, reason: str) -> None:
        """No call has the values to read it with, of which the owner has had a notice."""
        self.outages.setdefault(check, _Outage()).unsaved = reason
        self.save()

    def note_success(self, check: str) -> None:
        if self.outages.pop(check, None) is not None:
            self._store.set_broken(check, None)
            self._notices.tell("check-recovered", check, most=MOST_CHANGES, name=check)

    def save(self) -> None:
        """Again and again while reads fail, since a process that can read the check marks it as mended."""
        for check, outage in tuple(self.outages.items()):
            if reason := outage.unsaved:
                outage.unsaved = ""
                self._store.set_broken(check, reason)
                if check not in self.outages:  # another thread has read it meanwhile
                    self._store.set_broken(check, None)
