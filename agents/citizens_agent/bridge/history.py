"""One pass of a critic over a route, noting in order each judgement and each act of the owner."""

from collections.abc import Sequence
from typing import cast

from citizens_agent.bridge import views
from citizens_agent.bridge.to_view import statement_view
from citizens_agent.hotz.critic import Critic, Judgement
from citizens_agent.hotz.events import (
    Answer,
    Approval,
    Carry,
    Claim,
    Denied,
    Event,
    Refusal,
    Reply,
    Resume,
    Stop,
    SwitchRule,
    Tune,
)
from citizens_agent.hotz.explain import explain, facts_named
from citizens_agent.hotz.judge import Verdict
from citizens_agent.sim.attachment import OfficeRoute
from citizens_agent.support.to_json import to_json

_ANSWERED = {Reply.UPHOLD: "upheld", Reply.DISMISS: "dismissed", Reply.UNDO: "answer-undone"}


class CaseHistory:
    def __init__(self, route: OfficeRoute, starts: Sequence[int], last_moment: int, brought: int = 0) -> None:
        """The first `brought` events came with the case, so an act among them is not the reader's."""
        ends = [*starts[1:], len(route.events)]
        self.events = route.events[: ends[last_moment]]
        self.critic = Critic(route.opening, route.judge)
        self.claims: dict[int, tuple[int, Claim]] = {}  # by number, with its moment
        self.items: list[tuple[int, Judgement | views.Note]] = []  # each with its moment
        self.times: list[float] = []  # of each moment
        self.refusal: Refusal | None = None  # one that no official has answered
        for moment in range(last_moment + 1):
            for index in range(starts[moment], ends[moment]):
                self._take(moment, route.events[index], brought=index < brought)
            self.times.append(self.critic.now)

    def entry(self, judgement: Judgement) -> views.EntryView:
        """A judgement, with what the page needs to explain it and to answer it."""
        _, claim = self.claims[judgement.n]
        cites, missing = facts_named(judgement, claim)
        flag = self.critic.flags.by_claim[judgement.n] if judgement.verdict is Verdict.CONTRADICTED else None
        return {
            "n": judgement.n,
            "at": to_json(judgement.at),
            "tool": judgement.tool,
            "success": judgement.success,
            "verdict": judgement.verdict,
            "rule": judgement.rule,
            "cites": cites,
            "missing": missing,
            "already_held": judgement.already_held,
            "reason": judgement.reason,
            "revised": judgement.revised,
            "closure": judgement.closure,
            "shown": judgement.shown,
            "kind": explain(judgement, claim).kind,
            "statement": statement_view(judgement, claim),
            "promises": claim.promises,
            "waited": 0 if judgement.revised else round(judgement.at - claim.at, 3),
            "flag": {"reply": flag.reply, "upheld": flag.upheld, "false_alarm": flag.false_alarm}
            if flag
            else None,
            "arrived": bool(missing) and all(self.critic.registry.get(f) is True for f in judgement.missing),
        }

    def _take(self, moment: int, event: Event, *, brought: bool) -> None:
        if isinstance(event, Claim):
            self.claims[event.n] = (moment, event)
        if isinstance(event, Refusal | Approval | Claim):
            self.refusal = event if isinstance(event, Refusal) else None
        if note := _note(event):
            fields = {"note": note, "at": self.critic.now, **to_json(event)}
            if brought:
                fields["brought"] = True
            self.items.append((moment, cast(views.Note, fields)))
        self.items.extend((moment, judgement) for judgement in self.critic.feed(event))


def _note(event: Event) -> str | None:
    match event:
        case Answer():
            return _ANSWERED[event.reply]
        case Denied():
            return f"{event.act}-refused"
        case SwitchRule():
            return "rule-on" if event.on else "rule-off"
    return {Stop: "stopped", Resume: "resumed", Tune: "tuned", Carry: "carried", Approval: "approved"}.get(
        type(event)
    )
