"""Cases, flags and answers, in SQLite and in PostgreSQL."""

import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from citizens_agent import Problem
from citizens_agent.hotz.budget import STATEMENTS, Settings, Tally
from citizens_agent.hotz.events import Answer, Basis, Reply, Resume, Stop, SwitchRule, Tick, Tune
from citizens_agent.route.reader import read_route
from citizens_agent.route.replay import diff, replay
from citizens_agent.store import pruning, reports
from stored_cases import OPENING, Run, budget, child, lost_write

pytestmark = pytest.mark.slow


def test_the_store_counts_flags_as_the_critic_does(store):
    run = Run(store)
    run.pay(fact="paid"), run.pay(True), run.pay(fact="sent"), run.pay("slow")
    run.say("I paid", calls=(1,), basis=Basis.CALLED)
    run.feed(Tick(1, {"sent": True}))  # a false alarm
    run.feed(Stop())
    run.pay()  # logged, so it never settles by itself
    route = read_route(run.end())
    assert diff(route.judgements, replay(route).judgements) == []
    assert store.record.tallies == run.critic.flags.tallies
    assert (budget(store), budget(store, "check:sent"), budget(store, STATEMENTS)) == ((2, 1), (1, 0), (1, 1))
    assert reports.summary(store).total == reports.Counts(claims=6, shown=3, withheld=1, unchecked=1)
    assert [entry.judgement.n for *_, entry in reports.filter_log(store, 2)] == [6, 4, 2]
    assert [path for path in store.journals.iterdir() if path.is_file()] == []


def test_an_answer_from_another_process_reaches_an_open_case_once(store, connect, url):
    run = Run(store)
    flag = run.pay()
    assert store.sync() == []
    connect(url).answer(flag, Reply.DISMISS)
    assert store.sync() == [(run.case, Answer(1, Reply.DISMISS))]
    assert run.case.counted[""] == store.record.tally() == Tally(1, 0)
    run.feed(Answer(1, Reply.DISMISS))
    assert store.sync() == []
    assert sum(isinstance(event, Answer) for event in read_route(run.end()).events) == 1
    assert budget(store) == (1, 0)


def test_an_answer_that_comes_as_the_case_ends_is_in_its_route(store, connect, url):
    run = Run(store)
    flag = run.pay()
    store.sync()
    connect(url).answer(flag, Reply.DISMISS)
    assert replay(read_route(run.end())).tally == store.record.tally() == Tally(1, 0)


@pytest.mark.parametrize("laid_out", [True, False])
def test_a_later_answer_replaces_the_last_in_the_budget_and_the_route(connect, laid_out):
    store = connect()
    flag, route = lost_write(store)
    if not laid_out:
        route.write_text(json.dumps(json.loads(route.read_bytes())))
    for reply, upheld in [("dismiss", 0), ("dismiss", 0), ("uphold", 1), ("dismiss", 0), ("undo", 1)]:
        store.answer(flag, Reply(reply))
        assert replay(read_route(route)).tally == store.record.tally() == Tally(1, upheld)


def test_an_answer_counts_without_its_route(store):
    (gone, its_route), (damaged, route) = lost_write(store), lost_write(store)
    its_route.unlink()
    route.write_text("damaged")
    store.answer(gone, Reply.DISMISS), store.answer(damaged, Reply.DISMISS)
    assert (budget(store), route.read_text(), store.recover()) == ((2, 0), "damaged", [])


def test_the_owners_acts_reach_every_process(store, connect, url):
    other = connect(url)
    for act in (Stop(), Tune(2, 0.5, 1.5), SwitchRule("supported", False)):
        store.act(act)
    other.sync()
    record = other.record
    assert (record.stopped, record.settings, record.rules_off) == (True, Settings(2, 0.5, 1.5), {"supported"})
    other.act(Resume())
    store.sync()
    assert store.record == replace(record, stopped=False)


def test_flags_that_share_a_cause_are_grouped(store):
    run = Run(store)
    call, again = run.pay(fact="paid"), run.pay(fact="paid")
    said, invented = run.say("Paid", calls=(1,), basis=Basis.CALLED), run.say("Sent", basis=Basis.NO_CALL)
    closure = run.close("paid")
    run.end()
    groups = reports.causes(store, 10)
    assert [[flag.id for flag in group] for group in groups] == [[invented], [again, closure], [call, said]]
    assert groups[0][0].statement.quote == "Sent"
    assert reports.causes(store, 10, before=groups[1][0].seq) == groups[2:]
    for flag in (again, closure, call):
        store.answer(flag, Reply.UPHOLD)
    assert [group[0].id for group in reports.causes(store, 10, only_open=True)] == [invented, call]


