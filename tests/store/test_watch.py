"""A whole `Watch` on each database."""

import pytest

from citizens_agent import Watch
from citizens_agent.route.reader import read_route

PAID = set()


@pytest.fixture
def start(url, folder):
    """Each watch that it starts stands for a process of its own."""
    watches = []
    PAID.clear()

    def start(**settings):
        facts = {"paid": lambda n: n in PAID and n > 0}
        checks = {"tools": {"pay": ["paid"]}}
        watches.append(Watch(checks, facts=facts, folder=folder, store=url, grace=0, **settings))
        return watches[-1]

    yield start
    for watch in watches:
        watch._state.store.close()


def pay(watch, n):
    watch.call("pay", {"n": n}, lambda: PAID.add(n))


def test_a_flag_its_answer_and_a_stop_reach_the_next_watch(start, url, folder):
    shown, notices = [], []
    watch = start(on_flag=shown.append, on_notice=notices.append, warmup=1)
    with watch.case() as case:
        pay(watch, 1)
        pay(watch, -1)
    assert [j.verdict for j in read_route(case.route).judgements] == ["Supported", "Contradicted"]
    assert (shown, notices) == (case.flags, [])
    assert (folder / "store.sqlite").exists() == (url is None)
    assert start(warmup=1).status == "watching"
    shown[0].dismiss()
    assert start(warmup=1).status == "silenced"
    watch.stop()
    assert start(warmup=1).status == "stopped"


def test_two_watches_make_calls_in_one_case(start):
    one, other = start(on_flag=id), start(on_flag=id)
    with one.case() as case:
        pay(one, 1)
        with other.join(case.share()):
            pay(other, -1)
        pay(one, 2)
    assert [j.verdict for j in case.judgements] == ["Supported", "Contradicted", "Supported"]
    assert list(read_route(case.route).judgements) == case.judgements
