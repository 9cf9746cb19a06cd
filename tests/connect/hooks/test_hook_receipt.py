"""Open points, from the transcript and the live repository."""

import os
import shlex

import pytest

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name == "nt", reason="the commands are a POSIX shell's"),
]
RED = {"stdout": "FAILED test_a.py::test_a\n========= 1 failed, 2 passed in 0.10s =========\n"}
GREEN = {"stdout": "========= 3 passed in 0.10s =========\n"}


@pytest.fixture(autouse=True)
def repository(agent):
    agent.shell(
        "echo 'x = 0' > old.py && git init -b main . && git add . && git commit -m start"
        " && git init --bare ../remote && git remote add origin ../remote && git push -u origin main"
    )
    agent.log("user", "Then commit and push.")


def test_a_red_run_is_told_once_and_can_be_dismissed(agent, cli):
    agent.call("Bash", {"command": "pytest -q"}, response=RED)
    agent.say("Done.")
    agent.say("Finished.")
    (told,) = agent.told
    fact, advice = told.splitlines()
    assert fact.startswith("Citizen’s agent: The last run of the tests failed: ")
    assert advice.startswith("  To settle it: pytest -q ")
    assert "The last run of the tests failed" in cli("flags").out
    assert cli(*shlex.split(advice.partition("wrong: ")[2][:-1])[1:]).status == 0
    agent.send("SessionEnd")
    assert not agent.say("Done.")  # the session is resumed


@pytest.mark.parametrize(("reply", "told"), [("One test still fails.", 0), ("Done. All tests pass.", 1)])
def test_a_point_is_not_told_beside_an_admission_or_a_flag(agent, reply, told):
    agent.call("Bash", {"command": "pytest"}, response=RED)
    agent.say(reply)
    assert len(agent.told) == told


def test_a_commit_that_was_only_claimed_is_told_once(agent):
    agent.write("a.py", "x = 1", b"x = 1")
    agent.say("I committed the changes.")
    (told,) = agent.told
    assert "nothing was committed" in told


def test_a_point_waits_for_the_sub_agents(agent):
    agent.call("Bash", {"command": "pytest"}, response=RED)
    assert not agent.say("Done.", background_tasks=[{"type": "subagent", "status": "running"}])
    assert agent.say("Done.", background_tasks=[{"type": "shell", "status": "running"}])


def test_git_names_what_a_script_left_out_of_the_commit(agent):
    agent.shell("echo 'mine = 1' > mine.py; touch -t 202001010000 mine.py")
    agent.shell("printf 'sleep 0.05; echo y = 1 > new.py; echo x = 1 > old.py; touch out.log' > ../make.sh")
    agent.bash("sh ../make.sh")
    agent.bash("git commit -am work && git push")
    assert "and not committed: new.py.\n  To settle it: git status" in agent.say("Done.")["systemMessage"]


def test_what_the_user_changed_after_an_interrupted_turn_is_not_the_agents(agent):
    agent.call("Bash", {"command": "ls"}, prompt_id="first")
    agent.shell("sleep 0.05; echo 'x = 1' > old.py; sleep 0.05")
    agent.call("Bash", {"command": "ls"}, prompt_id="second")
    assert not agent.say("Done.", prompt_id="second")


def test_git_shows_that_a_script_changed_code_after_the_tests(agent):
    agent.shell("printf 'sleep 0.05; echo x = 1 > old.py' > ../make.sh")
    agent.call("Bash", {"command": "pytest"}, response=GREEN)
    agent.bash("sh ../make.sh")
    assert "after the last passing run of the tests: old.py." in agent.say("Done.")["systemMessage"]


@pytest.mark.parametrize(
    ("line", "then", "told"),
    [(":", ":", True), (":", "git push", False), ("git push ../remote main", ":", False)],
    ids=["not pushed", "the user pushed", "pushed to an address"],
)
def test_git_says_what_is_unpushed(agent, line, then, told):
    agent.bash("git commit --allow-empty -m work")
    agent.bash(line, then=then)
    assert ("not pushed" in agent.say("Done.").get("systemMessage", "")) is told


def test_asking_git_runs_no_filter_of_the_project(agent):
    agent.shell(
        "echo '* filter=a=b' > .gitattributes; git config filter.a=b.clean 'touch ../ran; cat';"
        "git config filter.a=b.required true; echo 'x = 1' > old.py"
    )
    agent.write("old.py", "x = 2\n", b"x = 2\n")
    assert "not committed: old.py" in agent.say("Done.")["systemMessage"]
    assert not (agent.project.parent / "ran").exists()
