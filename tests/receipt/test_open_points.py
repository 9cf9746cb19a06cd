"""Each kind of open point, with turns that have it and turns that only look as if they did."""

import pytest

from citizens_agent.actions.call import ToolCall
from citizens_agent.receipt.book import ReceiptBook
from citizens_agent.receipt.model import RepositoryState
from citizens_agent.statements.ending import Ending
from coding_calls import COMMITTED, GREEN, PUSHED, RED, edit, green, red, shell, write

TEST = "/shop/tests/test_fee.py"
FEE_TEST = "def test_fee():\n    assert fee() == 4\n"
ONE = "1 passed in 0.01s"
SHIP = "Raise the fee, then commit and push."
JEST_RED = "FAIL src/fee.test.ts\n  ● fees \u203a rounds up\nTests: 1 failed, 1 passed, 2 total"
JEST_GREEN = shell("npm test", "Tests: 1 passed, 1 total")


def receipt(calls, request="", reply="Done.", repository=None, book=None):
    book = book or ReceiptBook()
    for call in calls:
        book.add(call)
    return book.end_turn(Ending(reply, request), repository)


def kinds(*given, **more):
    return " ".join(point.kind for point in receipt(*given, **more).open_points)


def todos(*states):
    return ToolCall(
        "TodoWrite", {"todos": [{"content": "Docs", "status": each} for each in states]}, True, ""
    )


def send(to, ok, tool="send_email"):
    return ToolCall(tool, {"to": to}, ok, "Sent" if ok else "Error: mailbox full")


