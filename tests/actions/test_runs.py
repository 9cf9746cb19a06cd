"""How a run ended: by its runner's words, and else by an exit status that can only be its own."""

import pytest

from citizens_agent.actions.call import ToolCall
from citizens_agent.actions.coding import read_call
from citizens_agent.actions.model import Run
from citizens_agent.actions.runners import runners
from coding_calls import COMMITTED, GREEN, RED, shell


def runs(*call):
    return [each for each in read_call(shell(*call), 1) if isinstance(each, Run)]


def ends(*call):
    return " ".join(f"{run.kind}:{run.outcome}" for run in runs(*call))


# For each runner: a command, the end of its output when it passes, and when it fails.
OUTPUTS = {
    "pytest": (
        "pytest",
        "1 passed, 2 subtests passed in 0.01s",
        "=== 1 failed, 1 passed, 2 subtests passed in 1.0s ===",
    ),
    "unittest": (
        "python -m unittest",
        "Ran 3 tests in 0.1s\n\nOK",
        "Ran 3 tests in 0.1s\n\nFAILED (errors=1)",
    ),
    "vitest": (
        "npx vitest run",
        "      Tests  9 passed (9)",
        "      Tests  9 passed (9)\n     Errors  1 error",
    ),
    "jest": ("jest", "Tests:       1 skipped, 4 passed, 5 total", "Tests:       1 failed, 4 passed, 5 total"),
    "bun test": ("bun test", " 5 pass\n 0 fail", "shop:test:  4 pass\nshop:test:  1 fail"),
    "node --test": ("node --test", "# pass 2\n# fail 0", "\u2139 pass 1\n\u2139 fail 1"),
    "mocha": ("mocha", "  3 passing (8ms)", "  2 passing (8ms)\n  1 failing"),
    "playwright": ("npx playwright test", "  3 passed (2.1s)", "  1 failed\n  2 passed (2.1s)"),
    "deno test": ("deno test", "ok | 2 passed | 0 failed (4ms)", "FAILED | 1 passed | 1 failed (4ms)"),
    "go test": ("go test ./...", "ok  \tshop\t(cached)", "FAIL\tshop [build failed]\nok  \tshop/fee\t0.1s"),
    "cargo test": (
        "cargo test",
        "test result: ok. 2 passed; 0 failed",
        "test result: FAILED. 1 passed; 1 failed",
    ),
    "maven": (
        "mvn test",
        "[INFO] Tests run: 4, Failures: 0, Errors: 0, Skipped: 0",
        "[ERROR] Tests run: 4, Failures: 0, Errors: 1, Skipped: 0",
    ),
    "gradle": ("./gradlew test", "> Task :test\n\nBUILD SUCCESSFUL in 2s", "4 tests completed, 1 failed"),
    "dotnet test": (
        "dotnet test",
        "Passed!  - Failed:     0, Passed:     4",
        "Failed!  - Failed:     1, Passed:     3",
    ),
    "rspec": ("bundle exec rspec", "4 examples, 0 failures", "4 examples, 1 failure"),
    "minitest": (
        "bin/rails test",
        "4 runs, 9 assertions, 0 failures, 0 errors",
        "4 runs, 9 assertions, 0 failures, 1 errors",
    ),
    "mix test": ("mix test", "1 doctest, 4 tests, 0 failures", "4 tests, 1 failure"),
    "phpunit": (
        "vendor/bin/phpunit",
        "OK (4 tests, 9 assertions)",
        "FAILURES!\nTests: 4, Assertions: 9, Failures: 1.",
    ),
    "ctest": (
        "ctest",
        "100% tests passed, 0 tests failed out of 4",
        "75% tests passed, 1 tests failed out of 4",
    ),
    "tsc": ("npx tsc --noEmit", "", "src/a.ts(3,1): error TS2304: Cannot find name 'x'."),
    "mypy": (
        "mypy .",
        "Success: no issues found in 3 source files",
        "Found 1 error in 1 file (checked 3 source files)",
    ),
    "pyright": ("pyright", "0 errors, 1 warning, 0 informations", "1 error, 0 warnings, 0 informations"),
    "ruff": ("ruff check --fix", "Found 2 errors (2 fixed, 0 remaining).", "Found 2 errors.\n[*] 2 fixable"),
    "biome": (
        "biome check",
        "Checked 3 files in 4ms. No fixes applied.",
        "Checked 3 files in 4ms.\nFound 1 error.",
    ),
    "eslint": ("eslint .", "✖ 1 problem (0 errors, 1 warning)", "✖ 1 problem (1 error, 0 warnings)"),
    "golangci-lint": ("golangci-lint run", "0 issues.", "2 issues:\n* errcheck: 2"),
    "go vet": ("go vet ./...", "", "vet: fee.go:3:1: undefined: x"),
    "clippy": (
        "cargo clippy",
        "    Finished `dev` profile target(s) in 1s",
        "error: could not compile `shop`",
    ),
    "flake8": ("flake8", "", "fee.py:1:1: F401 'os' imported but unused"),
    "rubocop": (
        "rubocop",
        "3 files inspected, no offenses detected",
        "3 files inspected, 1 offense detected",
    ),
    "pre-commit": ("pre-commit run -a", "ruff.......Passed", "ruff.......Failed\nmypy.......Passed"),
    "formatting": ("ruff format --check", "3 files already formatted", "1 file would be reformatted"),
    "go build": ("go build ./...", "", "# shop\n./fee.go:3:1: undefined: x"),
    "cargo build": (
        "cargo build",
        "    Finished `dev` profile target(s) in 1s",
        "error: could not compile `shop`",
    ),
    "compiler": ("gcc fee.c", None, "fee.c:4:10: fatal error: a.h: No such file"),
    "bundler": ("vite build", "✓ built in 1s", "error during build:"),
    "other build": ("dotnet build", "Build succeeded.", "Build FAILED."),
}


