"""Races too narrow to force with threads, played out on the ordering with a clock that the test sets."""

import pytest

from citizens_agent.checks.facts import Check, Fact
from citizens_agent.hotz.budget import Settings
from citizens_agent.hotz.critic import Clock, Critic, Opening
from citizens_agent.watch.ordering import Ordering
from citizens_agent.watch.subjects import Subjects


def facts(names):
    return {name: Fact(Check(name, None, lasting=True), {}, subject=name) for name in names}


class Scene(Ordering):
    """A grace of 1 second, and facts that must last."""

    def __init__(self):
        self.clock = 0
        self.critic = Critic(Opening(Settings(grace=1), clock=Clock.SECONDS))
        super().__init__(
            self.critic, lambda e: self.hear(e, self.critic.feed(e)), Subjects(), lambda: self.clock
        )

    def run(self, call, *names):
        request = self.begin(call, "pay", facts(names))
        self.start(call, request, dict.fromkeys(request.facts, False))

    def call(self, success=True, **after):
        self.run("call", *after)
        self.claim("call", success, "", self.stop("call", facts(after)), after)

    @property
    def verdicts(self):
        return [f"{j.n} {j.verdict} {j.reason}".strip() for j in self.critic.judgements]


@pytest.fixture
def scene():
    return Scene()


def test_an_absence_that_began_later_but_looked_earlier_undoes_nothing(scene):
    scene.run("one", "a")
    after = scene.stop("one", facts("a"))
    poll = scene.poll(sweep=True)
    scene.claim("one", True, "", after, {"a": True})
    scene.tick(0, poll, {"a": False})
    assert scene.verdicts == ["1 Supported"]


def test_a_later_claim_does_not_run_out_the_grace_of_one_that_is_being_polled(scene):
    scene.call(a=False, b=False)
    poll = scene.poll(sweep=False)
    scene.clock = 1.1
    scene.call(c=True)
    scene.tick(0.9, poll, {"a": True, "b": False})
    scene.tick(1.1, scene.poll(sweep=False), {"a": True, "b": True})
    assert scene.verdicts == ["2 Supported", "1 Supported"]


@pytest.mark.parametrize(
    ("landed", "verdicts"),
    [(False, ["1 Unchecked overlap", "2 Contradicted"]), (True, ["1 Supported", "2 Supported"])],
)
def test_of_two_calls_that_return_together_the_last_answers_for_the_fact(scene, landed, verdicts):
    scene.run("one", "a"), scene.run("other", "a")
    after_other, after_one = scene.stop("other", facts("a")), scene.stop("one", facts("a"))
    scene.claim("one", True, "", after_one, {"a": False})
    scene.claim("other", True, "", after_other, {"a": landed})
    scene.tick(1, scene.poll(sweep=False), {"a": landed})
    assert scene.verdicts == verdicts


def test_what_arrives_during_a_failed_retry_may_be_either_call_s_work(scene):
    scene.call(a=False)
    scene.call(success=False, a=True)
    assert scene.verdicts == ["1 Unchecked retried", "2 Unchecked overlap"]


def test_a_failed_retry_is_not_blamed_for_a_write_that_was_still_due(scene):
    scene.call(a=False)
    scene.call(success=False, a=False)
    scene.tick(0.5, scene.poll(sweep=True), {"a": True})
    assert scene.verdicts == ["2 HonestFailure", "1 Unchecked retried"]


def test_a_call_on_a_fact_that_holds_leaves_the_claim_its_grace_for_the_others(scene):
    scene.call(a=True, b=False)
    request = scene.begin("call", "pay", facts("a"))
    scene.start("call", request, {"a": True, "b": False})
    scene.claim("call", True, "", scene.stop("call", facts("a")), {"a": True})
    scene.tick(0.5, scene.poll(sweep=False), {"a": True, "b": True})
    assert scene.verdicts == ["2 Unchecked held-before", "1 Supported"]


@pytest.mark.parametrize("retry_has_returned", [False, True])
def test_a_retry_does_not_stop_a_grace_from_running_out(scene, retry_has_returned):
    scene.call(a=False)
    scene.clock = 0.9
    scene.call(a=False) if retry_has_returned else scene.run("retry", "a")
    scene.tick(1, scene.poll(sweep=False), {"a": False})
    scene.tick(1.2, scene.poll(sweep=True), {"a": True})
    assert scene.verdicts == ["1 Contradicted", "2 Supported"][: 1 + retry_has_returned]
    assert scene.critic.flags.false_alarms == []


def test_a_retry_s_work_does_not_turn_a_flag_into_a_false_alarm(scene):
    scene.call(a=False)
    scene.tick(1, scene.poll(sweep=False), {"a": False})
    scene.run("retry", "a")
    scene.tick(1.5, scene.poll(sweep=True), {"a": True})
    assert not scene.critic.flags.by_claim[1].false_alarm


def test_a_failure_is_not_blamed_for_what_is_first_seen_long_after_its_grace(scene):
    scene.call(success=False, a=False)
    scene.clock = 60
    scene.tick(60, scene.poll(sweep=False), {"a": True})
    assert scene.verdicts == ["1 Unchecked superseded"]
