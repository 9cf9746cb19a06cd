"""One audited conversation in front of the reader, who owns the agent that checked it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from citizens_agent.audit.result import Audit
from citizens_agent.bridge.audit import views
from citizens_agent.bridge.audit.rows import Rows
from citizens_agent.bridge.history import CaseHistory
from citizens_agent.bridge.open_case import OFFICE, OWNER, OpenCase
from citizens_agent.hotz.events import Act, Answer, Statement, Stop
from citizens_agent.sim.attachment import with_office

_MOST_CALLS = 5  # shown under one statement


class Review:
    """A log has ended, so a stop or a rule would change nothing after it. Those acts go before its claims,
    which are then judged again. Answers, and the audited agent's attempts to stop it, go after."""

    def __init__(self, audit: Audit) -> None:
        self.audit = audit
        self._before: Sequence[Act] = ()
        self._after: list[Answer | Stop] = []
        self._case: OpenCase | None = None

    @cached_property
    def rows(self) -> Rows:
        return Rows(self.audit)

    def case(self, acts: Sequence[Act]) -> OpenCase:
        """As it stands after these acts of the owner's, which hold for every conversation."""
        if self._case is None or tuple(acts) != self._before:
            self._before, route = tuple(acts), self.audit.route
            self._case = OpenCase.recording(with_office(replace(route, events=(*acts, *route.events))))
            for act in self._after:
                self._case.citizen.act(OWNER if isinstance(act, Answer) else OFFICE, act)
        return self._case

    def answer(self, acts: Sequence[Act], answer: Answer) -> None:
        self.case(acts).citizen.act(OWNER, answer)
        self._after.append(answer)

    def refuse_stop(self, acts: Sequence[Act]) -> None:
        self.case(acts).citizen.act(OFFICE, Stop())
        self._after.append(Stop())

    def evidence(self, n: int) -> views.Grounds:
        claim = self.audit.claims[n]
        cited = claim.calls if isinstance(claim, Statement) else [n] if n <= self.audit.calls else []
        history, judgements = self._history, self._history.critic.judgements
        return {
            "entry": history.entry(next(each for each in judgements if each.n == n)),
            "calls": [self.rows.detail(call) for call in cited[-_MOST_CALLS:]],
            "more": max(len(cited) - _MOST_CALLS, 0),
        }

    @cached_property
    def _history(self) -> CaseHistory:
        return CaseHistory(with_office(self.audit.route), [0], 0)
