"""The audit of a folder, beside proof-of-done's, at ten times the size, and on two cores.

    python benchmarks/audit_folder.py FOLDER [--rival PATH_OF_PROOF_OF_DONE] [--runs N]

It takes the Claude Code sessions in the folder. The commands take turns, each with an empty home.
"""

import argparse
import hashlib
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from citizens_agent.support.files import MB


class Cost(NamedTuple):
    cpu: float
    wall: float
    output: str  # its hash


def cost(command: list[str], home: Path) -> Cost:
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    done = subprocess.run(command, env={"HOME": str(home)}, cwd=home, capture_output=True)
    after, wall = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter() - start
    assert done.returncode in (0, 1), done.stderr
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Cost(cpu, wall, hashlib.sha256(done.stdout).hexdigest())


def lay_out(folder: Path, home: Path) -> list[Path]:
    """`once` holds the sessions, and `tenfold` ten links to each."""
    sessions = [path for path in sorted(folder.rglob("*.jsonl")) if b'"parentUuid"' in path.read_bytes()[:MB]]
    for name in ("once", "tenfold"):
        (home / name).mkdir()
    for n, session in enumerate(sessions):
        shutil.copy(session, copy := home / f"once/{n}.jsonl")
        for times in range(10):
            os.link(copy, home / f"tenfold/{n}-{times}.jsonl")
    return sessions


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rival", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    given = parser.parse_args()
    audit = [sys.executable, "-m", "citizens_agent", "audit"]
    commands = {"one core": [*audit, "once", "--jobs", "1"], "two cores": [*audit, "once", "--jobs", "2"]}
    if given.rival:
        commands["proof-of-done"] = [str(given.rival.absolute()), "audit", "once"]
    with tempfile.TemporaryDirectory() as home:
        sessions = lay_out(given.folder, Path(home))
        runs = [
            {name: cost(command, Path(home)) for name, command in commands.items()} for _ in range(given.runs)
        ]
        tenfold = cost([*audit, "tenfold", "--jobs", "1"], Path(home))
    cpu = {name: min(run[name].cpu for run in runs) for name in commands}
    wall = {name: min(run[name].wall for run in runs) for name in commands}
    size = sum(session.stat().st_size for session in sessions) / MB
    print(
        f"{len(sessions)} sessions, {size:.0f} MB, best of {given.runs} runs; load {os.getloadavg()[0]:.1f}"
    )
    for name in commands:
        print(f"{name:<16}{cpu[name]:>7.2f} s of CPU{wall[name]:>8.2f} s")
    if given.rival:
        print(f"CPU time against proof-of-done's: {cpu['one core'] / cpu['proof-of-done']:.2f} ×")
    print(f"CPU time for ten times the sessions: {tenfold.cpu / cpu['one core']:.1f} ×")
    same = all(run["one core"].output == run["two cores"].output for run in runs)
    print(f"Two cores against one: {wall['one core'] / wall['two cores']:.2f} × as fast; same output: {same}")


if __name__ == "__main__":
    main()
