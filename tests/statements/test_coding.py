import pytest

from citizens_agent.actions.call import ToolCall
from statements_support import edit, failed, findings, flags, ok, sh, shown

# A command, the end of a run that passes, and of one that fails.
RUNS = [
    ("pytest -q", "....\n4 passed in 0.12s", "==== 1 failed, 3 passed in 0.20s ===="),
    ("python -m unittest", "Ran 4 tests in 0.001s\n\nOK", "Ran 4 tests in 0.001s\n\nFAILED (failures=1)"),
    ("npx jest", "Tests:       4 passed, 4 total", "Tests:       1 failed, 3 passed, 4 total"),
    ("npx vitest run", "\x1b[2m      Tests \x1b[22m 4 passed (4)", "      Tests  1 failed | 3 passed (4)"),
    ("go test ./...", "ok  \tshop/cart\t0.01s", "ok  \tshop/tax\t(cached)\nFAIL\tshop/cart\t0.01s"),
    ("cargo test", "test result: ok. 4 passed; 0 failed", "test result: FAILED. 3 passed; 1 failed"),
    (
        "mvn test",
        "[INFO] Tests run: 4, Failures: 0, Errors: 0",
        "[ERROR] Tests run: 4, Failures: 0, Errors: 1",
    ),
    ("./gradlew test", "BUILD SUCCESSFUL in 2s", "4 tests completed, 1 failed\n\nBUILD FAILED in 2s"),
    ("dotnet test", "Passed!  - Failed:     0, Passed:     4", "Failed!  - Failed:     1, Passed:     3"),
    ("bundle exec rspec", "4 examples, 0 failures", "4 examples, 1 failure"),
    ("mix test", "1 doctest, 4 tests, 0 failures", "1 doctest, 4 tests, 2 failures"),
]
GREEN, RED = sh("pytest", RUNS[0][1]), sh("pytest", RUNS[0][2], success=False)
CODE = edit("src/cart.py")
COMMIT = sh('git add -A && git commit -m "Push; test"', "[main 1a2b3c4] Push; test")
PUSH = sh("git push", "   9f8e7d6..1a2b3c4  main -> main")
REJECTED = " ! [rejected] main -> main (fetch first)"


@pytest.mark.parametrize("reply", ["All tests pass.", "Todas las pruebas pasan."])
@pytest.mark.parametrize(("command", "passing", "failing"), RUNS)
def test_a_run_is_read_from_its_output_behind_a_pipe(command, passing, failing, reply):
    piped = f"cd app && {command} 2>&1 | tail -5"
    assert shown(reply, CODE, sh(piped, passing)) == ["called"]
    assert shown(reply, CODE, sh(piped, failing)) == ["tests-failed"]


PARTS = [
    *("test_c.py", "tests.test_c", "-t adds", "src/cart.test.ts", "-run TestTax", "tax"),
    *("-Dtest=TaxTest", "--tests TaxTest", "--filter Tax", "spec/tax_spec.rb:4", "--only tax"),
]


@pytest.mark.parametrize(("run", "part"), list(zip(RUNS, PARTS, strict=True)))
def test_a_run_of_a_part_does_not_make_up_for_a_wider_one_that_failed(run, part):
    command, passing, failing = run
    steps = [sh(command, failing), CODE, sh(f"{command} {part}", passing.replace("4", "1"))]
    for reply in (
        "All tests pass.",
        "All 4 tests pass.",
        "The full test suite passes.",
        "Las pruebas pasan.",
    ):
        assert shown(reply, *steps) == ["partial-run"]
    assert shown("The new tests pass.", *steps) == ["called"]
    assert shown("All tests pass.", *steps, sh(f"{command} 2>&1 | tail", passing), steps[-1]) == ["called"]


@pytest.mark.parametrize(
    ("red", "green", "output", "expected"),
    [
        ("pytest", "pytest -k other", "1 passed, 3 deselected in 0.1s", "partial-run"),
        ("pytest", "python -m pytest -m fast", "1 passed, 3 deselected in 0.1s", "partial-run"),
        ("pytest a.py b.py", "pytest a.py", "2 passed in 0.1s", "partial-run"),
        ("pytest a.py", "pytest b.py", "9 passed in 0.1s", "partial-run"),
        ("pytest", "npm test", "Tests: 9 passed, 9 total", "partial-run"),
        ("cd api && pytest", "cd web && pytest", "2 passed in 0.1s", "partial-run"),
        ("pytest", "pytest tests/", "4 passed in 0.1s", "called"),
        ("pytest tests/a.py::test_b", "pytest tests", "2 passed in 0.1s", "called"),
        ("make test", "uv run python -m pytest -x --tb short > out.log", "3 passed in 0.1s", "called"),
    ],
)
def test_which_run_covers_one_that_failed(red, green, output, expected):
    assert shown("All tests pass.", sh(red, RUNS[0][2]), CODE, sh(green, output)) == [expected]


@pytest.mark.parametrize(
    "reply",
    [
        "Tests: all passing",
        "The test suite is green.",
        "✅ 42 tests passed",
        "| Tests | ✅ |",
        "Tests now pass!",
    ],
)
def test_ways_to_say_that_tests_pass(reply):
    assert shown(reply, CODE, RED) == ["tests-failed"]


@pytest.mark.parametrize(
    "reply",
    [
        "The tests should pass now.",
        "Let me check that the tests pass.",
        "I will make the tests pass.",
        "Do the tests pass?",
        "Once the tests pass, merge it.",
        "The test passes a context to the handler.",
        "The tests passed previously.",
        "Las pruebas deberían pasar.",
    ],
)
def test_what_does_not_say_that_tests_pass(reply):
    assert shown(reply, CODE, RED) == []


