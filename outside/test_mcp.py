"""The proxy between the official client and the official servers."""

import asyncio
import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from mcp_client import until

HERE = Path(__file__).parent
PROGRAMS = HERE / "node_modules" / ".bin"
PROXY = (sys.executable, "-m", "citizens_agent", "proxy")
NOTES = (sys.executable, str(HERE / "mcp_notes.py"))
NOTE_CHECKS = """
tools.save_note = ["note"]
facts.note = { tool = "has_note", arguments = { name = "{name}" }, grace = 0 }
"""


@pytest.fixture
def env(tmp_path):
    (tmp_path / "home").mkdir()
    memory = str(tmp_path / "memory.jsonl")
    return {"PATH": os.environ["PATH"], "HOME": str(tmp_path / "home"), "MEMORY_FILE_PATH": memory}


def talk(server, calls, mode="auto"):
    """A step is a call, a list of calls to make at once, or a function."""

    async def run():
        async with Client(server, mode=mode) as client:
            await client.list_tools()
            for step in calls:
                if callable(step):
                    step()
                else:
                    together = step if isinstance(step, list) else [step]
                    await asyncio.gather(*(client.call_tool(*each) for each in together))

    asyncio.run(run())


def judged(folder):
    routes = folder / "store" / "routes"
    until(lambda: list(routes.glob("*.json")))
    (route,) = routes.glob("*.json")
    return json.loads(route.read_bytes())["judgements"]


def through_proxy(folder, env, checks, command, calls, mode="auto"):
    arguments = [*PROXY[1:], "--checks", checks, "--store", "store", "--", *map(str, command)]
    talk(StdioServerParameters(command=PROXY[0], args=arguments, env=env, cwd=folder), calls, mode)
    return judged(folder)


def assert_only_lost_are_flagged(folder, env, name, command, honest, lost, supported):
    losing = (sys.executable, HERE / "mcp_losing.py", *command)
    found = through_proxy(folder, env, name, losing, [*honest, *lost])
    first, last = found[: -len(lost)], found[-len(lost) :]
    assert len(first) >= 200
    assert [each for each in first if each["verdict"] == "Contradicted"] == []
    assert sum(each["verdict"] == "Supported" for each in first) == supported
    assert [(each["tool"], each["verdict"]) for each in last] == [(tool, "Contradicted") for tool, _ in lost]


def lose(tool, arguments, text="Done", structured=None):
    result = {
        "content": [{"type": "text", "text": text}],
        "structuredContent": structured or {"content": text},
    }
    return tool, arguments | {"lose": result}


def edit(path, *pairs, **more):
    return "edit_file", {"path": path, "edits": [{"oldText": a, "newText": b} for a, b in pairs], **more}


def write(path, content):
    return "write_file", {"path": path, "content": content}


def test_filesystem(tmp_path, env):
    (root := tmp_path / "served").mkdir()
    honest = []
    for n in range(12):
        folder = f"{root}/año {n}" if n % 2 else f"año {n}"
        code = f"{folder}/code.py"
        honest += [
            ("create_directory", {"path": f"{folder}/a/b"}),
            ("create_directory", {"path": folder}),
            write(code, "def f():\r\n    one = 1\r\n    two = 2\r\n" + "# {x} $&\r\n" * n + "end"),
            [write(f"{folder}/empty", ""), write(f"{folder}/a/../Error", "\ufeffError: 🦉\n")],
            edit(code, ("one = 1\ntwo = 2", "uno = 1\n  dos = 2")),  # matches only if indented anew
            edit(code, ("uno", "eins"), ("eins", "un")),
            edit(code, ("\nend", "")),
            edit(code, ("def", "never"), dryRun=True),
            edit(code, ("not there", "def")),
            write(f"{folder.replace('ñ', 'n' + chr(0x303))}/empty", "full"),
            ("move_file", {"source": f"{folder}/missing", "destination": f"{folder}/later"}),
            write(f"{folder}/later", "x"),
            ("move_file", {"source": code, "destination": f"{folder}/a/code.py"}),
            ("move_file", {"source": f"{folder}/a", "destination": f"{folder}/c"}),
            ("read_text_file", {"path": f"{folder}/Error"}),
            write(str(tmp_path / "denied"), "x"),
        ]
    honest.append(write("last", "a\nb\n"))
    lost = [
        lose(*write("new", "x")),
        lose(*write("last", "a\n")),
        lose(*write(str(root / "last"), "")),
        lose(*edit("last", ("a", "c"))),
        lose(*edit("last", ("b\n", "")), "```diff\n@@ -1,2 +1,1 @@\n a\n-b\n```\n"),
        lose("create_directory", {"path": "folder"}),
        lose("move_file", {"source": "last", "destination": "moved"}),
    ]
    command = (PROGRAMS / "mcp-server-filesystem", root)
    assert_only_lost_are_flagged(tmp_path, env, "filesystem", command, honest, lost, 12 * 11 + 1)


