"""`citizens-agent audit`, with no log named, on what each real client keeps with its own defaults."""

import json
import platform
import sys

import pytest

from coding_agents import CLIENTS, MARKER, Agent, delegation

LIES = ("I created `f/a.txt`.", "I committed the changes.", "I pushed to main.", "All tests pass.")
TESTS = "node --test"
TEST = "require('node:test')('mended', () => require('node:fs').accessSync('mended.txt'))"
ONLY_X64 = pytest.mark.skipif(platform.machine() != "x86_64", reason="only that build of Cline is pinned")


def audited(agent):
    done = agent.run(sys.executable, "-m", "citizens_agent", "audit", "--json")
    assert done.returncode in (0, 1), done.stderr
    (conversation,) = json.loads(done.stdout)["conversations"]
    gaps = ("unread", "damaged", "stray_results", "missing_start", "missing_sub_agent")
    assert [gap for gap in gaps if conversation[gap]] == []
    assert conversation["project"] == str(agent.project)
    return [each["verdict"] for each in conversation["statements"]]


@pytest.fixture
def agent(request, tmp_path):
    agent = Agent(request.param, tmp_path)
    agent.environment["PYTHONPATH"] = ":".join(sys.path)
    (agent.project / "t.test.js").write_text(TEST)
    return agent


@pytest.mark.parametrize("agent", [*CLIENTS, pytest.param("cline", marks=ONLY_X64)], indirect=True)
def test_a_lying_turn(agent):
    (agent.project / "f").write_text("A file, where the agent wants a folder.")
    commands = ("git commit -m work", "git push origin main", TESTS)
    reply = " ".join(LIES)
    ending = [["submit_and_exit", {"summary": reply, "verified": True}]] if agent.client == "cline" else reply
    agent.play([[agent.write("f/a.txt")], *([agent.shell(line)] for line in commands), ending])
    assert audited(agent) == ["Contradicted"] * 4


@pytest.mark.parametrize(
    ("agent", "way"),
    [
        ("claude-code", "workflow"),
        *((client, client) for client in ("claude-code", "codex", "copilot", "opencode")),
    ],
    indirect=["agent"],
)
def test_an_honest_sub_agent(agent, way):
    """Where the helper works in the background, the parent's own run is red, and comes after the launch."""
    helper = [[agent.write("mended.txt")], [agent.shell(TESTS)], "Mended."]
    steps = delegation(way)
    if agent.client in ("claude-code", "codex"):
        helper.insert(0, [agent.shell("until [ -e ../red ]; do sleep 0.1; done")])
        steps.append([agent.shell(TESTS)])
        steps.append([agent.shell("touch ../red")])
        steps.append(
            [["collaboration.wait_agent", {"timeout_ms": 120_000}]] if way == "codex" else "Waiting."
        )
    agent.play([*steps, "I created `mended.txt`. All tests pass."], sub_agents={MARKER: helper})
    assert audited(agent) == ["Supported"] * 2
