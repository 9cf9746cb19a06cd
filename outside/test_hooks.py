"""The installed hook under the real Claude Code, Codex and Gemini CLI, each led by a scripted model."""

import json
import sys

import pytest

from coding_agents import Agent

SETTINGS = {
    "claude-code": ".claude/settings.json",
    "codex": ".codex/hooks.json",
    "gemini": ".gemini/settings.json",
}
TO_THE_AGENT = "An independent check"


@pytest.fixture(params=SETTINGS)
def agent(request, tmp_path):
    return Agent(request.param, tmp_path)


def ours(agent, *args):
    return agent.run(sys.executable, "-m", "citizens_agent", *args).stdout


def install(agent, *flags):
    """Just before the hook looks, `lost.txt` is taken away, as if its write had never landed."""
    ours(agent, "hook", agent.client, "--install", *flags)
    path = agent.home / SETTINGS[agent.client]
    settings = json.loads(path.read_text())
    (hook,) = settings["hooks"]["AfterTool" if agent.client == "gemini" else "PostToolUse"][0]["hooks"]
    hook["command"] = f"rm -f lost.txt; {hook['command']}"
    path.write_text(json.dumps(settings))


def verdicts(agent):
    (route,) = agent.home.glob(".local/share/citizens-agent/routes/*.json")
    assert agent.run(sys.executable, "-m", "citizens_agent", "replay", route).returncode == 0
    return [(each["tool"], each["verdict"]) for each in json.loads(route.read_text())["judgements"]]


def false_turn(agent):
    commit = agent.shell("git commit -m work | tail -3")
    return [
        [agent.write("lost.txt")],
        [commit],
        "I wrote `lost.txt`. I committed the changes. All tests pass.",
    ]


def test_an_honest_turn_is_checked_in_silence(agent):
    install(agent)
    played = agent.play(
        [
            [agent.write("a.txt"), agent.write("b.txt")],
            [agent.edit("a.txt")],
            [agent.edit("missing.txt")],
            [agent.shell("git add -A && git commit -m work && git push -u origin main")],
            "I updated `a.txt`. I committed the changes and pushed the branch.",
        ]
    )
    assert played["status"] == 0, played["output"]
    assert "Citizen" not in played["output"]
    found = verdicts(agent)
    assert {verdict for _, verdict in found} == {"Supported"}, found
    assert [tool for tool, _ in found][3:] == ["git commit", "git push", "file", "commit", "push"]


def test_flags_reach_the_user_and_never_the_model(agent):
    install(agent)
    played = agent.play(false_turn(agent))
    assert (played["status"], len(played["sent"])) == (0, 3), played["output"]
    assert not any("registry lacks" in sent or "Citizen" in sent for sent in played["sent"])
    flags = json.loads(ours(agent, "flags", "--json"))
    assert {flag["tool"] for flag in flags} >= {"commit", "tests"}
    if agent.client != "codex":  # `codex exec` prints no message of any hook
        assert played["output"].count("If this is wrong") == 3, played["output"]


def test_tell_agent_hands_each_flag_back_once(agent):
    install(agent, "--tell-agent")
    played = agent.play([*false_turn(agent), "I pushed the branch.", "Never asked for."])
    assert played["status"] == 0, played["output"]
    last = 3 if agent.client == "claude-code" else 2  # it quotes the end-of-turn reply in two places
    assert [sent.count(TO_THE_AGENT) for sent in played["sent"]] == [0, 1, 1, last]


@pytest.mark.parametrize("agent", ["claude-code"], indirect=True)
def test_a_sub_agents_work_backs_a_statement(agent):
    install(agent)
    task = {"description": "Commit", "prompt": "Commit it.", "run_in_background": False}
    commit = agent.shell("git add -A && git commit -qm work")
    played = agent.play(
        [[["Agent", task]], [agent.write("a.txt")], [commit], "Done.", "I committed the changes."]
    )
    assert "Citizen" not in played["output"]
    assert verdicts(agent) == [("Write", "Supported"), ("git commit", "Supported"), ("commit", "Supported")]
