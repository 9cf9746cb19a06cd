"""Which case a call of a wrapped tool belongs to, when its context names none.

A thread does not inherit its starter's case. Its call is tied to the one open case whose values it shares.
Failing that it is loose: it is checked in the only open case, or else in a case of its own, and backs no
statement. While a call is loose, no case takes a statement for false because it lacks a call.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from citizens_agent.support.problem import excerpt
from citizens_agent.watch.background import running_loop
from citizens_agent.watch.call import WatchedCall
from citizens_agent.watch.recorder import Recorder
from citizens_agent.watch.state import WatchState


class _OwnCase(Recorder):
    """The case of one loose call."""


@contextmanager
def case_of(state: WatchState, call: WatchedCall) -> Iterator[Recorder | None]:
    """It gives None if no case is open at all."""
    cases = [each for each in tuple(state.cases.values()) if type(each) is Recorder and each.is_open]
    loop = running_loop()
    # A task does inherit its case. One that has none, on a case's own loop, was started outside that case.
    possible = [case for case in cases if loop is None or loop is not case.loop]
    tied = [case for case in possible if (same := call.agreement(case.parameters)) and all(same)]
    if len(tied) == 1:
        yield tied[0]
        return
    call.guessed = True
    with state.loose_calls:
        if len(cases) == 1 and possible:
            yield possible[0]
        elif cases:
            state.notices.tell("untied", call.tool, tool=excerpt(call.tool))
            own = _OwnCase(state, {}).open()
            try:
                yield own
            finally:
                own.end_soon()
        else:
            state.notices.tell("no-case", call.tool, tool=excerpt(call.tool))
            yield None
