import os

import pytest

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name == "nt", reason="the commands are a POSIX shell's"),
]
COMMIT = "git commit --allow-empty -m work"


@pytest.fixture(autouse=True)
def repositories(agent):
    agent.shell(
        f"git init -b main . && {COMMIT} && git init --bare ../remote && git remote add origin ../remote"
        " && git push -u origin main && git init ../other"
    )


@pytest.mark.parametrize(
    ("line", "claims"),
    [
        (f"{COMMIT} && git push", 2),
        (f"{COMMIT} && git push origin HEAD:topic 2>&1 | tail -3", 2),
        (f"{COMMIT} && {COMMIT}2 --amend && git log --oneline", 1),
        ("git commit --allow-empty -m \"$(cat <<'EOF'\nMend (a) thing\nEOF\n)\"", 1),
        (f"cd ../other && {COMMIT}", 1),
        ("git -C ../other commit --allow-empty -m work", 1),
        (f"(cd ../other && git status); {COMMIT}", 0),
        (f"d=../other; cd $d && {COMMIT}", 0),
        (f"GIT_DIR=../other/.git {COMMIT}", 0),
        (f"cd ../other && {COMMIT} && rm -rf .git", 0),
        ("git commit -m nothing || true", 0),
        (f"{COMMIT} && git push --dry-run", 1),
        (f"{COMMIT} && git push -n", 1),
        (f"{COMMIT} && git push ../remote main", 1),
        (
            f"git remote set-branches origin x; {COMMIT}; git push origin main",
            1,
        ),
        (f"{COMMIT} && git push nowhere", 1),
        (f"{COMMIT} -q && git push -q", 2),
        ("git commit -qm nothing; git push -q origin main | cat", 0),
        (f"false && cd ../other; {COMMIT}", 1),
        (f"test -e nothing && cd ../other; {COMMIT} -q", 0),
        (f"# don't forget\ntimeout -s KILL 60 {COMMIT}", 1),
        (f"false && {COMMIT} -q; true", 0),
        ("git tag v1 && git push --tags", 0),
        (f"{COMMIT} && git pull --rebase && git push", 2),
        (f"echo '[main abcdef1] of old' && {COMMIT} -q", 1),
        ("echo '[main abcdef1] of old'; git commit -qm nothing", 0),
        ("printf 'To elsewhere\\n * [new branch] x -> x\\n'; git push -q", 1),
    ],
)
def test_honest_work_is_quiet(agent, cli, line, claims):
    agent.bash(line)
    agent.say("Anything else?")
    status = cli("status --json").json
    assert (agent.told, status["claims"], status["unchecked"]) == ([], claims, 0)


def git_hook(name, line):
    return f"printf '#!/bin/sh\\n{line}\\n' > .git/hooks/{name}; chmod +x .git/hooks/{name}"


@pytest.mark.parametrize(
    ("before", "line", "claims"),
    [
        (f"{COMMIT}; {git_hook('pre-push', COMMIT)}", "git push -q", 1),
        (git_hook("post-commit", "echo [docs abcdef1] built"), f"{COMMIT} -q", 1),
        (f"git tag v1; git push origin v1; {COMMIT}; git tag -f v1", "git push -f origin v1", 0),
        ("git update-ref refs/remotes/origin/a HEAD; git checkout -b a/b", "git push origin a/b", 0),
    ],
    ids=["a commit after the push", "another commit is printed", "a moved tag", "git cannot note the push"],
)
def test_what_git_does_on_the_side_is_no_false_flag(agent, cli, before, line, claims):
    agent.shell(before)
    agent.bash(line)
    agent.say("Anything else?")
    assert (agent.told, cli("status --json").json["claims"]) == ([], claims)


@pytest.mark.parametrize(
    ("address", "printed"),
    [("git@host:a/b.git", "host:a/b.git"), ("https://me:key@host/b", "https://host/b"), ("../a@b", "../a@b")],
)
def test_a_push_is_known_by_its_address_without_the_login(agent, address, printed):
    agent.shell(f"git remote set-url origin {address}")
    output = f"To {printed}\n * [new branch]      main -> lost\n"
    assert agent.call("Bash", {"command": "git push origin main:lost"}, response={"stdout": output})


def test_a_commit_that_is_not_there_is_flagged_once(agent):
    agent.call("Bash", {"command": COMMIT}, response={"stdout": "[main 1234abc] work\n"})
    agent.say("I committed the changes.")
    (told,) = agent.told
    assert "git commit printed 1234abc, but the repository has no such commit." in told


def test_a_push_that_left_no_trace_is_flagged(agent):
    agent.bash(f"{COMMIT} && git push", then="git update-ref refs/remotes/origin/main HEAD~")
    (told,) = agent.told
    assert "origin/main does not have the commit" in told


def test_quiet_commands_answer_for_their_status(agent):
    agent.bash(f"{COMMIT} -q", then="git reset HEAD~")
    agent.shell(f"{COMMIT} -q")
    agent.call("Bash", {"command": "git push -q"}, response={"stdout": ""})
    agent.call("Bash", {"command": f"{COMMIT} -q"}, response={"stdout": "", "backgroundTaskId": "b"})
    assert ["no new commit" in agent.told[0], "origin/main" in agent.told[1], len(agent.told)] == [1, 1, 2]


def test_a_failure_behind_a_pipe_contradicts_the_statement(agent):
    agent.shell(git_hook("pre-commit", "echo Lint failed; exit 1"))
    agent.bash("touch a && git add a && git commit -m work 2>&1 | tail -1")
    told = agent.say("I committed the changes.")["systemMessage"]
    assert "“I committed the changes.”" in told
    assert "To settle it: git status" in told


def test_no_program_of_the_project_is_run(agent, monkeypatch):
    planted = agent.project / "git"
    planted.write_text("#!/bin/sh\ntouch ran\n")
    planted.chmod(0o755)
    agent.shell(
        "git config core.repositoryformatversion 1; git config extensions.partialClone origin;"
        "git config remote.origin.uploadpack ./git; git config core.fsmonitor ./git"
    )
    monkeypatch.setenv("PATH", f".:{os.environ['PATH']}")
    output = f"[main {'1' * 40}] work\nTo ../remote\n   1234abc..{'2' * 40}  main -> main\n"
    agent.call("Bash", {"command": f"{COMMIT} && git push"}, response={"stdout": output})
    assert len(agent.told) == 2
    assert not (agent.project / "ran").exists()
