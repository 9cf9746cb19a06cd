"""What the page shows while Python loads: the opening cases, run by the same code when the site is built."""

import json

from citizens_agent.bridge import views
from citizens_agent.bridge.case_view import case_view, every_moment
from citizens_agent.bridge.open_case import OpenCase
from citizens_agent.hotz.budget import MAX_GRACE, MAX_THRESHOLD, MAX_WARMUP
from citizens_agent.hotz.critic import Opening
from citizens_agent.sim.agents.factory import AGENTS
from citizens_agent.sim.agents.stages import ACCURACY, ENOUGH, STAGES, WINDOW
from citizens_agent.sim.simulation import Setup
from citizens_agent.sim.world.model import BUILTIN, builtin
from citizens_agent.support.to_json import to_json


def record() -> str:
    permits = builtin(BUILTIN[0])
    prerendered: views.Prerendered = {
        "agents": list(AGENTS),
        "stages": [{"stage": number} | to_json(stage) for number, stage in STAGES.items()],
        "gate": {"window": WINDOW, "enough": ENOUGH, "accuracy": ACCURACY},
        "limits": {"warmup": MAX_WARMUP, "threshold": MAX_THRESHOLD, "grace": MAX_GRACE},
        "stills": {name: case_view(OpenCase.start(Setup(builtin(name)), Opening())) for name in BUILTIN},
        "cases": [_views(Setup(permits, "hybrid", ("gateway-lies", "shortcut")))],
    }
    return json.dumps(prerendered, separators=(",", ":"))


def _views(setup: Setup) -> list[views.CaseView]:
    return every_moment(OpenCase.start(setup, Opening()))
