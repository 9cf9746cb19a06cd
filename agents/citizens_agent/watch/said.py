"""What the agent tells its user, read beside the calls of a live case."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from citizens_agent.actions.results import payload, texts
from citizens_agent.hotz.events import Claim
from citizens_agent.watch.state import WatchState

if TYPE_CHECKING:
    from citizens_agent.statements import Finding

_MOST_CALLS = 1000  # as many as the checker keeps
_MOST_REQUESTS = 50


@dataclass(slots=True)
class _Made:
    claim: Claim
    arguments: Mapping[str, object] | None = None  # None: it was made in another process, or never returned
    result: object = None


class _Request(NamedTuple):
    after: int  # the number of the last call before it
    text: str
    reply: str  # the agent's last one, to which it may say yes


class Said:
    """A call only joins a list, so it never waits for a model to read a message."""

    def __init__(self, state: WatchState) -> None:
        self.not_done = False  # the last message admits failure or asks the user, and no call has followed
        self.incomplete = False  # work may have been done that no claim stands for
        self._state = state
        self._calls: deque[_Made] = deque(maxlen=_MOST_CALLS)
        self._requests: deque[_Request] = deque(maxlen=_MOST_REQUESTS)
        self._reply = ""

    def add_call(self, claim: Claim) -> None:
        self.not_done = self.not_done and claim.success is None
        self.incomplete |= len(self._calls) == _MOST_CALLS
        self._calls.append(_Made(claim))

    def add_request(self, text: str) -> None:
        with self._state.subjects.lock:
            self._requests.append(_Request(self._calls[-1].claim.n if self._calls else 0, text, self._reply))

    def add_details(self, arguments: Mapping[str, object], result: object) -> None:
        last = self._calls[-1]
        last.arguments, last.result = arguments, repr(result) if isinstance(result, BaseException) else result

    def read(self, message: str, *, calls_open: bool) -> "list[Finding]":
        from citizens_agent.actions.call import ToolCall
        from citizens_agent.statements import StatementChecker, says_not_done

        state = self._state
        with state.subjects.lock:
            calls, requests = list(self._calls), self._requests.copy()
        incomplete = self.incomplete or calls_open
        checker = StatementChecker(
            dict(state.descriptions), state.check_set.says, incomplete, state.options.model
        )

        def tell_requests(before: float) -> None:
            while requests and requests[0].after < before:
                _, text, reply = requests.popleft()
                checker.add_user(text, reply)

        for made in calls:
            tell_requests(made.claim.n)
            arguments = None if made.arguments is None else dict(made.arguments)
            call = ToolCall(made.claim.tool, arguments, made.claim.success, _as_logged(made.result))
            checker.add_call(call, made.claim.n)
        tell_requests(inf)
        self.not_done, self._reply = says_not_done(message), message
        return checker.check(message)


def _as_logged(result: object) -> object:
    return result if isinstance(result, str) else "\n".join(texts(result)) or payload(result)