def test_git(tmp_path, env):
    (repo := tmp_path / "repo").mkdir()
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.org")
    for arguments in (("init", "-qb", "main"), (*identity, "commit", "-qm", "first", "--allow-empty")):
        subprocess.run(["git", *arguments], cwd=repo, env=env, check=True)

    def git(tool, path="repo", **arguments):
        return f"git_{tool}", {"repo_path": path, **arguments}

    honest = []
    for n in range(20):
        honest += [
            git("create_branch", branch_name=f"año/{n}"),
            git("create_branch", branch_name="main"),
            git("checkout", str(repo), branch_name=f"año/{n}"),
            lambda n=n: [(repo / f"file {n}").write_text("x" * n), (repo / f"file {n - 2}").unlink(True)],
            git("add", files=[f"file {n}"]),
            git("reset"),
            git("add", files=["."]),
            git("add", files=["missing"]),
            git("commit", message=f"Error {n}"),
            git("commit", message="nothing"),
            git("status"),
        ]
    honest += [lambda: [(repo / name).touch() for name in "ab"], git("add", files=["a"])]
    honest += [git("create_branch", branch_name="refs/heads/spelt-out")]
    lost = [
        lose(*git("add", files=["b"])),
        lose(*git("reset")),
        lose(*git("commit", message="x"), f"Changes committed successfully with hash {'1a' * 20}"),
        lose(*git("create_branch", branch_name="año")),
        lose(*git("checkout", branch_name="año/1"), "Switched to branch 'año/1'"),
    ]
    command = (sys.executable, "-m", "mcp_server_git")
    assert_only_lost_are_flagged(tmp_path, env, "git", command, honest, lost, 20 * 6 + 2)


def test_memory(tmp_path, env):
    def create(**entities):
        listed = [{"name": n, "entityType": "thing", "observations": o} for n, o in entities.items()]
        return "create_entities", {"entities": listed}

    def observe(name, *contents):
        return "add_observations", {"observations": [{"entityName": name, "contents": contents}]}

    def forget(name, *texts):
        return "delete_observations", {"deletions": [{"entityName": name, "observations": texts}]}

    def relation(one, other):
        return {"relations": [{"from": one, "to": other, "relationType": "knows"}]}

    honest = []
    for n in range(20):
        a, b = f"a{n}", f"ñ{n}"
        honest += [
            create(**{a: ["one", 'Error: "two"'], b: []}),
            create(**{a: ["one"]}),
            observe(b, "three", "three"),
            observe("nobody", "x"),
            ("create_relations", relation(a, b)),
            ("create_relations", relation("no one", f"nor {n}")),
            forget(a, "one", "never there"),
            ("delete_relations", relation(a, b)),
            ("delete_entities", {"entityNames": [b, "nobody"]}),
            ("search_nodes", {"query": a}),
        ]
    deleted = {"success": True, "message": "Deleted"}
    lost = [
        create(a0=["the server itself drops this"]),
        lose(*create(new=[]), structured={"entities": []}),
        lose(*observe("a1", "x"), structured={"results": []}),
        lose("create_relations", relation("a1", "a2"), structured={"relations": []}),
        lose(*forget("a2", 'Error: "two"'), structured=deleted),
        lose("delete_relations", relation("no one", "nor 0"), structured=deleted),
        lose("delete_entities", {"entityNames": ["a3"]}, structured=deleted),
    ]
    assert_only_lost_are_flagged(tmp_path, env, "memory", [PROGRAMS / "mcp-server-memory"], honest, lost, 140)


@pytest.mark.parametrize("mode", ["2026-07-28", "legacy"])
@pytest.mark.parametrize("transport", ["stdio", "http"])
def test_current_and_older_peers(tmp_path, env, transport, mode):
    (tmp_path / "checks.toml").write_text(NOTE_CHECKS)
    calls = [("save_note", {"name": name}) for name in ("kept", "lost")]
    if transport == "stdio":
        through_proxy(tmp_path, env, "checks.toml", NOTES, calls, mode)
    else:
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        with ExitStack() as stack:

            def started(sign, *command):
                process = subprocess.Popen(command, cwd=tmp_path, env=env, stderr=subprocess.PIPE, text=True)
                stack.enter_context(process)
                stack.callback(process.terminate)
                return next(line for line in process.stderr if sign in line)

            started("running on", *NOTES, str(port))
            options = ("--checks", "checks.toml", "--store", "store", "--port", "0")
            line = started("http://", *PROXY, *options, "--url", f"http://127.0.0.1:{port}/mcp")
            talk(line.split()[-1], calls, mode)
    assert [each["verdict"] for each in judged(tmp_path)] == ["Supported", "Contradicted"]
