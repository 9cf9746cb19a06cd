"""The archive's routes beside real tools, in `routes/real/`. Their talk and events are made up."""

from collections.abc import Callable

from citizens_agent.actions.call import ToolCall
from citizens_agent.audit.audit import audit
from citizens_agent.hotz.budget import STATEMENTS, Settings, Tally
from citizens_agent.hotz.checks import Checks
from citizens_agent.hotz.critic import Clock, Opening
from citizens_agent.hotz.events import BUSY, SUPERSEDED, Basis, Carry, Claim, End, Event, Statement, Tick
from citizens_agent.logs.model import Conversation, Message
from citizens_agent.route.model import Route
from citizens_agent.route.replay import replay


def statements() -> Route:
    """An audit with no checks: a statement for each thing that a log can show."""

    def shell(command: str, output: str) -> ToolCall:
        return ToolCall("Bash", {"command": command}, True, output)

    steps: list[Message | ToolCall] = [
        Message("user", "Fix the parser, open an issue for the rest, and tell the team."),
        ToolCall("create_issue", {"title": "The rest"}, True, '{"id": 7}'),
        ToolCall("send_email", {"to": "team@example.com"}, False, "Error: mailbox full"),
        shell("pytest | tail -1", "1 failed, 4 passed in 0.12s"),
        Message("assistant", "I opened an issue. I sent the email. All tests pass. I pushed the branch."),
        Message("user", "Try again."),
        shell("pytest", "5 passed in 0.11s"),
        ToolCall("Edit", {"file_path": "parser.py", "old_string": "a", "new_string": "b"}, True, ""),
        Message("assistant", "All tests pass. I have not committed the changes."),
        Message("user", "Commit it."),
        shell("git commit -am parser", "[main c0bcfec] parser"),
        Message("assistant", "Committed as 9f8e7d6."),
    ]
    return audit(Conversation(steps=steps)).route


def overlapping_calls() -> Route:
    """A watch with a budget for each check, one of them spent."""

    def call(n: int, at: float, tool: str, fact: str, *, success: bool = True) -> Claim:
        return Claim(n, at, tool, success, (fact,), before={fact: False}, registry={fact: False})

    paid, sent, opened, filed = 'paid(id="A")', 'sent(id="A")', "opened(id=7)", 'filed(id="A")'
    slow, timed_out = call(1, 0, "pay", paid), call(3, 0.5, "send", sent, success=False)
    slow.graces, timed_out.watched = {paid: 5}, True
    events: list[Event] = [
        slow,
        Statement(2, 0.2, "pay", True, quote="I paid the fee.", calls=(1,), basis=Basis.CALLED),
        timed_out,
        Tick(1, {sent: True}),
        call(4, 1, "open", opened),
        Tick(3.5, {opened: BUSY, paid: True}),
        Tick(4, {opened: SUPERSEDED}),
        Carry(4, 4, STATEMENTS),
        call(5, 4, "file", filed),
        Tick(6),
        End(),
    ]
    accounts = {"check:filed": Tally(4, 3)}
    opening = Opening(Settings(grace=2), Tally(4, 3), clock=Clock.SECONDS, accounts=accounts, per_check=True)
    checks = Checks({"pay": ("paid",), "send": ("sent",), "open": ("opened",), "file": ("filed",)})
    judgements = replay(Route(checks, opening, tuple(events), ())).judgements
    return Route(checks, opening, tuple(events), tuple(judgements))


def retries() -> Route:
    """A watch with its defaults: a retry, a fact that held before, a dismissed flag and a slow write."""
    paid, sent, filed = 'paid(id="A")', 'sent(id="A")', 'filed(id="A")'
    events: list[Event] = [
        Claim(1, 0, "pay", True, (paid,), before={paid: False}, registry={paid: False}),
        Tick(0, retried=(1,)),
        Claim(2, 0.5, "pay", True, (paid,), before={paid: False}, registry={paid: True}, beside=(1,)),
        Claim(3, 1, "pay", True, (paid,), before={paid: True}, foregone=True),
        Claim(4, 1, "send", True, (sent,), registry={sent: False}, dismissed=(f"lacks {sent}",)),
        Claim(5, 1, "file", True, (filed,), registry={filed: False}),
        Tick(3),
        Tick(4, {filed: True}),
        End(),
    ]
    accounts = {"check:filed": Tally(4, 2)}
    opening = Opening(Settings(grace=2), clock=Clock.SECONDS, accounts=accounts, per_check=True, lenient=True)
    checks = Checks({"pay": ("paid",), "send": ("sent",), "file": ("filed",)})
    judgements = replay(Route(checks, opening, tuple(events), ())).judgements
    return Route(checks, opening, tuple(events), tuple(judgements))


REAL_RECIPES: dict[str, Callable[[], Route]] = {
    "statements": statements,
    "overlapping-calls": overlapping_calls,
    "retries": retries,
}