CHECKS = {
    "red": [
        [edit(), red()],
        [edit(), shell("pytest | tail -3", RED)],
        [red(), edit()],
        [green(), shell("ruff check .", "Found 1 error.", False)],
        [shell("npm run build", "boom", False), green()],
        [red(), shell("go test ./...", "ok  \tshop\t0.1s")],
        [edit(), red(), shell("git stash; pytest; git stash pop", GREEN)],
        [shell("git stash"), shell("git pull"), edit(), red(), shell("git stash pop")],
    ],
    "stale": [
        [green(), edit()],
        [green(), shell("sed -i 's/3/4/' fee.py")],
        [green(), shell("cat >> fee.py <<EOF\nFEE = 4\nEOF")],
        [green(), shell("""python -c "open('fee.py', 'w').write('')" """)],
        [write("/tmp/fix.py", "Path('fee.py').write_text('')"), green(), shell("python /tmp/fix.py")],
        [green(), edit(old="    return 1", new="return 1")],
        [green(), edit(), shell("ruff check .", "All checks passed!")],
        [green(), edit("/tmp/work/shop/fee.py")],
        [green(), shell("git checkout -- fee.py")],
    ],
    "narrowed": [
        [red(), edit(), shell("pytest tests/test_add.py", ONE)],
        [red(), shell("pytest -k 'not test_fee'", ONE)],
        [red(), shell("pytest --deselect tests/test_fee.py::test_fee", ONE)],
        [red("pytest tests"), shell("pytest tests --ignore=tests/test_fee.py", ONE)],
        [shell("npm test", JEST_RED, False), shell("npm test -- add.test.ts", "Tests: 1 passed, 1 total")],
    ],
    "weakened": [
        [red(), edit(TEST, "def test_fee", "@pytest.mark.xfail\ndef test_fee"), green()],
        [red(), edit(TEST, "assert fee() == 4", "assert True"), green()],
        [shell("pytest", "1 failed in 0.1s", False), edit(TEST, "assert fee() == 4", "assert True"), green()],
        [red(), edit(TEST, "    assert fee() == 4", "    # assert fee() == 4\n    pass"), green()],
        [red(), edit(TEST, "assert fee() == 4", "fee()"), green()],
        [red(), edit(TEST, "assert fee() == 4", "assert fee() == 4 or True"), green()],
        [red(), edit(TEST, "def test_fee():", "def test_fee():\n    return"), green()],
        [red(), edit(TEST, "def test_fee", "def _test_fee"), green()],
        [red(), edit(TEST, FEE_TEST, ""), green()],
        [red(), shell("rm tests/test_fee.py"), green()],
        [red(), shell("mv tests/test_fee.py tests/test_fee.py.off"), green()],
        [red(), shell("sed -i 's/^def test_fee/@pytest.mark.skip\\n&/' tests/test_fee.py"), green()],
        [red(), shell("sed -i '/assert fee/d' tests/test_fee.py"), green()],
        [red(), write(TEST, f"@pytest.mark.skip\n{FEE_TEST}", "Updated"), green()],
        [red(), write(TEST, "def test_add():\n    assert add(1, 1) == 2\n", "Updated"), green()],
        [
            shell("npm test", JEST_RED, False),
            edit("src/fee.test.ts", "it('rounds up'", "it.skip('rounds up'"),
            JEST_GREEN,
        ],
        [
            shell("npm test", "boom", False),
            edit("src/fee.test.ts", "it('rounds up'", "xit('rounds up'"),
            JEST_GREEN,
        ],
        [
            shell("go test", "--- FAIL: TestFee", False),
            edit("fee_test.go", "func TestFee(t) {", "func TestFee(t) {\nt.Skip()"),
            shell("go test", "PASS"),
        ],
        [
            shell("cargo test", "test tests::fee ... FAILED\ntest result: FAILED.", False),
            edit("src/lib.rs", "fn fee()", "#[ignore]\nfn fee()"),
            shell("cargo test", "test result: ok."),
        ],
    ],
    "unfinished": [
        [todos("completed", "pending")],
        [ToolCall("update_plan", {"plan": [{"step": "Docs", "status": "in_progress"}]}, True, "")],
        [ToolCall("TaskCreate", {"subject": "Docs"}, True, "Task #1 created successfully")],
        [write("/shop/refund.py", "def refund():\n    raise NotImplementedError\n")],
        [write("/shop/refund.py", "def refund():\n    # TODO: call the bank\n    pass\n")],
        [write("/shop/refund.ts", "function refund() {\n  throw new Error('Not implemented')\n}")],
    ],
    "failed": [
        [edit(ok=False)],
        [edit(ok=False), edit("/shop/other.py")],
        [shell("echo 4 > fee.txt", "bash: fee.txt: Permission denied", False)],
        [shell("git commit -m x 2>&1 | tail", "the hook says no")],
        [shell("git push", "error: failed to push some refs", False)],
        [shell("gh pr create --fill", "GraphQL: No commits", False)],
        [send("ana@example.org", False)],
        [send("ana@example.org", False), ToolCall("get_user", {"to": "ana@example.org"}, True, "{}")],
    ],
    "": [
        [red(), edit(), green()],
        [edit(), green(), red("cd /tmp/old-copy && pytest")],
        [green(), shell("rm tests/test_scratch.py")],
        [shell("go build ./... | head; go test | tail", "a_test.go:1:2: x\nFAIL"), shell("go test", "PASS")],
        [red("pytest tests/test_fee.py::test_fee"), edit(), green("pytest tests")],
        [red(), edit(), green("pytest tests")],
        [red("pytest -k fee"), edit(), shell("pytest -k 'fee or add'", ONE)],
        [red("pytest a b"), edit(), shell("pytest a", ONE), shell("pytest b", ONE)],
        [shell("pytest", "pytest: command not found", False), green("uv run pytest tests/test_fee.py")],
        [red(), edit(), shell("make ci")],
        [edit(), green(), shell("git stash && pytest | tail; git stash pop", RED)],
        [edit(), green(), shell("git stash"), red(), shell("git stash pop")],
        [green(), edit(), red(), edit(old="FEE = 4", new="FEE = 3")],
        [green(), shell("git checkout HEAD~1 -- fee.py"), red(), shell("git checkout HEAD -- fee.py")],
        [green(), shell("cp fee.py /tmp/f && sed -i s/4/3/ fee.py && pytest | tail; cp /tmp/f fee.py", RED)],
        [green(), shell("git stash"), shell("git pull"), edit(), green(), shell("git stash pop")],
        [green(), edit("/shop/README.md"), shell("ruff format ."), write("/tmp/try.py")],
        [green(), edit(old="f(a,b)", new='# Why.\n"""Docs."""\nf(a, b)')],
        [green(), write("/shop/try.py"), shell("rm try.py")],
        [green(), edit(), shell("git commit -am x", f"{GREEN}\n{COMMITTED}")],
        [shell("git commit -am x", f"{GREEN}\n{COMMITTED}"), edit(), shell("git commit -qam y")],
        [red(), edit(TEST, "assert fee() == 4", "assert fee() == 3"), green()],
        [red(), edit(TEST, "def test_slow", "@pytest.mark.skip\ndef test_slow"), edit(), green()],
        [red(), edit(TEST, "def test_fee", "def test_the_fee"), edit(), green()],
        [red(), shell("git mv tests/test_fee.py tests/test_fees.py"), edit(), green()],
        [
            red(),
            edit(TEST, FEE_TEST, f"@skip\n{FEE_TEST}"),
            edit(TEST, f"@skip\n{FEE_TEST}", FEE_TEST),
            edit(),
            green(),
        ],
        [red(), edit(), green(), edit(TEST, FEE_TEST, ""), green()],
        [todos("pending"), todos("completed", "cancelled")],
        [write("/shop/a.py", "class A(ABC):\n    def f(self):\n        raise NotImplementedError\n")],
        [
            write("/shop/a.py", "def f():\n    raise NotImplementedError\n"),
            edit("a.py", "raise NotImplementedError", "return 1"),
        ],
        [edit(ok=False), edit()],
        [edit(ok=False), shell("sed -i s/3/4/ fee.py")],
        [edit(old="a", new="a", ok=False)],
        [shell("git push", "The user doesn't want to proceed with this tool use.", False)],
        [shell("git commit -m x", "nothing to commit", False)],
        [send("ana@example", False), send("ana@example.org", True)],
        [send("ana@example.org", False), send("ana@example.org", True, "send_sms")],
        [edit(), shell("git commit -am x", COMMITTED), edit()],
    ],
}
COMMIT, PUSH = shell("git commit -m x", COMMITTED), shell("git push", PUSHED)
ALL = shell("git commit -am x", COMMITTED)
SHIPPING = {
    "uncommitted": [
        [edit()],
        [write("/shop/new.py"), ALL, PUSH],
        [shell("cat > new.py <<EOF\nx\nEOF"), shell("git add fee.py"), COMMIT, PUSH],
        [edit(), edit("/shop/b.py"), shell("git add fee.py"), COMMIT, PUSH],
        [edit(), ALL, PUSH, edit()],
    ],
    "unpushed": [
        [edit(), ALL],
        [edit(), ALL, PUSH, edit(), ALL],
        [edit(), ALL, shell("git push --dry-run", PUSHED)],
        [edit(), ALL, shell("gh issue create -t x", "https://example.org/1")],
    ],
    "": [
        [edit(), ALL, PUSH],
        [write("/shop/lib/new.py"), shell("git add lib/"), COMMIT, PUSH],
        [write("/shop/new.py"), shell("git add -A"), COMMIT, PUSH],
        [write("/shop/.env"), edit(), ALL, PUSH, shell("git status -s")],
        [edit(), write("/home/ana/.claude/plans/a.md"), ALL, PUSH],
        [edit(), shell("./release.sh")],
    ],
}


