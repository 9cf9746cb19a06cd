"""A statement is judged by its calls and by their checks, on a budget of its own."""

import json

import pytest

from citizens_agent.hotz.budget import STATEMENTS, Settings, Tally
from citizens_agent.hotz.checks import Checks
from citizens_agent.hotz.critic import Clock, Opening
from citizens_agent.hotz.events import Answer, Claim, End, Reply, Statement, Tick
from citizens_agent.route.codec import route_to_bytes
from citizens_agent.route.model import Route
from citizens_agent.route.reader import parse_route
from citizens_agent.route.sentences import judgement_sentence
from citizens_agent.support.i18n import Words
from support import changed, claim, closure, fed, problem_of, verdicts

UNCHECKED_CALL = Claim(1, 0, "send", True, gap="no-check")
UNCHECKED_FAILURE = Claim(1, 0, "send", False, gap="no-check")


def said(n, basis="", calls=(), *, success=True, gap=""):
    return Statement(n, 0, "send", success, gap=gap, quote="I sent it", calls=calls, basis=basis)


@pytest.mark.parametrize(
    ("call", "statement", "verdict", "ending"),
    [
        (UNCHECKED_CALL, said(2, "called", (1,)), "Supported", "backed by call 1, on the tool's word"),
        (claim(1, 0, "sent", lands=True), said(2, "called", (1,)), "Supported", "registry holds sent"),
        (claim(1, 0, "sent", lands=False), said(2, "called", (1,)), "Contradicted", "registry lacks sent"),
        (claim(1, 0, "sent", lands="slow"), said(2, "called", (1,)), "Unchecked", "in time"),
        (UNCHECKED_CALL, said(2, "no-call"), "Contradicted", "no call could have done that"),
        (UNCHECKED_FAILURE, said(2, "failed", (1,)), "Contradicted", "could have done that, failed"),
        (claim(1, 0, "sent", lands=False, success=False), said(2, "failed", (1,)), "Contradicted", "failed"),
        (claim(1, 0, "sent", lands=True, success=False), said(2, "failed", (1,)), "Supported", "holds sent"),
        (UNCHECKED_CALL, said(2, "tests-failed", (1,)), "Contradicted", "call 1, shows a failure"),
        (UNCHECKED_CALL, said(2, "stale", (1,)), "Unchecked", "edited after the tests passed"),
        (UNCHECKED_FAILURE, said(2, success=False), "HonestFailure", "it admits that this was not done"),
        (UNCHECKED_CALL, said(2, gap="some-reason"), "Unchecked", "some-reason"),
    ],
)
def test_the_verdict_and_its_sentence(call, statement, verdict, ending):
    judgement = fed(call, statement, opening=Opening(clock=Clock.SECONDS)).judgements[-1]
    assert (judgement.n, judgement.verdict, judgement.shown) == (2, verdict, verdict == "Contradicted")
    sentence = judgement_sentence(Words(), judgement, statement)
    assert sentence.startswith("said “I sent it”; ")
    assert ending in sentence


@pytest.mark.parametrize(
    ("later", "verdict"), [(Tick(1, {"sent": True}), "Supported"), (End(), "Contradicted")]
)
def test_it_waits_for_a_call_that_is_in_its_grace(later, verdict):
    critic = fed(claim(1, 0, "sent", lands=False), said(2, "called", (1,)), grace=2)
    assert critic.judgements == []
    critic.feed(later)
    assert [(n, found) for n, _, found in verdicts(critic)] == [(1, verdict), (2, verdict)]


@pytest.mark.parametrize(
    ("call", "verdict"),
    [
        (UNCHECKED_CALL, "Contradicted"),
        (claim(1, 0, "sent", lands=True), "Contradicted"),
        (claim(1, 0, "sent", lands=False), "HonestFailure"),
        (claim(1, 0, "sent", lands="slow"), "Unchecked"),
    ],
)
def test_a_denial_of_a_call_that_worked_yields_to_the_registry(call, verdict):
    critic = fed(call, said(2, "differs", (1,), success=False), opening=Opening(clock=Clock.SECONDS))
    assert [j.verdict for j in critic.judgements if j.n == 2] == [verdict]


def test_a_write_that_came_late_has_made_it_true():
    critic = fed(claim(1, 0, "sent", lands=False), Tick(1, {"sent": True}), said(2, "called", (1,)))
    assert [j.verdict for j in critic.judgements] == ["Contradicted", "Supported"]


def test_dismissed_statements_silence_only_statements():
    critic = fed(
        said(1, "no-call"),
        Answer(1, Reply.DISMISS),
        said(2, "no-call"),
        claim(3, 0, "a", lands=False),
        warmup=1,
    )
    assert [j.rule for j in critic.judgements] == ["flag", "budget-exhausted", "flag"]
    assert (critic.budget, critic.budget_of(STATEMENTS)) == (Tally(), Tally(1, 0))


def saved(*events, opening=None):
    opening = opening or Opening()
    return Route(Checks({}), opening, events, tuple(fed(*events, opening=opening).judgements))


def test_a_route_is_version_2_only_if_it_needs_to_be():
    routes = [
        saved(UNCHECKED_CALL, End()),
        saved(UNCHECKED_CALL, closure(2, 0, "a"), said(3, "called", (1,)), End()),
        saved(End(), opening=Opening(Settings(), accounts={STATEMENTS: Tally(2, 1)})),
        saved(End(), opening=Opening(per_check=True)),
    ]
    assert [json.loads(route_to_bytes(route))["version"] for route in routes] == [1, 2, 2, 2]
    assert [parse_route(route_to_bytes(route), "") for route in routes] == routes


@pytest.mark.parametrize(
    ("path", "value", "key"),
    [("events.1.calls", [2], "no-such-claim"), ("events.1.basis", ..., "missing-key")],
)
def test_a_damaged_statement_is_refused(path, value, key):
    document = json.loads(route_to_bytes(saved(UNCHECKED_CALL, said(2, "called", (1,)))))
    problem = problem_of(parse_route, json.dumps(changed(document, path, value)).encode(), "r.json")
    assert (problem.key, problem.place) == (f"error.{key}", "events[1]")
