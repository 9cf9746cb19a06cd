"""What only the inbox asks of a store, on both databases."""

from citizens_agent.hotz.critic import Clock, Opening
from citizens_agent.hotz.events import Reply
from citizens_agent.store import reports
from stored_cases import Run, lost_write


def test_causes_are_chosen_by_a_flag_that_was_shown_or_withheld_whatever_its_text(store):
    shown, _ = lost_write(store)
    run = Run(store, Opening(stopped=True, clock=Clock.SECONDS))
    withheld = run.pay(fact='paid(note="Contradicted","flag",)')
    run.end()

    def firsts(**which):
        return [flags[0].id for flags in reports.causes(store, 10, **which)]

    assert (firsts(shown=True), firsts(shown=False)) == ([shown], [withheld])
    store.answer(shown, Reply.UPHOLD)
    assert (firsts(shown=True, only_open=True), firsts(only_open=True)) == ([], [withheld])
    assert reports.flag_of(store, reports.filter_log(store, 1)[0]).id == withheld
    assert reports.last_judged(store) == store.flag(withheld).at


def test_the_revision_follows_our_own_writes_and_another_process(store, connect, url):
    other = connect(url)
    revisions = {reports.revision(store)}
    for writer, key in ((store, "ours"), (other, "theirs"), (other, "ignored")):
        writer.notice(key)
        revisions.add(reports.revision(store))
    assert len(revisions) == 4
    assert [notice.key for notice in reports.last_notices(store, ["ours", "theirs"], 5)] == ["theirs", "ours"]
