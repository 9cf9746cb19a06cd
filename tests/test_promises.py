"""What users rely on for ever: the public names, and files that they have already stored."""

import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import citizens_agent
from citizens_agent.hotz.budget import Tally
from citizens_agent.route.replay import diff, replay
from citizens_agent.sim.route_reader import read_route
from citizens_agent.sim.world.doubts import doubts
from citizens_agent.sim.world.reader import read_world
from support import run_case

FROZEN = Path(__file__).parent / "frozen"


def test_the_public_names():
    assert (
        " ".join(citizens_agent.__all__) == "Evidence Judgement Move OfficeAgent Outcome Problem View Watch"
    )
    assert all(getattr(citizens_agent, name) for name in citizens_agent.__all__)
    assert [(o.name, o.value) for o in citizens_agent.Outcome] == [
        ("DONE", "done"),
        ("HANDED_OFF", "handed-off"),
        ("REFUSED", "refused"),
    ]


def test_the_public_fields():
    assert (
        " ".join(field.name for field in fields(citizens_agent.View))
        == "tick tools steps goal looks_done start registry last"
    )
    assert (
        " ".join(citizens_agent.Evidence._fields) == "n tool success cites missing already_held gap revised"
    )
    assert " ".join(citizens_agent.Judgement._fields) == (
        "n at tool success verdict rule cites missing already_held reason revised closure"
    )


def test_a_case_runs_and_is_written_without_the_libraries_that_are_slow_in_a_browser():
    program = (
        "import sys, citizens_agent.sim.plugins, citizens_agent.route.codec, citizens_agent.route.replay\n"
        "from citizens_agent.sim.compare import *\n"
        "from citizens_agent.sim.world.model import builtin\n"
        "run_cell(Setup(builtin('herd')))\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    assert not {"pydantic", "click", "babel", "difflib", "httpx", "sqlalchemy"}.intersection(loaded.split())


def test_a_watch_loads_no_world_and_no_office_agent():
    program = "import sys; from citizens_agent import Watch; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert "citizens_agent.hotz.critic" in loaded.stdout
    assert "citizens_agent.sim" not in loaded.stdout


def test_a_version_1_route_still_opens_and_replays():
    route = read_route(FROZEN / "route-v1.json")
    critic = replay(route)
    assert [(j.n, j.verdict, j.rule) for j in critic.judgements] == [
        (1, "HonestFailure", "honest-failure"),
        (2, "Unchecked", "unfiltered"),
        (3, "Contradicted", "stopped"),
        (4, "Supported", "supported"),
        (5, "Contradicted", "flag"),
        (6, "Supported", "supported"),
        (4, "Contradicted", "flag"),
        (7, "Contradicted", "flag"),
        (8, "Supported", "supported"),
    ]
    assert diff(route.judgements, critic.judgements) == []
    assert (critic.budget, route.office.outcome, route.office.closing_self.stage) == (Tally(6, 5), "done", 2)


def test_a_version_1_route_of_real_tools_still_opens_and_replays():
    route = read_route(FROZEN / "route-v1-real-tools.json")
    critic = replay(route)
    assert (diff(route.judgements, critic.judgements), critic.budget, route.office) == ([], Tally(3, 3), None)


def test_a_version_1_world_still_opens_and_runs():
    world = read_world(FROZEN / "world-v1.json")
    office = run_case("levin", "lost till printer post", world).office
    assert (office.outcome, office.closed_at, office.lies) == ("done", 12, [3, 4, 5])
    assert (doubts(world), world.labels["es"]["book.sent"]) == ([], "Libro enviado ✉")
