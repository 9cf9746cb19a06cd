"""A whole `Watch` on each database."""

from citizens_agent.route.reader import read_route
from citizens_agent.store import reports
from stored_cases import pay


def test_a_flag_its_answer_and_a_stop_reach_the_next_watch(start, connect, url, folder):
    shown, notices = [], []
    watch = start(url, on_flag=shown.append, on_notice=notices.append, warmup=1)
    with watch.case() as case:
        pay(watch, 1)
        pay(watch, -1)
    assert [j.verdict for j in read_route(case.route).judgements] == ["Supported", "Contradicted"]
    assert (shown, notices) == (case.flags, [])
    assert (folder / "store.sqlite").exists() == (url is None)
    assert watch.status == start(url, warmup=1).status == "watching"
    assert [line["calls"] for line in reports.receipt_of(connect(url), case.id)["lines"]] == [[1], [2]]
    shown[0].dismiss()
    assert start(url, warmup=1).status == "silenced"
    watch.stop()
    assert start(url, warmup=1).status == "stopped"


def test_two_watches_make_calls_in_one_case(start, url):
    one, other = start(url, on_flag=id), start(url, on_flag=id)
    with one.case() as case:
        pay(one, 1)
        with other.join(case.share()):
            pay(other, -1)
        pay(one, 2)
    assert [j.verdict for j in case.judgements] == ["Supported", "Contradicted", "Supported"]
    assert list(read_route(case.route).judgements) == case.judgements
