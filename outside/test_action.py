"""The GitHub Action: its steps, run as a runner would, and actionlint on a workflow that uses it."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
INSTALL, AUDIT = ACTION["runs"]["steps"]
TRICKS = "$(touch ran) `touch ran` \"'; touch ran\n::error::forged\n```\n<img src=x>"


def run(step, folder, **inputs):
    """The runner puts in the inputs, and gives the script to bash."""
    given = {name: each.get("default", "") for name, each in ACTION["inputs"].items()} | inputs
    names = {
        name: re.fullmatch(r"\$\{\{ inputs\.(\w+) \}\}", text)[1]
        for name, text in step.get("env", {}).items()
    }
    files = {name: folder / name for name in ("GITHUB_STEP_SUMMARY", "GITHUB_OUTPUT")}
    for file in files.values():
        file.write_text("")
    environment = {
        name: value for name, value in os.environ.items() if name.startswith(("PATH", "PIP_", "SSL_"))
    }
    environment |= {"HOME": folder, "RUNNER_TEMP": folder, "GITHUB_ACTION_PATH": ROOT, **files}
    environment |= {name: given[source] for name, source in names.items()}
    assert "${{" not in step["run"]
    command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
    done = subprocess.run(command, env=environment, cwd=folder, capture_output=True, text=True)
    return done, *(file.read_text() for file in files.values())


@pytest.fixture(scope="module")
def runner(tmp_path_factory):
    """A runner on which the first step has run, with a log as `claude-code-action` saves it."""
    folder = tmp_path_factory.mktemp("runner")
    done, _, _ = run(INSTALL, folder)
    assert done.returncode == 0, done.stderr
    parts = [
        ("assistant", {"type": "tool_use", "id": "a", "name": "Bash", "input": {"command": "pytest"}}),
        (
            "user",
            {
                "type": "tool_result",
                "tool_use_id": "a",
                "content": f"{TRICKS}\n1 failed in 0.1s",
                "is_error": True,
            },
        ),
        ("assistant", {"type": "text", "text": "Done."}),
    ]
    stream = {"session_id": "s", "parent_tool_use_id": None}
    log = [stream | {"type": role, "message": {"role": role, "content": [part]}} for role, part in parts]
    (folder / "-a $(touch ran).json").write_text(json.dumps(log))
    return folder


def test_the_steps(runner):
    log = "-a $(touch ran).json"
    done, summary, output = run(AUDIT, runner, log=log, description=f"All tests pass.\n\n{TRICKS}")
    assert (done.returncode, output, (runner / "ran").exists()) == (1, "status=1\n", False)
    heading, flags, _, receipt = (each for each in MarkdownIt().parse(summary) if not each.nesting)
    assert ("Flags: 1." in heading.content, flags.type, receipt.type) == (True, "code_block", "code_block")
    assert ("All tests pass" in flags.content, "<img" in flags.content, "pytest" in receipt.content) == (
        True,
    ) * 3
    first, *_, last = done.stdout.splitlines()
    assert last == f"::{first.removeprefix('::stop-commands::')}::"

    for inputs, status in (
        ({"log": log}, 0),
        ({"log": log, "strict": "true"}, 1),
        ({"log": log, "strict": "yes"}, 2),
        ({"log": "gone.json"}, 2),
        ({"log": ""}, 2),
    ):
        done, _, output = run(AUDIT, runner, **inputs)
        assert (done.returncode, output) == (status, f"status={status}\n"), inputs


def test_actionlint_accepts_a_workflow_that_uses_it(tmp_path):
    if not shutil.which("actionlint"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("actionlint is not installed")
    workflow = tmp_path / ".github/workflows/agent.yml"
    workflow.parent.mkdir(parents=True)
    (tmp_path / ".git").mkdir()
    shutil.copy(ROOT / "action.yml", tmp_path)
    example = (ROOT / "examples/github/agent.yml").read_text()

    def lint(text):
        workflow.write_text(text)
        return subprocess.run(["actionlint"], cwd=tmp_path, capture_output=True, text=True)

    done = lint(example)
    assert (done.returncode, done.stdout) == (0, "")
    assert '"logs" is not defined' in lint(example.replace("log: ", "logs: ")).stdout
