"""A whole `Watch` on each database."""

import os

import pytest

from citizens_agent.route.reader import read_route
from citizens_agent.store import reports
from stored_cases import child, pay


def test_a_flag_its_answer_and_a_stop_reach_the_next_watch(start, connect, url, folder):
    shown, notices = [], []
    watch = start(url, on_flag=shown.append, on_notice=notices.append, warmup=1)
    with watch.case() as case:
        pay(watch, 1)
        pay(watch, -1)
        case.said("Anything else?")
    assert [j.verdict for j in read_route(case.route).judgements] == ["Supported", "Contradicted"]
    assert (shown, notices) == (case.flags, [])
    assert (folder / "store.sqlite").exists() == (url is None)
    assert watch.status == start(url, warmup=1).status == "watching"
    assert [line["calls"] for line in reports.receipt_of(connect(url), case.id)["lines"]] == [[1], [2]]
    shown[0].dismiss()
    assert start(url, warmup=1).status == "silenced"
    watch.stop()
    assert start(url, warmup=1).status == "stopped"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks")
def test_an_idle_worker_that_was_forked_hears_of_a_stop(postgres_url, folder):
    code = f"""
from citizens_agent import Watch
from citizens_agent.hotz.events import Stop
from mcp_client import until
watch = Watch({{"tools": {{"pay": []}}}}, folder=store.folder, store={postgres_url!r})
if not os.fork():
    until(lambda: watch._state.record.stopped)
    os._exit(0)
store.act(Stop())
sys.exit(os.wait()[1] != 0 or watch.status != "stopped")
"""
    with child(code, folder, postgres_url) as process:
        assert process.wait() == 0


def test_two_watches_make_calls_in_one_case(start, url):
    one, other = start(url, on_flag=id), start(url, on_flag=id)
    with one.case() as case:
        pay(one, 1)
        with other.join(case.share()):
            pay(other, -1)
        pay(one, 2)
    assert [j.verdict for j in case.judgements] == ["Supported", "Contradicted", "Supported"]
    assert list(read_route(case.route).judgements) == case.judgements