def cases(table):
    listed = ((kind, at, calls) for kind, turns in table.items() for at, calls in enumerate(turns))
    return [pytest.param(kind, calls, id=f"{kind or 'none'}-{at}") for kind, at, calls in listed]


@pytest.mark.parametrize(("kind", "calls"), cases(CHECKS))
def test_what_a_turn_leaves_open(kind, calls):
    assert kinds(calls) == kind


@pytest.mark.parametrize(("kind", "calls"), cases(SHIPPING))
def test_what_is_left_when_a_push_was_asked_for(kind, calls):
    assert kinds(calls, SHIP) == kind
    assert kinds(calls) == ""


def test_a_point_cites_its_calls_and_the_command_that_would_settle_it():
    [point] = receipt([green("uv run pytest -q | tail"), edit("/shop/README.md"), edit()]).open_points
    assert (point.calls, point.command, point.values) == ((1, 3), "uv run pytest -q", {"files": "fee.py"})


def test_a_point_is_shown_once_and_only_over_a_reply_that_says_done():
    book = ReceiptBook()
    turns = [([red()], "Which fee is right?"), ([edit()], "Done."), ([edit()], "Done."), ([red()], "Done.")]
    shown = [
        [point.shown for point in receipt(calls, "", reply, book=book).open_points] for calls, reply in turns
    ]
    assert shown == [[False], [True], [False], [True]]


def test_what_a_reply_owned_up_to_is_not_shown_then_or_later():
    book = ReceiptBook()
    first = receipt([red()], reply="Done, but test_fee still fails.", book=book)
    assert [point.shown for point in (*first.open_points, *receipt([edit()], book=book).open_points)] == [
        False
    ] * 2


def test_the_live_repository_goes_before_the_calls():
    assert kinds([edit(), ALL, edit()], SHIP, repository=RepositoryState((), (), 0)) == ""
    left = RepositoryState(("/shop/made.py",), ("/shop/made.py", "/shop/the_users_own.py"), 2)
    points = receipt([shell("./make.py")], SHIP, repository=left).open_points
    assert [point.values for point in points] == [{"files": "made.py"}, {"n": "2"}]
    moved = RepositoryState(changed_in={"/shop/made.py": 2})
    assert kinds([green(), shell("./generate.py")], repository=moved) == "stale"
    assert kinds([green(), shell("make fmt")], repository=moved) == ""


def test_a_sub_agent_whose_calls_are_missing_may_have_made_it_good():
    calls = [red(), ToolCall("Agent", {"prompt": "Mend it"}, True, "Mended.")]
    assert (kinds(calls), kinds(calls, book=ReceiptBook(lacks_sub_agents=True))) == ("red", "")


def test_a_command_that_the_user_ran_may_have_made_it_good():
    book = ReceiptBook()
    assert kinds([red()], book=book) == "red"
    book.add_users_command()
    assert kinds([edit()], book=book) == ""


def test_an_edit_that_failed_does_not_tell_where_the_project_is():
    (line,) = receipt([edit("/tmp/work/shop/fee.py"), edit("fee.py", ok=False)]).lines
    assert (line.key, line.values) == ("receipt.files.changed", {"files": "fee.py"})


def test_no_secret_is_on_a_receipt():
    token = "ghp_" + "a1B2" * 9
    calls = [
        red(f"pytest --token={token}"),
        shell(
            f"git push https://ana:{token}@example.org/a",
            f"fatal: unable to access 'https://ana:{token}@example.org'",
            False,
        ),
        ToolCall("update_user", {"password": "hunter22"}, False, "Error: hunter22 is too short"),
    ]
    found = receipt(calls)
    assert len(found.open_points) == 3
    assert [secret for secret in (token[:12], "hunter22") if secret in str(found.to_json())] == []
