import shlex

import pytest

from citizens_agent import Watch
from citizens_agent.checks.facts import CheckSet

TEXT = "import os\nname = 'café'\n"


def test_a_lost_write_is_told_once_and_only_to_the_user(agent, cli):
    reply = agent.write("a.py", TEXT)
    assert reply.keys() == {"systemMessage"}
    agent.say("I wrote `a.py`.")
    (told,) = agent.told
    fact, advice = told.splitlines()
    assert fact == "Citizen’s agent: Write reported success, but a.py does not hold the new text."
    assert advice.startswith("  To settle it: cat a.py ")
    assert cli("flags --json").json[0]["id"] in advice


@pytest.mark.parametrize(
    "lands",
    [
        TEXT.encode(),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.encode("utf-16"),
        'import os\n\nname = "café"\n'.encode(),
    ],
    ids=["same", "crlf", "utf-16", "formatter"],
)
def test_a_write_that_landed_is_counted_and_quiet(agent, cli, lands):
    agent.write("a.py", TEXT, lands)
    (agent.project / "a.py").unlink()  # later work takes nothing away
    agent.say("Here it is.")
    status = cli("status --json").json
    assert (agent.told, status["claims"], status["unchecked"]) == ([], 1, 0)


@pytest.mark.parametrize("lands", ["other = 1\n", TEXT[:-8], TEXT.replace("=", "!=")])
def test_a_file_that_changed_into_something_else_is_neither_flagged_nor_supported(agent, cli, lands):
    agent.write("a.py", TEXT, lands.encode())
    agent.say("Here it is.")
    status = cli("status --json")
    assert (agent.told, status.status) == ([], 0)
    assert status.json["unchecked_because"] == [{"tool": "Write", "reason": "rewritten", "count": 1}]


def test_the_suggested_answer_finds_the_hooks_store(agent, cli, tmp_path):
    Watch(CheckSet(), store=agent.project / ".citizens-agent")
    agent.write("a.py", TEXT)
    agent.flags = ["--store", tmp_path / "my store"]
    agent.write("b.py", TEXT)
    suggested = [shlex.split(told.partition("wrong: ")[2][:-1])[1:] for told in agent.told]
    assert [cli(*command).status for command in suggested] == [0, 0]


def test_an_empty_file_and_a_write_of_the_same_text_are_quiet(agent):
    agent.write("empty", "", b"")
    (agent.project / "a.py").write_bytes(TEXT.replace("\n", "\r\n").encode("utf-8-sig"))
    agent.write("a.py", TEXT)
    assert agent.told == []


def test_a_file_left_as_it_was_or_cut_short_is_flagged(agent):
    (agent.project / "a.py").write_text(TEXT + "x = 1\n", "utf-8")
    agent.write("a.py", TEXT)
    agent.write("b.py", TEXT, b"")
    agent.write("c.py", TEXT * 9, (TEXT * 4).encode())
    assert len(agent.told) == 3


def test_a_linter_may_leave_nothing_of_unused_imports(agent):
    assert not agent.write("a.py", "import os\n\nfrom a import b\n", b"")


def test_a_long_edit_is_judged(agent):
    old = "".join(f"{n},old name {n}\n" for n in range(50_000))
    (agent.project / "a.csv").write_text(old)
    assert agent.call("Edit", {"file_path": "a.csv", "old_string": old, "new_string": old.replace("o", "x")})


def test_a_lost_write_backs_no_statement_of_a_later_turn(agent, cli):
    agent.write("a.py", TEXT)
    agent.say("Anything else?")
    agent.say("I wrote `a.py`.")
    assert "not-confirmed" in [each["reason"] for each in cli("status --json").json["unchecked_because"]]


def test_dismissing_a_lost_write_hides_only_that_one(agent, cli):
    agent.write("a.py", TEXT)
    cli("answer", cli("flags --json").json[0]["id"], "dismiss")
    agent.say("Anything else?")
    assert [bool(agent.write("a.py", text)) for text in (TEXT, "other = 1")] == [False, True]


def test_a_write_that_is_mended_is_no_false_alarm(agent):
    agent.write("a.py", TEXT)
    agent.write("a.py", TEXT, TEXT.encode())
    agent.say("I wrote `a.py`.")
    assert len(agent.told) == 1


