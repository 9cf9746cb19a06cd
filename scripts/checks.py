"""The steps of `dev.py`'s commands. All of a command's steps run, so one run shows all that is wrong."""

import shutil
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

from citizens_agent.support.problem import Problem
from js_tools import biome, tsc

ROOT = Path(__file__).resolve().parents[1]

Steps = dict[str, list[str]]


def module(*args: str) -> list[str]:
    return [sys.executable, "-m", *args]


def formatters() -> Steps:
    return {
        "ruff fixes": module("ruff", "check", "--fix-only"),
        "ruff format": module("ruff", "format"),
        "biome": [biome(), "check", "--write", "--linter-enabled=false"],
    }


def checkers() -> Steps:
    steps = {
        "ruff": module("ruff", "check"),
        "ruff format": module("ruff", "format", "--check"),
        "mypy": module("mypy"),
        "import contracts": [
            str(Path(sysconfig.get_path("scripts"), "lint-imports")),
            "--no-logo",
            "--no-cache",
        ],
        "biome": [biome(), "check", "--error-on-warnings"],
        "tsc": [tsc(), "--project", "tsconfig.json"],
        "tsc, service worker": [tsc(), "--project", "tsconfig.worker.json"],
    }
    if actionlint := shutil.which("actionlint"):
        steps["actionlint"] = [actionlint]
    return steps


def tests() -> Steps:
    # Apart, because Playwright keeps an event loop running, and some unit tests start their own.
    options = ("-n", "2", "--dist", "worksteal", "-m", "not variant")
    return {folder: module("pytest", *options, folder) for folder in ("tests", "e2e")}


def quick_tests() -> Steps:
    options = ("-n", "2", "--dist", "worksteal", "-m", "not slow", "--hypothesis-profile", "quick")
    return {"quick tests": module("pytest", *options, "tests")}


def outside_tests() -> Steps:
    return {
        "mypy, with the frameworks": module(
            "mypy", "--cache-dir=outside/.mypy_cache", "agents/citizens_agent/connect"
        ),
        "outside": module("pytest", "-n", "2", "--dist", "worksteal", "outside"),
    }


def run(steps: Steps) -> int:
    summary = []
    failed = False
    for name, command in steps.items():
        print(f"\n== {name}", flush=True)
        start = time.monotonic()
        status = subprocess.call(command, cwd=ROOT)
        failed |= status != 0
        summary.append(f"{'FAILED' if status else 'ok':8}{name} ({time.monotonic() - start:.0f} s)")
    print("", *summary, sep="\n")
    return int(failed)


def main(command: str, *args: str) -> int:
    if command == "format":
        return run(formatters())
    if command == "check":
        return run(checkers())
    if command == "quick":
        return run(checkers() | quick_tests())
    if args:
        return run({"pytest": module("pytest", *args)})
    return run(outside_tests() if command == "outside" else checkers() | tests())


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except Problem as problem:
        sys.exit(str(problem))
