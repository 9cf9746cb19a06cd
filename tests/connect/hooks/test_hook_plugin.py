"""The plugin's files. `outside/test_plugin.py` installs it with the real clients."""

import json
import os
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

from citizens_agent.connect.hooks.install import entries
from citizens_agent.connect.hooks.options import HookOptions

ROOT = Path(__file__).parents[3]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
MANIFESTS = {"claude-code": "plugin/.claude-plugin/plugin.json", "codex": ".codex-plugin/plugin.json"}

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the plugin needs links and a POSIX shell")


@pytest.mark.parametrize("client", MANIFESTS)
def test_it_has_the_version_of_the_package_and_the_hooks_of_install(client):
    path = ROOT / MANIFESTS[client]
    manifest = json.loads(path.read_bytes())
    assert manifest["version"] == PROJECT["project"]["version"]
    hooks = json.loads((path.parents[1] / manifest["hooks"]).read_bytes())["hooks"]
    command = hooks.pop("SessionStart")[0]["hooks"][0]["command"].removesuffix(" prepare")
    assert hooks == entries(HookOptions(client), command)


def test_it_links_to_all_that_the_package_is_built_from():
    wheel = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]
    needed = ["pyproject.toml", PROJECT["project"]["readme"], *wheel["packages"], *wheel["force-include"]]
    assert [name for name in needed if not (ROOT / "plugin/package" / name).exists()] == []


@pytest.fixture
def launch(tmp_path, home):
    """It runs the launcher on a machine that has neither Python nor uv."""
    programs = tmp_path / "bin"
    programs.mkdir()
    for name in ("sh", "grep", "cat", "rm", "mkdir", "rmdir", "find", "tr", "sed", "tail"):
        (programs / name).symlink_to(shutil.which(name))
    environment = {"HOME": str(home), "PATH": str(programs), "CLAUDE_PLUGIN_DATA": str(tmp_path / 'a "b"')}

    def launch(client, event):
        command = ["sh", ROOT / "plugin/hook.sh", client, ROOT, *["prepare"] * (event == "SessionStart")]
        sent = json.dumps({"hook_event_name": event}).encode()
        done = subprocess.run(command, input=sent, env=environment, capture_output=True)
        assert (done.returncode, done.stderr) == (0, b"")
        return json.loads(done.stdout)["systemMessage"] if done.stdout else ""

    return launch


def test_it_says_so_if_it_cannot_install_itself(launch):
    assert "Neither uv nor Python 3.11" in launch("codex", "SessionStart")
    assert launch("codex", "PostToolUse") == ""
    assert "This turn was not checked" in launch("codex", "Stop")


@pytest.mark.parametrize("client", MANIFESTS)
def test_it_does_nothing_beside_an_installed_hook(cli, launch, client):
    cli("hook", client, "--install")
    assert [launch(client, event) for event in ("SessionStart", "Stop")] == ["", ""]
