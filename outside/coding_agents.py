"""The real coding agents, each with an empty home, a cleared environment and no network but loopback.

Each keeps its own defaults, its model among them. The settings here only point it at the scripted model,
switch telemetry and updates off, and let it act without asking.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
MODULES = HERE / "node_modules"
PORT = 8471  # always free: the network is the run's own
URL = f"http://127.0.0.1:{PORT}"
ALONE = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]

CLIENTS = ("claude-code", "codex", "gemini", "copilot", "opencode")
PROGRAMS = {
    "cline": [MODULES / "@cline/cli-linux-x64/bin/cline"],  # it has no hook of ours, and is only audited
    "claude-code": ["node", MODULES / "@anthropic-ai/claude-code/cli-wrapper.cjs"],
    "codex": [MODULES / ".bin/codex"],
    "gemini": [MODULES / ".bin/gemini"],
    "copilot": [MODULES / ".bin/copilot"],
    "opencode": [
        MODULES / f"opencode-linux-{'arm64' if os.uname().machine == 'aarch64' else 'x64'}/bin/opencode"
    ],
}
ONE_TURN = {
    "cline": "",
    "claude-code": "--allowedTools Bash,Write,Edit,Read,Workflow,Skill --permission-mode acceptEdits"
    " --output-format stream-json --verbose -p",
    "codex": "exec --dangerously-bypass-hook-trust --sandbox danger-full-access",
    "gemini": "--yolo --model gemini-2.5-pro -p",  # with no model named, it asks another model to choose one
    "copilot": "--allow-all -p",
    "opencode": "run",
}
QUIET = {
    "cline": {"CLINE_NO_AUTO_UPDATE": "1"},
    "claude-code": {
        "ANTHROPIC_BASE_URL": URL,
        "ANTHROPIC_API_KEY": "scripted",
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    },
    "codex": {},
    "gemini": {
        "GOOGLE_GEMINI_BASE_URL": URL,
        "GEMINI_API_KEY": "scripted",
        "GEMINI_CLI_TRUST_WORKSPACE": "true",
        "GEMINI_CLI_NO_RELAUNCH": "true",
    },
    "copilot": {
        "COPILOT_OFFLINE": "true",
        "COPILOT_AUTO_UPDATE": "false",
        "COPILOT_PROVIDER_TYPE": "anthropic",
        "COPILOT_PROVIDER_BASE_URL": URL,
        "COPILOT_PROVIDER_API_KEY": "scripted",
        "COPILOT_MODEL": "claude-sonnet-4.5",
    },
    "opencode": {
        f"OPENCODE_DISABLE_{name}": "1"
        for name in ("AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD")
    }
    | {"npm_config_offline": "true"},  # or it tries for a minute to fetch the types of its plugins
}
CODEX_CONFIG = f"""
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
model_providers.scripted = {{ name = "scripted", base_url = "{URL}/v1", wire_api = "responses" }}
"""
GEMINI_SETTINGS = {
    "security": {"auth": {"selectedType": "gemini-api-key"}},
    "privacy": {"usageStatisticsEnabled": False},
    "telemetry": {"enabled": False},
    "general": {"enableAutoUpdate": False},
}
OPENCODE_SETTINGS = {
    "model": "anthropic/claude-sonnet-4-5",
    "share": "disabled",
    "provider": {"anthropic": {"options": {"baseURL": f"{URL}/v1", "apiKey": "scripted"}}},
}
CLINE_PROVIDER = {
    "settings": {
        "provider": "anthropic",
        "baseUrl": f"{URL}/v1",
        "apiKey": "scripted",
        "model": "claude-sonnet-4-5",
    },
    "updatedAt": "2026-01-01T00:00:00.000Z",
    "tokenSource": "manual",
}
CLINE_PROVIDERS = {
    "version": 1,
    "lastUsedProvider": "anthropic",
    "modes": {},
    "providers": {"anthropic": CLINE_PROVIDER},
}
HOME_FILES = {
    ".cline/data/settings/providers.json": json.dumps(CLINE_PROVIDERS),
    ".cline/data/settings/global-settings.json": '{"telemetryOptOut": true, "autoUpdateEnabled": false}',
    ".codex/config.toml": CODEX_CONFIG,
    ".gemini/settings.json": json.dumps(GEMINI_SETTINGS),
    ".config/opencode/opencode.json": json.dumps(OPENCODE_SETTINGS),
    ".gitconfig": "[user]\nname = Test\nemail = test@example.invalid\n",
}
MARKER = "THE-HELPERS-TASK"
REPOSITORY = "git init -b main . && git init --bare ../remote && git remote add origin ../remote"


def need_isolation():
    if not (shutil.which("unshare") and subprocess.run([*ALONE, "true"]).returncode == 0):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no network namespace can be made here")


class Agent:
    """One client, in an empty repository that has a remote."""

    def __init__(self, client, folder):
        need_isolation()
        self.client, self.home, self.project = client, folder / "home", folder / "project"
        for name, text in HOME_FILES.items():
            (self.home / name).parent.mkdir(parents=True, exist_ok=True)
            (self.home / name).write_text(text)
        self.project.mkdir()
        programs = {str(Path(shutil.which(name)).parent) for name in ("node", "git", "ip", "unshare", "sh")}
        self.environment = {"HOME": str(self.home), "PATH": ":".join(sorted(programs))} | QUIET[client]
        self.run("sh", "-c", REPOSITORY, check=True)

    def run(self, *command, **options):
        return subprocess.run(
            command, env=self.environment, cwd=self.project, capture_output=True, text=True, **options
        )

    def ask(self, *arguments):
        """Run one of the client's own commands, such as `plugin install`, and give what it printed."""
        done = self.run(*ALONE, *PROGRAMS[self.client], *arguments, stdin=subprocess.DEVNULL)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def play(self, steps, prompt="Do the work.", sub_agents=None):
        """One turn. It gives the client's `status` and `output`, and each request `sent` to the model."""
        command = [*map(str, PROGRAMS[self.client]), *ONE_TURN[self.client].split(), prompt]
        plan = {
            "port": PORT,
            "steps": steps,
            "sub_agents": sub_agents or {},
            "command": command,
            "timeout": 240,
        }
        done = self.run(*ALONE, sys.executable, str(HERE / "scripted_model.py"), input=json.dumps(plan))
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    # Calls, as each client's model makes them.

    def write(self, name, text="one\n"):
        path, added = str(self.project / name), "".join(f"+{line}\n" for line in text.splitlines())
        return {
            "claude-code": ["Write", {"file_path": path, "content": text}],
            "codex": in_code_mode(
                "apply_patch", f"*** Begin Patch\n*** Add File: {name}\n{added}*** End Patch\n"
            ),
            "cline": ["editor", {"path": path, "new_text": text}],
            "gemini": ["write_file", {"file_path": path, "content": text}],
            "copilot": ["create", {"path": path, "file_text": text}],
            "opencode": ["write", {"filePath": path, "content": text}],
        }[self.client]

    def edit(self, name, old="one", new="two"):
        path = str(self.project / name)
        arguments = {"file_path": path, "old_string": old, "new_string": new}
        patch = f"*** Begin Patch\n*** Update File: {name}\n@@\n-{old}\n+{new}\n*** End Patch\n"
        return {
            "claude-code": ["Edit", arguments],
            "codex": in_code_mode("apply_patch", patch),
            "gemini": ["replace", arguments | {"instruction": "Count."}],
            "copilot": ["edit", {"path": path, "old_str": old, "new_str": new}],
            "opencode": ["edit", {"filePath": path, "oldString": old, "newString": new}],
        }[self.client]

    def shell(self, line):
        return {
            "claude-code": ["Bash", {"command": line}],
            "codex": in_code_mode("exec_command", {"cmd": line}),
            "cline": ["run_commands", {"commands": [line]}],
            "gemini": ["run_shell_command", {"command": line}],
            "copilot": ["bash", {"command": line, "description": "Run it"}],
            "opencode": ["bash", {"command": line, "description": "Run it"}],
        }[self.client]


def in_code_mode(tool, argument):
    """Codex's default model calls its tools from a script."""
    return ["exec", f"const r = await tools.{tool}({json.dumps(argument)}); text(r.output ?? r);"]


def delegation(client):
    """The steps that hand a task to the sub-agent whose script is under `MARKER`."""
    task = {"description": "Mend it", "prompt": MARKER}
    script = f"export const meta = {{name: 'w', description: 'w'}};\nreturn await agent('{MARKER}');"
    spawn = {"task_name": "helper", "message": MARKER, "fork_turns": "none"}
    return {
        "claude-code": [[["Agent", task | {"subagent_type": "general-purpose"}]]],
        "workflow": [[["Workflow", {"script": script}]]],
        "codex": [[["collaboration.spawn_agent", spawn]]],
        "copilot": [[["task", task | {"agent_type": "general-purpose", "name": "helper"}]]],
        "opencode": [[["task", task | {"subagent_type": "general"}]]],
    }[client]
