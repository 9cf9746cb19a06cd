import io
import json
import os
import re
import subprocess
import sys
from itertools import count

import pytest

from citizens_agent.connect.hooks.clients import CLIENTS
from citizens_agent.connect.hooks.options import parse_options
from citizens_agent.connect.hooks.run import run


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test can reach the developer's own agent settings, or their git settings."""
    for name in list(os.environ):
        if name.startswith(("CLAUDE", "CODEX", "COPILOT", "GEMINI", "UV", "GIT_", "XDG_CONFIG")):
            monkeypatch.delenv(name)
    folder = tmp_path / "home"
    folder.mkdir()
    (folder / ".gitconfig").write_text("[user]\nname = Test\nemail = test@example.invalid\n")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    return folder


class Agent:
    """Sends events shaped like those of the real clients, and keeps a transcript like Claude Code's."""

    def __init__(self, folder, store, capfd, monkeypatch):
        self.project, self.transcript = folder / "project", folder / "transcript.jsonl"
        self.project.mkdir()
        monkeypatch.chdir(self.project)
        self._store = store
        self.client, self.flags, self.told = "claude-code", [], []
        self._capfd, self._monkeypatch, self._ids = capfd, monkeypatch, count()
        self.log("user", "Please fix it.")

    def send(self, name, **fields):
        common = {"session_id": "s", "cwd": str(self.project), "transcript_path": str(self.transcript)}
        return self.send_bytes(json.dumps(common | {"hook_event_name": name} | fields).encode())

    def send_bytes(self, data):
        self._monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        self._capfd.readouterr()
        assert run(parse_options([self.client, *map(str, self.flags)])) == 0
        out, err = self._capfd.readouterr()
        assert err == ""
        reply = json.loads(out) if out else {}
        self.told += re.split(r"\n(?! )", reply["systemMessage"]) if reply else []
        return reply

    def call(self, tool, arguments, work=lambda: None, response=None, logged=2, **fields):
        """`work` is what really happens, and may return the response. The transcript gets `logged` lines."""
        before, after, *_ = CLIENTS[self.client].events
        key = f"call-{next(self._ids)}"
        call = {"tool_name": tool, "tool_input": arguments} | fields
        call |= {} if self.client == "gemini" else {"tool_use_id": key}
        self.send(before, **call)
        done = work()
        response = done if isinstance(done, dict) else {} if response is None else response
        text = response.get("stdout", "") + response.get("stderr", "") if isinstance(response, dict) else ""
        asked = "assistant", [{"type": "tool_use", "id": key, "name": tool, "input": arguments}]
        answered = "user", [{"type": "tool_result", "tool_use_id": key, "content": text or "ok"}]
        for line in [asked, answered][:logged]:
            self.log(*line)
        return self.send(after, **call, tool_response=response)

    def write(self, name, text, lands=None):
        """`lands` is what reaches the disk, if anything does."""
        path = self.project / name
        arguments = {"file_path": str(path), "content": text}
        return self.call("Write", arguments, lambda: lands is None or path.write_bytes(lands))

    def shell(self, line):
        done = subprocess.run(line, shell=True, cwd=self.project, capture_output=True, text=True)
        return {"stdout": done.stdout, "stderr": done.stderr}

    def bash(self, line, then=":"):
        """`then` happens after the command, and before the hook."""
        return self.call("Bash", {"command": line}, lambda: (self.shell(line), self.shell(then))[0])

    def say(self, text, **fields):
        self.log("assistant", [{"type": "text", "text": text}])
        return self.send("Stop", last_assistant_message=text, **fields)

    def verdicts(self):
        (route,) = self._store.glob("routes/*.json")
        first = {
            each["n"]: each["verdict"] for each in reversed(json.loads(route.read_bytes())["judgements"])
        }
        return [first[n] for n in sorted(first)]

    def log(self, role, content):
        record = {"type": role, "parentUuid": None, "sessionId": "s", "uuid": str(next(self._ids))}
        with self.transcript.open("a") as file:
            print(json.dumps(record | {"message": {"role": role, "content": content}}), file=file)


@pytest.fixture
def agent(tmp_path, data_folder, capfd, monkeypatch):
    return Agent(tmp_path, data_folder, capfd, monkeypatch)
