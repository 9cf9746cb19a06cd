"""What a hook costs, through the command that `--install` writes.

    python benchmarks/hook.py [SESSION.jsonl] [--rival PROOF-OF-DONE]

The hooks around a call are set against starting Python. With a session of Claude Code, the hook at the end of
a turn is timed on it, and on 50 MB made of copies of it. `--rival` is the program of proof-of-done, which
then gets the same events. Run it where the project is installed as users have it (`pip install .`). It uses a
home of its own, and gives the processor's time, with that of git and all else that a hook starts.
"""

import argparse
import json
import os
import re
import resource
import shlex
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeAlias

Timed: TypeAlias = Callable[[int], float]  # takes the number of the round, and gives seconds

ROUNDS, TURN_ROUNDS = 15, 5
LARGE = 50_000_000  # bytes
PYTHON = "python -c pass"
TEXT = "".join(f"value_{n} = compute({n})\n" for n in range(200))
LONG_COMMAND = "cat > bundle.js <<'EOF'\n" + "a.push(digit(b));" * 9500 + "\nEOF"
TEST_RUN = "tests/test_a.py ....... [100%]\n" * 40 + "280 passed in 1.20s"
CLOSING = "Done. All tests pass."
REPOSITORY = (
    "git init -qb main project && git init -q --bare remote && cd project && git remote add origin ../remote"
    " && git config user.name a && git config user.email a@example.invalid"
)


class Bench:
    def __init__(self, home: Path) -> None:
        self.home, self.project = home, home / "project"
        self._environment = {"HOME": str(home), "PATH": os.defpath}
        subprocess.run(REPOSITORY, shell=True, cwd=home, env=self._environment, check=True)
        self.run([sys.executable, "-m", "citizens_agent", "hook", "claude-code", "--install"])
        settings = json.loads((home / ".claude/settings.json").read_text())
        self.ours = shlex.split(settings["hooks"]["Stop"][0]["hooks"][0]["command"])

    def run(self, command: list[str], given: str = "") -> str:
        done = subprocess.run(
            command, input=given, env=self._environment, cwd=self.project, capture_output=True, text=True
        )
        if done.returncode or "checked nothing" in done.stdout or "check skipped" in done.stdout:
            raise SystemExit(f"{command[0]} did not do its work: {done.stdout}{done.stderr}")
        return done.stdout + done.stderr

    def timed(self, command: list[str], name: str = "", session: object = "calls", **fields: object) -> float:
        event = {"hook_event_name": name, "session_id": str(session), "cwd": str(self.project)} | fields
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        self.run(command, json.dumps(event))
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

    def around(
        self, label: str, tool: str, arguments: dict[str, str], work: Callable[[int], str]
    ) -> dict[str, Timed]:
        def before(n: int) -> float:
            return self.timed(
                self.ours, "PreToolUse", tool_name=tool, tool_input=arguments, tool_use_id=f"{label}{n}"
            )

        def after(n: int) -> float:
            call = {"tool_name": tool, "tool_input": arguments, "tool_use_id": f"{label}{n}"}
            return self.timed(self.ours, "PostToolUse", "calls", tool_response={"stdout": work(n)}, **call)

        return {f"before {label}": before, f"after {label}": after}

    def around_shell(self, label: str, line: str) -> dict[str, Timed]:
        return self.around(label, "Bash", {"command": line}, lambda _: self.run(["sh"], line))


def compare(works: dict[str, Timed], rounds: int, against: str) -> None:
    taken = [{name: work(n) for name, work in works.items()} for n in range(rounds)]
    times = {name: statistics.median(each[name] for each in taken) for name in works}
    for name, seconds in times.items():
        print(f"{name:34}{seconds * 1000:8.1f} ms {seconds / times[against]:6.2f} × {against}", flush=True)


def time_calls(bench: Bench) -> None:
    def write(_: int) -> str:
        return str((bench.project / "a.py").write_text(TEXT))

    works: dict[str, Timed] = {
        PYTHON: lambda _: bench.timed([sys.executable, "-c", "pass"]),
        **bench.around("a write", "Write", {"file_path": "a.py", "content": TEXT}, write),
        **bench.around("a test run", "Bash", {"command": "pytest -q"}, lambda _: TEST_RUN),
        **bench.around_shell("a command of 160 kB", LONG_COMMAND),
        **bench.around_shell("a commit", "git commit --allow-empty -m work"),
        **bench.around_shell("a push", "git push origin main"),
    }
    compare(works, ROUNDS, PYTHON)
    bench.timed(bench.ours, "SessionEnd")


def time_turns(bench: Bench, session: Path, rival: str | None) -> None:
    text, large = session.read_text("utf-8"), bench.home / "large.jsonl"
    ids = re.compile(r'("(?:uuid|parentUuid|id|tool_use_id)": ?"[^"]+)"')
    large.write_text("".join(ids.sub(rf'\1-{n}"', text) for n in range(LARGE // len(text) + 1)), "utf-8")

    def end(command: list[str], log: Path, n: int) -> float:
        fields = {"transcript_path": str(log), "last_assistant_message": CLOSING, "stop_hook_active": False}
        return bench.timed(command, "Stop", f"{log.stem}-{n}", **fields)

    for log in (session.absolute(), large):
        works: dict[str, Timed] = {
            f"end of a turn, {log.stat().st_size / 1e6:.1f} MB": partial(end, bench.ours, log)
        }
        if rival:
            works["proof-of-done"] = partial(end, [rival, "hook", "stop"], log)
        compare(works, TURN_ROUNDS, list(works)[-1])


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("session", nargs="?", type=Path)
    parser.add_argument("--rival")
    given = parser.parse_args()
    print(f"Python {sys.version.split()[0]}; medians of {ROUNDS} and {TURN_ROUNDS} runs, taken in turn")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        time_calls(bench)
        if given.session:
            time_turns(bench, given.session, given.rival)


if __name__ == "__main__":
    main()
