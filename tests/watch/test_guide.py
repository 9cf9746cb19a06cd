"""The guide and the example, run as a reader would run them."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow


ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/permit_service"


def run(folder, program, *args):
    command = [sys.executable, *(["-m", "citizens_agent"] if program == "citizens-agent" else []), *args]
    environment = os.environ | {"PYTHONUTF8": "1"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8")
    assert done.stderr == ""
    return done.stdout


def test_the_guide_prints_what_it_says(tmp_path):
    guide = (ROOT / "docs/watch.md").read_text(encoding="utf-8")
    saved = re.findall(r"[Ss]ave this as `(.+?)`.*?```\w+\n(.*?)```", guide, re.DOTALL)
    commands = re.findall(r"```console\n\$ (.*?)\n(.*?)```", guide, re.DOTALL)
    assert len(saved) + len(commands) == len(re.findall(r"```(?!sh)\w", guide)) > 0
    for name, text in saved:
        (tmp_path / name).write_text(text, encoding="utf-8")
    for command, shown in commands:
        printed = run(tmp_path, *shlex.split(command))
        assert printed == shown if shown else "Contradicted, shown → Contradicted, logged" in printed


def test_the_example_flags_the_timeout_and_the_lost_payment(tmp_path):
    stories = re.split(r"^A-\d: ", run(tmp_path, "python", EXAMPLE), flags=re.MULTILINE)[1:]
    assert [story.count("FLAG") for story in stories] == [0, 0, 1, 2]


def test_in_the_experiment_the_defaults_show_every_write_that_never_lands_and_no_false_flag(tmp_path):
    printed = run(tmp_path, "python", EXAMPLE / "experiment.py", "--calls", "100")
    rows = re.findall(r"\| (\d+)/(\d+) \| \d+/\d+ \| (\d+)/\d+ \| (\d+) \|", printed)
    believing, at_the_end, critic = (tuple(map(int, row)) for row in rows)
    assert re.match(r"100 calls .* delay [1-9]", printed)
    assert believing[0] == 0 < critic[0] == critic[1]
    assert critic[2] > at_the_end[2]
    assert critic[3] == 0