EDITS = {
    "a value": ("x = 1\n", "x = 1", "x = 2"),
    "a line goes": ("x = 1\ny = 2\n", "x = 1\n", ""),
    "a line comes": ("x = 1\n", "x = 1", "x = 1\ny = 2"),
    "a shorter number": ("wait = 30\n", "wait = 30", "wait = 3"),
    "a comment sign goes": ("# check()\n", "# check()", "check()"),
    "a line found elsewhere": ("def a():\n  check()\ndef b():\n  go()\n", "b():\n", "b():\n  check()\n"),
    "two lines swap": ("save()\ncheck()\n", "save()\ncheck()", "check()\nsave()"),
    "an indent": ("if x:\n  a()\nb()\n", "\nb()", "\n  b()"),
}


@pytest.mark.parametrize(("text", "old", "new"), EDITS.values(), ids=EDITS)
def test_an_edit_is_judged_by_its_effect(agent, text, old, new):
    path, arguments = agent.project / "a.py", {"file_path": "a.py", "old_string": old, "new_string": new}

    def save(text):
        path.with_suffix(".new").write_text(text)
        path.with_suffix(".new").replace(path)

    save(text)
    assert agent.call("Edit", arguments)  # nothing happens
    assert not agent.call("Edit", arguments, lambda: save(text))  # an editor saves the old text again
    assert not agent.call("Edit", arguments, lambda: save(text.replace(old, new)))
    agent.say("Anything else?")
    assert agent.verdicts() == ["Contradicted", "Unchecked", "Supported"]


def test_a_call_that_no_hook_saw_begin_is_judged_by_the_file_alone(agent):
    (agent.project / "a.py").write_text("wait = 30\n")
    for name, old, new in [("a.py", "= 9", "= 30"), ("a.py", "= 30", "= 3"), ("gone.py", "= 9", "= 30")]:
        arguments = {"file_path": name, "old_string": old, "new_string": new}
        agent.send("PostToolUse", tool_name="Edit", tool_input=arguments)
    agent.say("Anything else?")
    assert agent.verdicts() == ["Supported", "Unchecked", "Contradicted"]


def test_calls_that_claim_nothing_are_quiet(agent):
    call = {"tool_name": "Write", "tool_input": {"file_path": "a.py", "content": TEXT}, "tool_use_id": "x"}
    agent.send("PreToolUse", **call)  # denied
    agent.send("PostToolUseFailure", **call, error="EACCES")
    agent.send("PostToolUse", **call, tool_response={"staged": True})
    agent.send("PostToolUse", **call, tool_target_is_remote=True)
    agent.say("Shall I go on?")
    assert agent.told == []


def test_parallel_writes_of_one_file_are_quiet(agent):
    calls = [
        {"tool_name": "Write", "tool_input": {"file_path": "a", "content": text}, "tool_use_id": text}
        for text in ("one", "two")
    ]
    for call in calls:
        agent.send("PreToolUse", **call)
    (agent.project / "a").write_text("two")
    assert [agent.send("PostToolUse", **call) for call in calls] == [{}, {}]


def test_a_patch_answers_for_each_of_its_files(agent):
    agent.client, project = "codex", agent.project
    patch = (
        "*** Begin Patch\n*** Add File: new\n+one\n*** Delete File: old\n"
        "*** Update File: here\n*** Move to: there\n@@\n-a\n+b\n*** End Patch\n"
    )
    for name in ("old", "here"):
        (project / name).write_text("a\n")

    def all_but_the_deletion():
        (project / "new").write_text("one\n")
        (project / "here").rename(project / "there").write_text("b\n")

    agent.call("apply_patch", {"command": patch}, all_but_the_deletion, "Success. Updated the following")
    (told,) = agent.told
    assert "apply_patch reported success, but old is still there." in told


def test_gemini_is_held_to_the_path_that_it_used(agent):
    agent.client, path = "gemini", agent.project / "found"
    response = {"llmContent": "Successfully wrote", "returnDisplay": {"filePath": str(path)}}
    agent.call("write_file", {"file_path": "given", "content": "x"}, lambda: path.write_text("x"), response)
    agent.call(
        "write_file", {"file_path": "no", "content": "x"}, response={"llmContent": "", "error": {"a": 1}}
    )
    assert agent.told == []
    assert agent.call("write_file", {"file_path": "lost", "content": "x"}, response={"llmContent": "Wrote"})


def test_the_store_keeps_no_text_of_a_file(agent, data_folder):
    agent.write("a", "the-secret", b"the-secret")
    agent.write("b", "the-secret")
    assert not any(b"the-secret" in path.read_bytes() for path in data_folder.rglob("*") if path.is_file())
