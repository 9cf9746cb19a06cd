"""The built-in checks with no server to ask. `outside/` has them against the real ones."""

import json
from functools import partial

import pytest

from citizens_agent import Watch
from citizens_agent.checks.builtin import NAMES
from citizens_agent.checks.sources.tool import ToolSource


def verdict(name, folder, tool, arguments, run):
    watch = Watch(name, store=folder / "store")
    with watch.case() as case:
        watch.call(tool, arguments, run)
    return case.judgements[0].verdict


@pytest.mark.parametrize("name", NAMES)
def test_check_takes_a_name(cli, name):
    assert cli("check", name).out.endswith("Warnings: 0.\n")


def test_a_write_is_held_to_its_whole_content(tmp_path):
    path = tmp_path / "a"
    write = partial(path.write_text, "one two")
    found = [
        verdict("filesystem", tmp_path, "mcp__files__write_file", {"path": name, "content": content}, write)
        for name, content in [(str(path), "one two"), (str(path), "one"), (str(path), ""), ("a", "one")]
    ]
    assert found == ["Supported", "Contradicted", "Contradicted", "Unchecked"]


@pytest.mark.parametrize(("left", "expected"), [("a\n", "Supported"), ("a\nb\n", "Contradicted")])
def test_an_edit_that_only_deletes(tmp_path, left, expected):
    (path := tmp_path / "a").write_text(left)
    arguments = {"path": str(path), "edits": [{"oldText": "b\n", "newText": ""}]}
    diff = "```diff\n@@ -1,2 +1,1 @@\n a\n-b\n```\n"
    assert verdict("filesystem", tmp_path, "edit_file", arguments, lambda: diff) == expected


def test_an_audit_reads_the_memory_file(cli, tmp_path, monkeypatch):
    (graph := tmp_path / "memory.jsonl").write_text('{"type": "entity", "name": "Ana", "observations": []}')
    monkeypatch.setenv("MEMORY_FILE_PATH", str(graph))
    arguments = json.dumps({"entities": [{"name": "Ana", "observations": ["tea"]}]})
    call = {"id": "1", "type": "function", "function": {"name": "create_entities", "arguments": arguments}}
    log = [
        {"role": "assistant", "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "1", "content": "[]"},
    ]
    (tmp_path / "log.json").write_text(json.dumps(log))
    assert (
        'lacks observation(entity="Ana"' in cli("audit", str(tmp_path / "log.json"), "--checks", "memory").out
    )


@pytest.mark.parametrize(
    ("text", "is_error", "has", "contains", "reading"),
    [
        ('{"rows": [{"id": 6}, {"id": 7, "x": 1}]}', False, {"rows": [{"id": "{id}"}]}, "", True),
        ('{"rows": [{"id": 6}]}', False, {"rows": [{"id": "{id}"}]}, "", False),
        *(
            (text, False, None, "", False)
            for text in ("Nothing found", "No notes found for 7.", "Note 7 not found")
        ),
        ("No se encontró la nota 7", False, None, "", False),
        ("The keys were not found in the car, so look at home.", False, None, "", True),
        ("words", False, {"id": "{id}"}, "", "nonsense"),
        ("Error: 7 is a prime", False, None, "{id} is", True),
        ("[]", False, None, "", False),
        ("a record", False, None, "", True),
        ("7 not found", True, None, "", False),
        ("timed out", True, None, "", "error-answer"),
    ],
)
def test_what_a_tools_answer_proves(text, is_error, has, contains, reading):
    source = ToolSource("get", {"ids": ["{id}"]}, has, contains, "not found")
    answer = {"content": [{"type": "text", "text": text}], "isError": is_error}
    source.ask = lambda tool, arguments, timeout: answer if arguments == {"ids": [7]} else "wrong"
    assert source.read({"id": 7}, 1) == reading
