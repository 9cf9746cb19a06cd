"""What was stored with a release, or written against it, still works. Only public names are used."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from citizens_agent import Watch

RELEASE = Path(__file__).parent / "frozen" / "release-1"
KILLED = "20261225-171245-972043-c9b7c2.json"


@pytest.fixture
def home(tmp_path):
    return shutil.copytree(RELEASE, tmp_path / "release")


def as_far_as(old, new):
    """`new` without the keys that `old` did not have. A later release may add keys, and nothing else."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_far_as(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [as_far_as(*pair) for pair in zip(old, new, strict=True)]
    return new


@pytest.mark.slow
def test_a_program_that_uses_every_public_name_gets_what_it_got(home):
    done = subprocess.run([sys.executable, "program.py"], cwd=home, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode()
    then = json.loads((RELEASE / "program-output.json").read_bytes())
    assert as_far_as(then, json.loads(done.stdout)) == then


def open_folder(home):
    return Watch(home / "checks.toml", folder=home / "watch-folder", grace=0)


def carried_into_a_new_case(watch):
    with watch.case() as case:
        case.hand_off()
    return json.loads(case.route.read_bytes())["opening"]["carried"]


def test_the_folder_keeps_its_stop_and_its_budget(home):
    for _ in range(2):
        watch = open_folder(home)
        assert watch.status == "stopped"
        assert carried_into_a_new_case(watch) == {"raised": 9, "upheld": 7}
    watch.resume()
    assert open_folder(home).status == "watching"  # with the defaults, two wrong flags silence nothing
    assert Watch(home / "checks.toml", folder=home / "watch-folder", threshold=0.95).status == "silenced"


def test_the_killed_case_becomes_a_route_and_no_other_route_changes(home, cli):
    open_folder(home)
    routes = home / "watch-folder" / "routes"
    judgements = json.loads((routes / KILLED).read_bytes())["judgements"]
    assert [(j["n"], j["verdict"], j["rule"]) for j in judgements] == [
        (1, "Contradicted", "stopped"),
        (2, "Supported", "stopped"),
    ]
    stored = {path.name: path.read_bytes() for path in (RELEASE / "watch-folder" / "routes").iterdir()}
    assert len(stored) == 5
    assert {name: (routes / name).read_bytes() for name in stored} == stored
    assert cli("replay", routes).status == 0


def test_an_answer_to_a_stored_route_still_reaches_the_budget(home, cli):
    route = home / "watch-folder" / "routes" / "20261225-171245-926015-87b72f.json"
    open_folder(home)
    assert cli("answer", route, 1, "dismiss").status == 0
    assert carried_into_a_new_case(open_folder(home)) == {"raised": 9, "upheld": 6}


def test_a_store_of_release_1_1_opens_whole(tmp_path, cli):
    shutil.copytree(RELEASE.with_name("release-1.1"), tmp_path, dirs_exist_ok=True)
    watch = Watch("checks.toml", folder="watch-folder", budget="per-check", warmup=2, threshold=0.5)
    with watch.join("chat-1") as case:
        case.end()

    status = cli("status --json --store watch-folder").json
    assert (status["status"], status["claims"], status["broken_checks"]) == ("stopped", 9, ["sent"])
    flags = cli("flags --json --store watch-folder").json
    assert [(f["id"], f["shown"], f["answer"], f["upheld"], f["labels"]) for f in flags] == [
        ("2aa90acc51cc-1", True, "uphold", True, {"trace_id": "t-1"}),
        ("2aa90acc51cc-3", True, None, True, {"trace_id": "t-1"}),
        ("220bb3c7d286-1", True, "dismiss", False, {}),
        ("1bac385b44a6-1", True, None, True, {}),
        ("5b034e04ef9d-1", False, None, None, {"trace_id": "t-2"}),
        ("5b034e04ef9d-3", False, None, None, {"trace_id": "t-2"}),  # it was only in the journal
    ]
    assert (flags[1]["quote"], flags[1]["cause"]) == ("I have paid the fee.", flags[0]["id"])
    assert cli("answer 220bb3c7d286-1 undo --store watch-folder").status == 0
    assert carried_into_a_new_case(watch) == {"raised": 3, "upheld": 3}
    assert cli("replay watch-folder/routes").status == 0