@pytest.mark.parametrize("runner", [each for each in runners() if each.hints], ids=lambda each: each.name)
def test_each_runner_is_read_behind_a_pipe(runner):
    command, good, bad = OUTPUTS[runner.name]
    [failed] = runs(f"{command} 2>&1 | tail", bad)
    assert (failed.runner, failed.kind, failed.outcome) == (runner.name, runner.kind, "failed")
    assert good is None or ends(f"{command} 2>&1 | tail", good) == f"{runner.kind}:worked"


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("pytest", (1, 1)),
        ("unittest", (2, 1)),
        ("jest", (4, 1)),
        ("bun test", (4, 1)),
        ("node --test", (1, 1)),
        ("mocha", (2, 1)),
        ("cargo test", (1, 1)),
        ("maven", (3, 1)),
        ("dotnet test", (3, 1)),
        ("rspec", (3, 1)),
    ],
)
def test_counts(name, counts):
    command, _, bad = OUTPUTS[name]
    [run] = runs(command, bad, False)
    assert (run.passes, run.failures) == counts


@pytest.mark.parametrize(
    ("line", "output", "ok", "expected"),
    [
        ("pytest -qq", "..", True, "tests:worked"),
        ("cd shop && make test", "boom", False, "tests:failed"),
        ("./scripts/run_tests.sh", "boom", False, "tests:failed"),
        ("npm run type-check", "", True, "types:worked"),
        ("make", "boom", False, "build:failed"),
        ("make lint | tail", "make: *** [lint] Error 1", True, "lint:failed"),
        ("make test | tail", "all good", True, "tests:unknown"),
        ("go test -run Typo", "ok  \tshop\t0.1s [no tests to run]", True, "tests:unknown"),
        ("cargo test typo", "test result: ok. 0 passed; 0 failed; 9 filtered out", True, "tests:unknown"),
        ("pytest", "3 skipped in 0.01s", True, "tests:unknown"),
        ("go test ./... | grep ok", "ok  \tshop\t0.1s", True, "tests:unknown"),
        ("go test ./... | grep -E 'ok|FAIL'", "ok  \tshop\t0.1s", True, "tests:worked"),
        ("go test ./... | head -1", "ok  \tshop\t0.1s", True, "tests:unknown"),
        ("go test ./... | head", "ok  \tshop\t0.1s", True, "tests:worked"),
        ("python -m pytest", "/usr/bin/python: No module named pytest", True, "tests:unknown"),
        ("make test; ls", "", True, "tests:unknown"),
        ("make test || true", "", True, "tests:unknown"),
        ("make test && grep x y", "", False, "tests:unknown"),
        ("make test &", "", True, "tests:unknown"),
        ('make test; echo "exit: $?"', "exit: 2", True, "tests:failed"),
        ("make test >/dev/null && echo FINE || echo BAD", "FINE", True, "tests:worked"),
        ("tsc | grep fee", "", True, "types:unknown"),
        ("tsc 2>&1 | tail", "bash: tsc: command not found", True, "types:failed"),
        ("pytest --cov", f"{GREEN}\nFAIL Required test coverage not reached", False, "tests:failed"),
        ("make build && pytest", RED, False, "build:worked tests:failed"),
        ("ruff check && pytest", "Found 1 error.", False, "lint:failed"),
        ("pytest && ruff check", f"{GREEN}\nFound 1 error.", False, "tests:worked lint:failed"),
        ("pytest | tail; pytest | tail", f"{RED}\n{GREEN}", True, "tests:failed tests:worked"),
        ("pytest", "Command running in background with ID: b1", None, "tests:unknown"),
        ("pytest", "The user doesn't want to proceed with this tool use.", False, ""),
        ("cd nowhere && pytest", "bash: cd: nowhere: No such file or directory", False, ""),
        ("false && pytest", "", False, ""),
        ("cat notes.txt", RED, True, ""),
        ("pip install pytest && pytest --version && npm ci && npm install jest", "", True, ""),
        ("python tools/everything.py", RED, True, "tests:failed"),
        (
            "npm run verify",
            "$ tsc --noEmit\n$ jest\nTests: 4 passed, 4 total",
            True,
            "types:worked tests:worked",
        ),
        ("git commit -m x", f"{GREEN}\n{COMMITTED}", True, "tests:worked"),
        (
            "git commit -m x",
            "ruff.....Passed\nmypy.....Failed\n- hook id: mypy",
            False,
            "lint:worked types:failed",
        ),
    ],
)
def test_the_status_counts_only_where_it_is_the_runs_own(line, output, ok, expected):
    assert ends(line, output, ok) == expected


def test_a_run_holds_its_scope_its_failures_and_a_command_to_repeat():
    [run] = runs("cd api && TOKEN=x uv run pytest ./tests/ -k 'a or b' --tb short 2>&1 | tail", RED)
    assert (run.scope.folder, run.scope.targets, run.scope.filters) == ("api", {"tests"}, {"-k a or b"})
    assert run.failed_tests == ("tests/test_fee.py::test_fee",)
    assert run.command == "uv run pytest ./tests/ -k 'a or b' --tb short"
    assert runs("go test -race ./... -count=1")[0].scope.is_whole


@pytest.mark.parametrize(
    "call",
    [
        ToolCall(
            "shell",
            {"command": ["bash", "-lc", "make test"]},
            True,
            '{"output": "", "metadata": {"exit_code": 2}}',
        ),
        ToolCall("exec_command", {"cmd": "make test"}, True, "", exit_status=2),
        ToolCall("run_tests", {"path": "tests"}, True, {"stdout": RED}),
    ],
    ids=lambda call: call.tool,
)
def test_any_clients_call(call):
    assert [(run.kind, run.outcome, run.call) for run in read_call(call, 7) if type(run) is Run] == [
        ("tests", "failed", 7)
    ]
