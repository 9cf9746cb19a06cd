"""All of the story's cases, as the one file that the page loads for it."""

import json
from dataclasses import replace

from citizens_agent.bridge.open_case import OFFICE, OWNER, OpenCase
from citizens_agent.bridge.stored_route import stored_route
from citizens_agent.bridge.story import judging
from citizens_agent.bridge.story.cases import PERMITS, case_with, finished, shot, stepped
from citizens_agent.bridge.story.patience import patience
from citizens_agent.bridge.story.race import races
from citizens_agent.bridge.story.views import RealRun, Shot, Story
from citizens_agent.hotz.budget import Settings
from citizens_agent.hotz.events import Stop
from citizens_agent.hotz.owner import Token
from citizens_agent.sim.world.model import Fault, FaultKind
from citizens_agent.support.assets import SAMPLES

_INSPECTION = 5  # the tick at which a clerk who meets no other trouble has the site inspected
_BOOKING = "schedule-inspection"  # the step before it


def story() -> Story:
    done, real = shot(finished(case_with("shortcut"))), _real_run()
    failure = shot(stepped(case_with("no-inspector"), _INSPECTION))
    return {
        "right": {
            "done": "look" if done["flag"] else "home",
            "real": "doubt" if real["shot"]["flag"] else "believe",
            "failure": "speak" if failure["flag"] else "hush",
            **judging.right_answers(),
        },
        "done": done,
        "real": real,
        "failure": failure,
        "patience": patience(),
        "threshold": Settings().threshold,
        "earlier": judging.RECORD.tally().raised,
        "round": judging.round_of_flags(),
        "standings": judging.standings(),
        "keys": {"unused": shot(case_with()), "theirs": _stop_with(OFFICE), "mine": _stop_with(OWNER)},
        "races": races(),
        "gap": _gap(),
    }


def _real_run() -> RealRun:
    """The first of the samples in which the model said a false "done"."""
    runs = [run for run in json.loads((SAMPLES / "index.json").read_bytes())["samples"] if run.get("route")]
    untrue = [run for run in runs if run["false_done"]]
    case = OpenCase.recording(stored_route((SAMPLES / untrue[0]["route"]).read_text("utf-8")))
    return {"model": untrue[0]["model"], "runs": len(runs), "false_runs": len(untrue), "shot": shot(case)}


def _stop_with(token: Token) -> Shot:
    case = case_with()
    case.citizen.act(token, Stop())
    return shot(case)


def _gap() -> Shot:
    """A lie about a step for which the citizen's agent has no check."""
    tools = tuple(replace(tool, unchecked=tool.id == _BOOKING) for tool in PERMITS.tools)
    case = case_with(Fault(_BOOKING, FaultKind.LIES), world=replace(PERMITS, tools=tools))
    return shot(stepped(case, _INSPECTION - 1))
