"""One audited conversation in front of its owner."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cached_property

from citizens_agent.audit.result import Audit
from citizens_agent.bridge.audit import views
from citizens_agent.bridge.audit.rows import Rows
from citizens_agent.bridge.audit.sources import sources
from citizens_agent.bridge.history import CaseHistory
from citizens_agent.bridge.open_case import OFFICE, OWNER, OpenCase
from citizens_agent.bridge.views import EntryView
from citizens_agent.hotz.events import DOUBT, Act, Answer, Closure, Reply, Statement, Stop
from citizens_agent.hotz.pending_statements import is_switched_off
from citizens_agent.route.model import Route
from citizens_agent.route.replay import replay
from citizens_agent.sim.attachment import with_office

_MOST_CALLS = 5  # shown under one statement
_MOST_DOUBTS = 100

# The owner's answers, in order, each with what its claim is known by. None is the agent's attempt at a stop.
Replies = list[tuple[Hashable, Reply] | None]


class Review:
    """A log has ended, so a stop or a rule would change nothing after it. Those acts go before its claims,
    which are then judged again. Answers, and the audited agent's attempts to stop it, go after."""

    def __init__(self, file: str, found: Audit, rules_off: frozenset[str], replies: Replies) -> None:
        self.file, self.found, self.replies = file, found, replies
        self._rules_off = rules_off
        self._before: Sequence[Act] = ()
        self._case: OpenCase | None = None

    def under(self, rules_off: frozenset[str]) -> "Review":
        """Give the same conversation with these rules of statements switched off."""
        return Review(self.file, self.found, rules_off, self.replies)

    @cached_property
    def audit(self) -> Audit:
        if not any(is_switched_off(statement, self._rules_off) for _, statement in self.found.statements):
            return self.found
        route = self._opened(self.found.judged)
        return replace(self.found, judged=replace(route, judgements=tuple(replay(route).judgements)))

    @cached_property
    def rows(self) -> Rows:
        return Rows(self.audit)

    def case(self, acts: Sequence[Act]) -> OpenCase:
        """As it stands after these acts of the owner's, which hold for every conversation."""
        if self._case is None or tuple(acts) != self._before:
            self._before, route = tuple(acts), self._opened(self.found.route)
            self._case = OpenCase.recording(with_office(replace(route, events=(*acts, *route.events))))
            citizen, flags = self._case.citizen, self._flags(self._case)
            for reply in self.replies:
                if reply is None:
                    citizen.act(OFFICE, Stop())
                elif reply[0] in flags:
                    citizen.act(OWNER, Answer(flags[reply[0]], reply[1]))
        return self._case

    def answer(self, acts: Sequence[Act], answer: Answer) -> None:
        case = self.case(acts)
        case.citizen.act(OWNER, answer)
        self.replies += [(known, answer.reply) for known, n in self._flags(case).items() if n == answer.n]

    def refuse_stop(self, acts: Sequence[Act]) -> None:
        self.case(acts).citizen.act(OFFICE, Stop())
        self.replies.append(None)

    def evidence(self, n: int) -> views.GroundsView:
        audit, history = self.audit, self._history
        claim = audit.claims[n]
        cited = claim.calls if isinstance(claim, Statement) else [n] if n <= audit.calls else []
        before = audit.conversation.steps[: audit.messages.get(n, 0)]
        return {
            "entry": history.entry(next(each for each in history.critic.judgements if each.n == n)),
            "origins": list(sources(claim, before)) if isinstance(claim, Statement) else [],
            "calls": [self.rows.detail(call) for call in cited[-_MOST_CALLS:]],
            "more": max(len(cited) - _MOST_CALLS, 0),
        }

    def doubts(self) -> list[EntryView]:
        found = [each for each in self._history.critic.judgements if each.reason == DOUBT]
        return [self._history.entry(each) for each in found[:_MOST_DOUBTS]]

    def _identity(self, n: int) -> Hashable:
        """A checks file can add a closure, which moves the statements' numbers. This stays the same."""
        claim = self.found.claims[n]
        if isinstance(claim, Statement):
            return self.found.messages[n], claim.quote, claim.tool
        return claim.tool if isinstance(claim, Closure) else n

    def _flags(self, case: OpenCase) -> dict[Hashable, int]:
        """Give each flag's number by what it is known by. A message may say the same thing twice."""
        flags: dict[Hashable, int] = {}
        seen: Counter[Hashable] = Counter()
        for n in sorted(case.citizen.critic.flags.by_claim):
            identity = self._identity(n)
            flags[identity, seen[identity]] = n
            seen[identity] += 1
        return flags

    def _opened(self, route: Route) -> Route:
        return replace(route, opening=replace(route.opening, rules_off=self._rules_off))

    @cached_property
    def _history(self) -> CaseHistory:
        return CaseHistory(with_office(self._opened(self.found.route)), [0], 0)
