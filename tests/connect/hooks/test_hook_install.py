import json
import os
import subprocess

import pytest

THEIRS = {"theme": "café", "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "beep"}]}]}}
FILES = {
    "claude-code": ".claude/settings.json",
    "codex": ".codex/hooks.json",
    "gemini": ".gemini/settings.json",
    "copilot": ".copilot/hooks/citizens-agent.json",
    "opencode": ".config/opencode/plugins/citizens-agent.js",
}


@pytest.fixture
def settings(home):
    (home / ".claude").mkdir()
    return home / FILES["claude-code"]


@pytest.mark.parametrize("client", FILES)
def test_it_shows_the_change_runs_twice_and_leaves_nothing(cli, home, client):
    path = home / FILES[client]
    assert "  + " in cli("hook", client, "--install").out
    installed = path.read_bytes()
    assert "already" in cli("hook", client, "--install").out
    assert path.read_bytes() == installed
    assert "  - " in cli("hook", client, "--uninstall").out
    assert "is not in" in cli("hook", client, "--uninstall").out
    assert not any(path.parent.iterdir())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_other_settings_are_kept_and_their_bytes_come_back(cli, settings, encoding):
    data = (json.dumps(THEIRS, ensure_ascii=False) + "\r\n").encode(encoding)
    settings.write_bytes(data)
    cli("hook claude-code --install")
    cli("hook claude-code --install --tell-agent")
    now = json.loads(settings.read_bytes().decode(encoding))
    theirs, ours = now["hooks"]["Stop"]
    assert (now["theme"], [theirs]) == ("café", THEIRS["hooks"]["Stop"])
    assert ours["hooks"][0]["command"].endswith("--tell-agent")
    cli("hook claude-code --uninstall")
    assert (settings.read_bytes(), list(settings.parent.iterdir())) == (data, [settings])


def test_what_the_user_changed_since_survives(cli, settings):
    settings.write_text(json.dumps(THEIRS))
    cli("hook claude-code --install")
    settings.write_text(json.dumps(json.loads(settings.read_bytes()) | {"model": "new"}))
    cli("hook claude-code --uninstall")
    assert json.loads(settings.read_bytes()) == THEIRS | {"model": "new"}


@pytest.mark.parametrize(
    "data", [b'{"a": 1 // why\n}', b'{"a": 1,}', b"[]", b'{"hooks": {"Stop": 1}}', b"\xe9"]
)
def test_a_file_that_would_lose_something_is_left_alone(cli, settings, data):
    settings.write_bytes(data)
    done = cli("hook claude-code --install")
    assert (done.status, settings.read_bytes()) == (2, data)
    assert done.err.startswith(str(settings))
    assert ("PostToolUse" in done.out) == (b"//" in data)


def test_an_address_to_notify_is_installed_and_never_printed(cli, settings):
    done = cli("hook claude-code --install --notify https://hooks.example.org/the-key")
    assert ("the-key" in done.out, "the-key" in settings.read_text()) == (False, True)
    assert settings.stat().st_mode & 0o077 == 0


def test_the_hook_of_release_1_1_is_brought_up_to_date(cli, settings):
    cli("hook claude-code --install")
    new = settings.read_text()
    settings.write_text(new.replace("|PowerShell", ""))
    assert "Changed" in cli("hook claude-code --install").out
    assert settings.read_text() == new


@pytest.mark.parametrize(
    "given", ["--threshold 7", "--threshold x", "--notify nowhere", "--store", "--instal"]
)
def test_a_bad_option_is_refused_before_any_change(cli, settings, given):
    assert cli(f"hook claude-code --install {given}").complaint
    assert not settings.exists()


def test_a_bad_checks_file_is_refused_before_any_change(cli, settings):
    assert "no such file" in cli("hook claude-code --install --checks nope.toml").complaint
    assert not settings.exists()


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="the command is run by a POSIX shell")
def test_the_installed_command_runs_no_code_of_the_project(cli, settings, tmp_path):
    cli("hook claude-code --install --store", "it's $a store")
    command = json.loads(settings.read_bytes())["hooks"]["PostToolUse"][0]["hooks"][0]["command"]
    for name in ("citizens_agent", "json"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit(2)")
    event = {"hook_event_name": "PostToolUse", "session_id": "s", "tool_name": "Write"}
    event["tool_input"] = {"file_path": "lost", "content": "x"}
    environment = os.environ | {"PYTHONPATH": "."}
    done = subprocess.run(
        command, shell=True, input=json.dumps(event).encode(), env=environment, capture_output=True
    )
    assert (done.returncode, b"does not hold" in done.stdout) == (0, True)
    assert len(cli("flags --json --store", "it's $a store").json) == 1


@pytest.mark.parametrize("theirs", [{"disableAllHooks": True}, {"hooksConfig": {"enabled": False}}])
def test_it_does_not_promise_to_watch_while_hooks_are_switched_off(cli, settings, theirs):
    settings.write_text(json.dumps(theirs))
    for done in (cli("hook claude-code --install"), cli("hook claude-code --install")):
        assert ("will not run" in done.err, "It watches" in done.out) == (True, False)


def test_a_threshold_is_installed_and_keeps_the_hook_heard(cli, settings, agent):
    cli("hook claude-code --install --threshold 0.5")
    command = json.loads(settings.read_bytes())["hooks"]["Stop"][0]["hooks"][0]["command"]
    agent.flags = command.split()[-2:]
    agent.write("a", "x")
    assert cli("status --json").json["settings"]["threshold"] == 0.5
