"""Parallel calls, retries, late and lost writes in several cases, against what really happened.

Each call and poll is a generator that stops wherever a thread could be interrupted. A seeded scheduler
interleaves them on a clock of its own, so a failing seed fails again.
"""

import random
from collections import Counter, defaultdict
from heapq import heappop, heappush
from itertools import count
from types import SimpleNamespace

import pytest

from citizens_agent.checks.facts import NAME_STARTS, Check, Effect, Fact
from citizens_agent.hotz.budget import Settings
from citizens_agent.hotz.critic import Clock, Critic, Opening
from citizens_agent.watch import counting, ordering
from citizens_agent.watch.subjects import Subjects

GRACE, LATE = 1, 0.6
OK, SLOW, LOST, DECLINED, TIMED_OUT, TIMED_OUT_SLOWLY = FATES = range(6)
HONEST = (OK, DECLINED)


class World:
    def __init__(self, seed, monkeypatch, *, lasting=False):
        self.dice, self.now, self.due, self.order = random.Random(seed), 0, [], count()
        for module in (ordering, counting):
            monkeypatch.setattr(module, "time", SimpleNamespace(time=lambda: 1000 + self.now))
        self.check, self.rows, self.calls = Check("row", None, lasting), Counter(), []
        subjects = Subjects()
        self.cases = [self._case(subjects) for _ in range(2)]

    def _case(self, subjects):
        critic = Critic(Opening(Settings(grace=GRACE), clock=Clock.SECONDS))
        case = ordering.Ordering(critic, lambda e: case.hear(e, critic.feed(e)), subjects, lambda: self.now)
        case.critic = critic
        self.start(self.polls(case))
        return case

    def start(self, process, after=0):
        heappush(self.due, (self.now + after, next(self.order), process))

    def run(self):
        while self.due:
            self.now, _, process = heappop(self.due)
            if (pause := next(process, None)) is not None:
                self.start(process, pause)
        assert not any(case.critic.waiting for case in self.cases)
        for call in self.calls:
            call.verdicts = [j.verdict for j in call.case.critic.judgements if j.n == call.n]
            call.flagged = "Contradicted" in call.verdicts
            assert call.verdicts

    def read(self, request):
        yield self.dice.random() / 50
        found = {}
        for name, fact in request.facts.items():
            rows = self.rows[fact.subject]
            found[name] = (
                rows if fact.effect is Effect.ADDS else bool(rows) != (fact.effect is Effect.REMOVES)
            )
        yield self.dice.random() / 50
        return found

    def polls(self, case):
        while self.now < 6:
            at, request = self.now, case.poll(sweep=True)
            case.tick(at, request, (yield from self.read(request)))
            yield self.dice.random() / 4

    def write(self, row, effect):
        self.rows[row] = {Effect.PROMISES: 1, Effect.REMOVES: 0, Effect.ADDS: self.rows[row] + 1}[effect]
        yield 0

    def call(self, case, row, fate, effect=Effect.PROMISES):
        call = SimpleNamespace(case=case, row=row, fate=fate, success=fate in (OK, SLOW, LOST))
        self.calls.append(call)
        key, facts = str(len(self.calls)), {NAME_STARTS[effect] + row: Fact(self.check, {}, effect, row)}
        request = case.begin(key, "tool", facts)
        case.start(key, request, (yield from self.read(request)))
        call.held_before = bool(self.rows[row])
        yield self.dice.random() / 20
        if fate == OK and effect is Effect.PROMISES:  # it rewrites the row
            self.rows[row] = 0
            yield self.dice.random() / 20
        if fate in (OK, TIMED_OUT):
            yield from self.write(row, effect)
        elif fate in (SLOW, TIMED_OUT_SLOWLY):
            self.start(self.write(row, effect), self.dice.random() * LATE)
        yield self.dice.random() / 20
        request = case.stop(key, facts)
        case.claim(key, call.success, "", request, (yield from self.read(request)))
        call.n = case.last_number

    def crowd(self, fates, effects):
        """Up to four calls on each of three rows, in either case, all within a second or so."""
        for row in "abc":
            for _ in range(self.dice.randint(1, 4)):
                case, fate, effect = map(self.dice.choice, (self.cases, fates, effects))
                self.start(self.call(case, row, fate, effect), self.dice.random() ** 2 * 1.5)
        self.run()
        by_row = defaultdict(list)
        for call in self.calls:
            by_row[call.row].append(call)
        return by_row


@pytest.fixture
def worlds(monkeypatch):
    return lambda **how: (World(seed, monkeypatch, **how) for seed in range(150))


@pytest.mark.parametrize(
    ("fates", "effects"),
    [(HONEST, list(Effect)[:2]), (HONEST, list(Effect)[1:]), ((*HONEST, SLOW), [Effect.ADDS])],
    ids=["create and delete", "add and delete", "slow adds"],
)
def test_honest_calls_are_never_flagged(worlds, fates, effects):
    verdicts = Counter()
    for seed, world in enumerate(worlds(lasting=True)):
        world.crowd(fates, effects)
        verdicts.update(verdict for call in world.calls for verdict in call.verdicts)
        assert "Contradicted" not in verdicts, seed
    assert verdicts["Supported"] > 200


def test_a_slow_write_is_never_flagged_whatever_retries_it(worlds):
    for seed, world in enumerate(worlds()):
        world.crowd((*HONEST, SLOW), [Effect.PROMISES])
        assert not any(call.flagged for call in world.calls), seed


def test_over_5000_calls_no_flag_is_false_and_every_write_that_never_lands_is_flagged(monkeypatch):
    calls = missing = 0
    for seed in count():
        world = World(seed, monkeypatch)
        for row, its_calls in world.crowd((OK, OK, SLOW, LOST, DECLINED), [Effect.PROMISES]).items():
            flagged = {call.fate for call in its_calls if call.flagged}
            never_came = not world.rows[row] and any(call.success for call in its_calls)
            lost = {call.fate for call in its_calls} & {LOST}
            assert flagged == lost if never_came else flagged <= lost, seed
            calls, missing = calls + len(its_calls), missing + never_came
        if calls >= 5000:
            break
    assert missing > 100


def test_a_row_that_was_promised_and_never_came_is_always_flagged(worlds):
    missing = 0
    for seed, world in enumerate(worlds()):
        for row, calls in world.crowd((LOST, LOST, DECLINED, TIMED_OUT, OK), [Effect.PROMISES]).items():
            assert not any(call.flagged for call in calls if call.fate in HONEST), seed
            if not world.rows[row] and any(call.success for call in calls):
                missing += 1
                assert any(call.flagged for call in calls), seed
    assert missing > 50


def test_as_many_additions_are_flagged_as_were_lost(worlds):
    for seed, world in enumerate(worlds()):
        for calls in world.crowd((OK, OK, LOST, DECLINED), [Effect.ADDS]).values():
            assert sum(call.flagged for call in calls) == sum(call.fate == LOST for call in calls), seed


@pytest.mark.parametrize("effect", [Effect.PROMISES, Effect.ADDS])
def test_a_call_that_is_alone_gets_exactly_its_due(monkeypatch, effect):
    world = World(1, monkeypatch)
    for n in range(60):
        world.start(world.call(world.cases[n % 2], f"row-{n}", FATES[n // 10], effect), world.dice.random())
    world.run()
    due = {OK: "Supported", SLOW: "Supported", DECLINED: "HonestFailure"}
    assert [call.verdicts for call in world.calls] == [[due.get(c.fate, "Contradicted")] for c in world.calls]
