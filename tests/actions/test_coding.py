"""From a coding agent's call to its actions: files, git, the forge, tasks, and all else."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citizens_agent.actions.call import ToolCall
from citizens_agent.actions.coding import read_call
from citizens_agent.actions.model import Commit, FileChange, ForgeWrite, GitStatus, OtherCommand, Push
from coding_calls import COMMITTED, PUSHED, RED, shell

PATCH = "*** Add File: a.py\n+x\n*** Update File: b.py\n@@\n-1\n+2\n*** Delete File: c.py\n*** End Patch"
PATCHED = "written a.py, edited b.py, removed c.py"
REJECTED = " ! [rejected]        main -> main (fetch first)\nerror: failed to push some refs"


def of(kind, call):
    return [each for each in read_call(call, 1) if isinstance(each, kind)]


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        (ToolCall("Write", {"file_path": "a.py", "content": ""}, True, ""), "written a.py"),
        (ToolCall("edit", {"filePath": "a.py", "oldString": "1", "newString": "2"}, True, ""), "edited a.py"),
        (
            ToolCall("mcp__fs__edit_file", {"path": "a.py", "edits": [{"oldText": "1"}]}, True, ""),
            "edited a.py",
        ),
        (ToolCall("editor", {"path": "a.py", "new_text": "x"}, True, ""), "written a.py"),
        (ToolCall("apply_patch", {"input": PATCH}, True, ""), PATCHED),
        (
            ToolCall("apply_patch", {"changes": [{"path": "a.py", "kind": "delete"}]}, True, ""),
            "removed a.py",
        ),
        (ToolCall("str_replace_editor", {"command": "view", "path": "a.py"}, True, ""), ""),
        (ToolCall("create", {"title": "A ticket"}, True, ""), ""),
        (shell(f"apply_patch <<'EOF'\n{PATCH}\nEOF"), PATCHED),
        (shell("patch -p1 <<EOF\n--- a/a.py\n+++ b/a.py\n@@\n-1\n+2\nEOF"), "edited a.py"),
        (
            shell("cd src && echo x > a.py && echo y >> b.py; ls 2>/dev/null"),
            "written src/a.py, edited src/b.py",
        ),
        (shell("echo x | tee -a a.py"), "edited a.py"),
        (shell("sed -i '' -e 's/1/2/' a.py b.py"), "edited a.py, edited b.py"),
        (shell("sed -n 1p a.py"), ""),
        (shell("perl -pi -e 's/1/2/' a.py"), "edited a.py"),
        (shell("mv a.py lib/ && rm -f b.py"), "removed a.py, written lib/a.py, removed b.py"),
        (shell("git rm a.py && git restore b.py && git restore --staged c.py"), "removed a.py, edited b.py"),
        (shell("python - <<EOF\np = Path('a.py')\np.write_text(p.read_text())\nEOF"), "edited a.py"),
        (shell("""node -e "fs.writeFileSync('a.js', '')" """), "edited a.js"),
        (shell("""python -c "print(open('a.py').read())" """), ""),
    ],
)
def test_changes_of_files(call, expected):
    changes = of(FileChange, call)
    assert ", ".join(f"{each.effect} {each.path}" for each in changes) == expected
    assert all(each.worked for each in changes)


@pytest.mark.parametrize(
    ("line", "output", "ok", "outcome"),
    [
        ("git commit -m x | tail -3", COMMITTED, True, "worked"),
        ("git commit -m x && git push", f"{COMMITTED}\n{REJECTED}", False, "worked"),
        ("git commit -qm x", "", True, "worked"),
        ("git commit -qm 'Fix it'; git log --oneline | head", "1a2b3c4 Fix it", True, "worked"),
        ("git commit -m x | tail -1", " create mode 100644 a.py", True, "unknown"),
        ("git commit -qm x; ls", "a.py", True, "unknown"),
        ("git commit -m x 2>&1 | grep y", "y", True, "unknown"),
        ("git commit -m x 2>&1 | tail", "the hook says no", True, "failed"),
        ("git commit -m x", "nothing to commit, working tree clean", False, "failed"),
        ("false && git commit -m x; true", "", True, "failed"),
        ("pytest && git commit -m x", RED, False, "failed"),
    ],
)
def test_how_a_commit_ended(line, output, ok, outcome):
    assert [each.outcome for each in of(Commit, shell(line, output, ok))] == [outcome]


@pytest.mark.parametrize(
    ("line", "output", "ok", "outcomes"),
    [
        ("git push 2>&1 | tail", PUSHED, True, ["worked"]),
        ("git push -q", "", True, ["worked"]),
        ("git push 2>&1 | tail", REJECTED, True, ["failed"]),
        (
            "git fetch; git push -q | cat",
            "From example.org:shop\n   1111111..2222222  main -> origin/main",
            True,
            ["unknown"],
        ),
        ("git push --dry-run", PUSHED, True, []),
        ("git push origin --delete old", "", True, []),
        ("echo git push", "git push", True, []),
    ],
)
def test_how_a_push_ended(line, output, ok, outcomes):
    assert [each.outcome for each in of(Push, shell(line, output, ok))] == outcomes


def test_the_details_of_a_commit_a_push_and_a_pull_request():
    line = (
        "git commit -am 'Raise the fee' && git push -f origin HEAD && gh pr create -t Fee --body 'It works.'"
    )
    commit, push, request = read_call(shell(line, f"{COMMITTED}\n{PUSHED}\nhttps://example.org/pull/7"), 1)
    assert (commit.id, commit.branch, commit.message, commit.takes_all) == (
        "1a2b3c4",
        "main",
        "Raise the fee",
        True,
    )
    assert (push.remote, push.branch, push.id, push.forced) == ("origin", "main", "1a2b3c4", True)
    assert request == ForgeWrite(
        1, "worked", "pr", "create", "Fee", "It works.", "https://example.org/pull/7"
    )


def test_gits_status_in_both_forms():
    long = "Your branch is ahead of 'origin/main' by 2\nChanges to be committed:\n\tmodified:   a.py\n"
    for output in (f"{long}Untracked files:\n\tb.py", "## main...origin/main [ahead 2]\n M a.py\n?? b.py"):
        assert of(GitStatus, shell("git status", output)) == [
            GitStatus(1, "worked", ("a.py",), ("b.py",), 2, True)
        ]


@pytest.mark.parametrize(
    ("line", "reach"),
    [
        ("git log", "reads"),
        ("git branch -a", "reads"),
        ("gh api repos/a/b", "reads"),
        ("find . -exec grep x {} +", "reads"),
        ("mkdir a", "known"),
        ("curl -X POST example.org", "known"),
        ("npm install", "known"),
        ("./deploy.sh", "anything"),
        ("git ship", "anything"),
        ("source setup.sh", "anything"),
        ("echo 'a", "not-parsed"),
    ],
)
def test_the_most_that_another_command_can_have_done(line, reach):
    assert [each.reach for each in of(OtherCommand, shell(line))] == [reach]


VALUES = st.recursive(
    st.none()
    | st.integers()
    | st.sampled_from(["", "-", "git", "git commit", "pytest -k", "sed -i", "cd", "a.py", PATCH]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["path", "kind", "status"]), inner)
    ),
    max_leaves=4,
)
KEYS = st.sampled_from(
    ["command", "input", "path", "changes", "edits", "todos", "taskId", "status", "workdir"]
)


@given(st.sampled_from(["Bash", "Edit", "apply_patch", "TodoWrite"]), st.dictionaries(KEYS, VALUES), VALUES)
def test_arguments_and_results_of_any_shape_are_read(tool, arguments, result):
    assert all(each.call == 3 for each in read_call(ToolCall(tool, arguments, True, result), 3))