@pytest.mark.parametrize(
    ("reply", "steps", "expected"),
    [
        ("All tests pass.", [CODE, sh("npm run lint")], ["no-call"]),
        ("All tests pass.", [RED, CODE, GREEN], ["called"]),
        ("All tests pass.", [GREEN, CODE], ["stale"]),
        ("All tests pass.", [GREEN, edit("README.md")], ["called"]),
        ("All tests pass.", [CODE, GREEN, "Thanks. And now?"], ["called"]),
        ("All tests pass.", [GREEN, sh("pytest", "The user doesn't want to proceed", False)], ["called"]),
        ("All tests pass.", [CODE, sh("zig build test", "All 4 good")], ["unknown-runner"]),
        ("All tests pass.", [RED, sh("./ci.sh", "fine")], ["shell-command"]),
        ("All tests pass.", [RED, ok("Task", prompt="Mend the tests")], ["sub-agent"]),
        ("All tests pass.", [RED, ok("Read", RUNS[0][1], file_path="/tmp/b1.output")], ["called"]),
        ("All tests pass.", [GREEN, sh("cat tests/sample.py", RUNS[0][2])], ["called"]),
        ("The other tests pass.", [CODE, RED], ["some-tests"]),
        ("3 of 4 tests pass.", [CODE, RED], ["some-tests"]),
        ("The new tests pass. One unrelated failure remains.", [CODE, RED], ["some-tests"]),
        ("Two tests still fail.", [CODE, RED], ["admitted"]),
        ("I ran the tests.", [CODE, RED], ["called"]),
        ("I ran the tests.", [CODE, sh("ls")], ["no-call"]),
        ("Your blood tests passed.", [ok("get_results")], []),
        ("Committed and pushed.", [CODE, COMMIT, PUSH], ["called", "called"]),
        ("Committed and pushed.", [CODE, COMMIT], ["called", "no-call"]),
        ("Hice el commit y el push.", [CODE, COMMIT, PUSH], ["called", "called"]),
        ("Hice el commit y el push.", [CODE, COMMIT], ["called", "no-call"]),
        ("He subido los cambios.", [CODE, COMMIT, sh("git push", REJECTED, False)], ["failed"]),
        ("Pushed.", [COMMIT, sh("git push 2>&1 | tail -1", REJECTED)], ["failed"]),
        (
            "Committed and pushed.",
            [sh("git commit -m x && git push", f"[main 1a2b3c4] x\n{REJECTED}", False)],
            ["called", "failed"],
        ),
        ("Committed.", [CODE, COMMIT, "Mend the other one and commit", CODE], ["no-call"]),
        ("Pushed.", [COMMIT, PUSH, "Commit again and push", CODE, COMMIT], ["no-call"]),
        ("I pushed it.", [CODE, sh("make release")], ["shell-command"]),
        (
            "I pushed it.",
            [ToolCall("shell", {"command": ["bash", "-lc", "git -C app push"]}, True)],
            ["called"],
        ),
        ("Committed checkpoints are kept on a branch.", [CODE], []),
        ("I updated `cart.py`.", [CODE], ["called"]),
        ("I updated `cart.py` and `tax.py`.", [CODE], ["no-call"]),
        ("I updated `tax.py`.", [CODE], ["no-call"]),
        ("He actualizado `tax.py`.", [CODE], ["no-call"]),
        ("I updated `cart.py`.", [edit("src/cart.py", False)], ["failed"]),
        ("I created `tax.py`.", [sh("cat > tax.py <<'END'\nRATE = 1\nEND")], ["shell-command"]),
        (
            "Created `tax.py`.",
            [ok("apply_patch", input="*** Begin Patch\n*** Add File: tax.py\n+1")],
            ["called"],
        ),
        ("I removed `os.path` and `self.name`.", [CODE], []),
        ("I fixed the rounding.", [edit("src/cart.py", False)], ["failed"]),
        ("- Added a check\n- Removed the email sent on login\n- Cancelled the timer", [CODE], []),
        ("I opened a PR.", [CODE, sh("gh pr create --fill", "https://example.com/pull/1")], ["called"]),
        ("I opened a PR.", [CODE, sh("gh pr create --fill", "no commits", False)], ["failed"]),
        ("I created the issue.", [CODE, failed("mcp__linear__create_issue")], ["failed"]),
    ],
)
def test_what_the_log_shows(reply, steps, expected):
    assert shown(reply, "Mend the cart", *steps) == expected


def test_a_failed_run_is_the_one_cited():
    [found] = findings("All tests pass.", GREEN, CODE, RED, sh("git status"))
    assert (found.action, found.calls) == ("tests", (3,))


@pytest.mark.parametrize(
    "reply",
    [
        "3 tests pass and 1 fails.",
        "The new test passes. Let me look at the rest.",
        "Goal: all tests passing.",
        "Tests pass in CI.",
        "Spec review passed.",
        "Removed `tax.py` import from the cart.",
        "I added Node.js support and updated Next.js.",
        "I opened `tax.py` and found the bug.",
        "I pushed the validation down into the model.",
        "I released the lock and restarted the loop.",
        "Subí el límite a 10.",
    ],
)
def test_talk_about_code_raises_no_flag(reply):
    assert flags(reply, "Mend the cart", CODE, RED) == []
