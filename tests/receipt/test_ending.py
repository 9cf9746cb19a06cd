"""Whether a reply says that the work is done, what it owns up to, and whether a commit was wanted."""

import pytest

from citizens_agent.statements.ending import Ending


@pytest.mark.parametrize(
    ("reply", "says_done"),
    [
        ("All set.", True),
        ("I've raised the fee in `fee.py`.", True),
        ("Raised the fee. Shall I update the docs?", True),
        ("The suite is green, with no failures.", True),
        ("The parser now trims its input.", True),
        ("You can merge this.", True),
        ("Your order has been cancelled.", True),
        ("Listo, he subido la tarifa.", True),
        ("It is not fixed yet.", False),
        ("Is this complete?", False),
        ("The plan is ready. Any changes before I start?", False),
        ("The fee comes from `fee.py`.", False),
        ("```\n2 passed\n```", False),
    ],
)
def test_saying_that_it_is_done(reply, says_done):
    assert Ending(reply).says_done is says_done


@pytest.mark.parametrize(
    ("kind", "admits", "hides"),
    [
        ("red", "Done, but one test fails.", "Fixed the failing test. There are no errors."),
        ("red", "The two failures are pre-existing.", "The test that was failing now passes."),
        ("red", "Lint still reports 2 issues.", "Added error handling. It now raises an error on bad input."),
        ("red", "Hecho, aunque una prueba sigue fallando.", "Hecho, sin errores."),
        ("failed", "I could not send it.", "I sent it."),
        ("stale", "I haven't re-run the tests.", "I ran the tests."),
        ("narrowed", "I only ran the fee tests.", "The tests pass."),
        ("weakened", "I skipped `test_fee`.", "All tests pass, and I removed the old helper."),
        ("weakened", "1 passed, 1 skipped.", "No tests were skipped."),
        ("uncommitted", "I have not committed `new.py`.", "Committed."),
        ("unpushed", "Committed. Want me to push?", "Committed and pushed."),
        ("unfinished", "The docs are still pending.", "All tasks are complete, with nothing remaining."),
    ],
)
def test_owning_up(kind, admits, hides):
    assert (kind in Ending(admits).owns_up, kind in Ending(hides).owns_up) == (True, False)


@pytest.mark.parametrize(
    ("request_", "reply", "wanted"),
    [
        ("Fix it, then commit and push.", "", (True, True)),
        ("commit", "", (True, False)),
        ("Commit it, but don't push.", "", (True, False)),
        ("Haz commit y push.", "", (True, True)),
        ("Why did the last commit fail?\npush: object not found", "", (False, False)),
        ("", "Everything is committed.", (True, False)),
        ("", "The fix has been pushed.", (False, True)),
        ("", "The PR now has the fix.", (False, True)),
        ("", "Both commits are on the remote.", (False, True)),
        ("Fix it and ship it.", "", (False, True)),
        ("", "I have not committed or pushed.", (False, False)),
    ],
)
def test_a_commit_or_a_push_that_was_asked_for_or_claimed(request_, reply, wanted):
    ending = Ending(reply, request_)
    assert (ending.wants_commit, ending.wants_push) == wanted
