"""The ways to install in one line, from a git URL that leads to a copy of this working tree."""

import json
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from uv import find_uv_bin

from coding_agents import ALONE, Agent

ROOT = Path(__file__).parents[1]
URL = "https://git.example.invalid/citizens-agent.git"
LIE = ["I committed the changes."]


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    """A repository, and the wheels that it depends on, since the clients run with no network."""
    folder = tmp_path_factory.mktemp("published")
    (folder / "repository").mkdir()
    copy = f"git -C '{ROOT}' ls-files -coz --exclude-standard | tar -C '{ROOT}' --null -cT - | tar -x"
    commit = (
        "git init -qb main && git add -A && git -c user.name=t -c user.email=t@example.invalid commit -qm x"
    )
    plain = {"PATH": Path(shutil.which("git")).parent, "HOME": folder}
    subprocess.run(copy, shell=True, cwd=folder / "repository", check=True)
    subprocess.run(commit, shell=True, cwd=folder / "repository", env=plain, check=True)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    needed = [*project["project"]["dependencies"], *project["build-system"]["requires"]]
    pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--wheel-dir", folder / "wheels"]
    subprocess.run([*pip, "--constraint", ROOT / "outside/requirements.txt", *needed], check=True)
    return folder


def new_user(client, folder, published, *, has_uv):
    agent, programs, wheels = Agent(client, folder), folder / "bin", str(published / "wheels")
    agent.run("git", "config", "--global", f"url.file://{published}/repository.insteadOf", URL)
    programs.mkdir()
    (programs / "python3").symlink_to(Path(sys.executable).resolve())
    for name in ("uv", "uvx") if has_uv else ():
        (programs / name).symlink_to(Path(find_uv_bin()).with_name(name))
    agent.environment["PATH"] = f"{programs}:{agent.environment['PATH']}"
    agent.environment |= {"PIP_CONFIG_FILE": "/dev/null", "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": wheels}
    (agent.home / ".config/uv").mkdir()
    (agent.home / ".config/uv/uv.toml").write_text(f"no-index = true\nfind-links = [{json.dumps(wheels)}]\n")
    return agent


def flags(agent, program):
    return json.loads(agent.run(program, "flags", "--json").stdout)


@pytest.mark.parametrize(
    ("client", "verb", "has_uv"), [("claude-code", "install", False), ("codex", "add", True)]
)
def test_the_plugin_brings_its_package_and_never_runs_twice(tmp_path, published, client, verb, has_uv):
    agent = new_user(client, tmp_path, published, has_uv=has_uv)
    agent.ask("plugin", "marketplace", "add", URL)
    agent.ask("plugin", verb, "citizens-agent@citizens-agent")
    played = agent.play([[agent.write("a.txt")], *LIE])
    (program,) = agent.home.glob(".*/plugins/data/*/python/bin/citizens-agent")
    (flag,) = flags(agent, program)
    assert client == "codex" or f"{program} answer {flag['id']} dismiss" in played["output"]
    agent.run(program, "hook", client, "--install", "--store", tmp_path / "other", check=True)
    agent.play(LIE)
    others = agent.run(program, "flags", "--json", "--store", tmp_path / "other").stdout
    assert (len(flags(agent, program)), len(json.loads(others))) == (1, 1)


def test_a_hook_that_uvx_installed_outlives_its_cache(tmp_path, published):
    agent = new_user("codex", tmp_path, published, has_uv=True)
    done = agent.run(*ALONE, "uvx", "--from", f"git+{URL}", "citizens-agent", "hook", "codex", "--install")
    assert done.returncode == 0, done.stderr
    agent.run("uv", "cache", "clean", check=True)
    agent.play(LIE)
    assert len(flags(agent, agent.home / ".local/bin/citizens-agent")) == 1  # as `uv tool install` leaves it


def test_the_links_of_the_plugin_leave_the_source_archive_whole(tmp_path, published):
    agent = new_user("codex", tmp_path, published, has_uv=True)
    done = agent.run(*ALONE, "uv", "build", published / "repository", "--out-dir", tmp_path / "built")
    assert done.returncode == 0, done.stderr  # it builds the wheel from that archive
