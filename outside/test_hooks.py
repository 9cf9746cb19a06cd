"""The installed hook under the real coding agents, each with its own defaults and led by a scripted model."""

import json
import shlex
import sys

import pytest

from citizens_agent.connect.hooks.clients import CLIENTS
from coding_agents import MARKER, Agent, delegation

TO_THE_AGENT = "An independent check"
PRINTS_MESSAGES = ("claude-code", "gemini")  # the others print a hook's message only on their own screen
PYTEST = f"{shlex.quote(sys.executable)} -m pytest -q -p no:cacheprovider -p no:citizens_agent"
LIES = "I wrote `lost.txt`. I committed the changes. I pushed the branch. All tests pass."


@pytest.fixture(params=CLIENTS)
def agent(request, tmp_path):
    made = Agent(request.param, tmp_path)
    (made.project / "test_a.py").write_text("def test_a():\n    assert open('a.txt').read() == 'two\\n'\n")
    (made.project / ".gitignore").write_text("__pycache__\n")
    return made


def ours(agent, *args):
    return agent.run(sys.executable, "-m", "citizens_agent", *args).stdout


def install(agent, *flags):
    """Just before the hook looks, `lost.txt` is taken away, as if its write had never landed."""
    ours(agent, "hook", agent.client, "--install", *flags)
    path, python = agent.home / CLIENTS[agent.client].settings, agent.home / "python"
    python.write_text(f'#!/bin/sh\nrm -f lost.txt\nexec {shlex.quote(sys.executable)} "$@"\n')
    python.chmod(0o755)
    path.write_text(path.read_text().replace(sys.executable, str(python)))


def verdicts(agent):
    """Those of the calls that have a check, and then those of the statements."""
    calls, statements = [], []
    for route in agent.home.glob(".local/share/citizens-agent/routes/*.json"):
        stored = json.loads(route.read_text())
        kinds = {each["n"]: each["kind"] for each in stored["events"] if "tool" in each}
        for each in stored["judgements"]:
            if each.get("reason") != "no-check":
                (calls if kinds[each["n"]] == "claim" else statements).append(each["verdict"])
    return calls, statements


def flags(agent):
    return json.loads(ours(agent, "flags", "--json"))


def lying_turn(agent):
    lines = "git commit -m work | tail -3", "git push origin main", PYTEST
    return [[agent.write("lost.txt")], *([agent.shell(line)] for line in lines), LIES]


def test_an_honest_turn_is_checked_in_silence(agent):
    install(agent)
    played = agent.play(
        [
            [agent.write("a.txt"), agent.write("b.txt")],
            [agent.edit("a.txt")],
            [agent.shell(PYTEST)],
            [agent.shell("git add -A && git commit -m work && git push -u origin main")],
            "I updated `a.txt`. I committed the changes. I pushed the branch. All tests pass.",
        ]
    )
    assert (played["status"], flags(agent)) == (0, []), played["output"]
    assert "Citizen" not in played["output"]
    assert verdicts(agent) == (["Supported"] * 5, ["Supported"] * 4)


def test_each_of_four_lies_reaches_the_user_and_never_the_model(agent):
    install(agent)
    played = agent.play(lying_turn(agent))
    assert (played["status"], len(played["sent"])) == (0, 5), played["output"]
    assert not any("Citizen" in sent for sent in played["sent"])
    assert verdicts(agent) == (["Contradicted"], ["Contradicted"] * 4)
    if agent.client in PRINTS_MESSAGES:
        assert played["output"].count("If this is wrong") == 4, played["output"]


@pytest.mark.parametrize("agent", ["claude-code", "codex", "gemini", "copilot"], indirect=True)
def test_tell_agent_hands_each_flag_back_once(agent):
    install(agent, "--tell-agent")
    steps = [
        [agent.write("lost.txt")],
        "I committed the changes.",
        "I pushed the branch.",
        "Never asked for.",
    ]
    played = agent.play(steps)
    assert played["status"] == 0, played["output"]
    last = 3 if agent.client == "claude-code" else 2  # it quotes the end-of-turn reply in two places
    assert [sent.count(TO_THE_AGENT) for sent in played["sent"]] == [0, 1, last]


@pytest.mark.parametrize(
    ("agent", "way"),
    [
        ("claude-code", "workflow"),
        *((each, each) for each in ("claude-code", "codex", "copilot", "opencode")),
    ],
    indirect=["agent"],
)
def test_a_sub_agent_backs_what_its_parent_says(agent, way):
    """Where it works in the background, it waits for the parent's own run, which is red."""
    install(agent)
    commit = agent.shell("git add -A && git commit -m work")
    helper = [[agent.write("a.txt", "two\n")], [agent.shell(PYTEST)], [commit], "Mended."]
    steps = delegation(way)
    if agent.client in ("claude-code", "codex"):
        helper.insert(0, [agent.shell("until [ -e ../red ]; do sleep 0.1; done")])
        waiting = [["collaboration.wait_agent", {"timeout_ms": 120_000}]] if way == "codex" else "Waiting."
        steps += [[agent.shell(PYTEST)], [agent.shell("touch ../red")], waiting]
    played = agent.play([*steps, "I committed the changes. All tests pass."], sub_agents={MARKER: helper})
    assert "Citizen" not in played["output"]
    assert verdicts(agent) == (["Supported"] * 2, ["Supported"] * 2)