def test_any_text_can_be_stored(store):
    odd = "it's 100% ? \0 \ud83d é"
    run = Run(store)
    flag = run.pay(fact=odd, tool=odd)
    run.case.label({odd: odd})
    run.end()
    run.case.label({"late": 1})
    stored = store.flag(flag)
    assert (stored.judgement.tool, stored.labels) == (odd, {odd: odd, "late": 1})


def test_notices_are_limited_in_rate_across_processes(store, connect, url):
    other = connect(url)
    assert store.notice("key", subject="a")
    assert [other.notice("key", subject=subject) for subject in "ab"] == [False, True]
    assert [store.notice("again", every=0) for _ in range(3)] == [True] * 3
    assert [(n.key, n.subject) for n in reports.summary(store, 2).notices] == [("again", ""), ("key", "b")]
    store.set_broken("paid", "slow"), other.set_broken("paid", "locked")
    assert connect(url).broken_at_start == {"paid": "locked"}
    store.set_broken("paid", None)
    assert connect(url).broken_at_start == {}


def test_pruning_changes_neither_the_budget_nor_the_counts(store):
    old, route = lost_write(store)
    store.answer(old, Reply.DISMISS)
    still_open = Run(store)
    kept = [still_open.pay()]
    cut = time.time()
    kept.append(lost_write(store)[0])
    before = reports.summary(store)
    assert pruning.prunable(store, cut) == pruning.prune(store, cut) == (1, 1)
    assert (reports.summary(store), route.exists()) == (before, False)
    assert [flag.id for flag in reports.flags_after(store, 0, 10)] == kept
    with pytest.raises(Problem, match="no flag"):
        store.answer(old, Reply.UPHOLD)


def test_processes_that_answer_at_once_lose_nothing(store, folder, url):
    run = Run(store, replace(OPENING, settings=Settings(warmup=100)))
    flags = [run.pay() for _ in range(24)]
    route = run.end()
    code = "from citizens_agent.hotz.events import Reply\nprint(flush=True); input()\n"
    code += "for flag in {}: store.answer(flag, Reply.DISMISS)"
    children = [child(code.format([*flags[start:21:3], flags[0]]), folder, url) for start in range(3)]
    for process in children:
        process.stdout.readline()
    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda process: process.communicate(b"\n"), children))
    assert replay(read_route(route)).tally == Tally(*budget(store)) == Tally(24, 3)


def test_threads_share_a_store(store):
    with ThreadPoolExecutor(4) as threads:
        routes = list(threads.map(lambda _: (store.sync(), lost_write(store))[1][1], range(24)))
    assert (budget(store), len({*routes})) == ((24, 24), 24)


@pytest.mark.skipif(not os.path.isdir("/proc/self/fd"), reason="it counts descriptors")  # noqa: PTH112
def test_open_cases_need_no_descriptor_each(connect):
    store = connect()
    before = len(os.listdir("/proc/self/fd"))  # noqa: PTH208
    for _ in range(300):
        Run(store).pay()
    store.sync()
    assert len(os.listdir("/proc/self/fd")) - before < 5  # noqa: PTH208
    assert reports.summary(store).open_cases == 300


def test_a_case_spans_processes_by_its_key(store, connect, url):
    first, second = Run(store, key="session"), Run(connect(url), key="session")
    with first.turn():
        flag = first.pay()
        first.case.put("before", {"paid": False})
    store.answer(flag, Reply.DISMISS)
    with second.turn():
        assert (second.case.take("before"), second.case.take("before")) == ({"paid": False}, None)
        second.pay()
    with first.turn():
        route = read_route(first.end())
    assert [event.kind for event in route.events] == ["claim", "answer", "claim", "end"]
    assert budget(store) == (2, 1)
    with second.turn():
        assert second.case.ended
    assert Run(store, key="session").case.id != first.case.id


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks")
def test_forked_children_add_to_a_shared_case_and_open_their_own(store, folder, url):
    code = """
run, unshared = Run(store), Run(store)
run.pay(), unshared.pay()
run.case.share()
for _ in range(3):
    if not os.fork():
        with run.turn():
            run.pay()
        lost_write(store)
        os._exit(len(store.recover()))
assert [os.wait()[1] for _ in range(3)] == [0] * 3
with run.turn():
    run.end()
unshared.end()
"""
    with child(code, folder, url) as process:
        assert process.wait() == 0
    claims = sorted([j.n for j in read_route(path).judgements] for path in folder.glob("routes/*"))
    assert (claims, budget(store)) == ([[1]] * 4 + [[1, 2, 3, 4]], (8, 8))


def test_joining_imports_nothing_slow(folder):
    code = """
run = Run(store, key="session")
with run.turn():
    run.pay(), run.end()
store.recover()
print(*{"pydantic", "sqlalchemy", "asyncio", "click", "psycopg", "logging"} & {*sys.modules})
"""
    with child(code, folder) as process:
        assert process.stdout.read().split() == []
    assert process.returncode == 0
