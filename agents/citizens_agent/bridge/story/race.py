"""The race of the three clerks that check their own work, once for each thing that the reader can break."""

from citizens_agent.bridge import views
from citizens_agent.bridge.case_view import every_moment
from citizens_agent.bridge.story.cases import PERMITS, case_with
from citizens_agent.bridge.story.views import Contest, RunnerView, Stride
from citizens_agent.hotz.events import Outcome
from citizens_agent.sim.world.model import Fault, FaultKind

_CLERKS = ("levin", "bach", "hybrid")
_BREAKS = {
    "twice": Fault("pay-fee", FaultKind.LIES, times=2),
    "always": Fault("pay-fee", FaultKind.LIES),
    "printer": Fault("issue-permit", FaultKind.FAILS, times=2),
}


def races() -> dict[str, Contest]:
    return {name: _race(fault) for name, fault in _BREAKS.items()}


def _race(fault: Fault) -> Contest:
    runners = [_run(agent, fault) for agent in _CLERKS]
    best = min(map(_rank, runners))
    return {
        "steps": len(PERMITS.steps),
        "runners": [{**each, "won": _rank(each) == best} for each in runners],
    }


def _rank(runner: RunnerView) -> tuple[bool, int]:
    """A permit beats a person's help, and sooner beats later."""
    return runner["outcome"] != Outcome.DONE, len(runner["strides"])


def _run(agent: str, fault: Fault) -> RunnerView:
    moments = every_moment(case_with(fault, agent=agent))
    last = moments[-1]
    insides = [moment["inside"] for moment in moments if moment["inside"]]
    return {
        "agent": agent,
        "strides": [_stride(moment) for moment in moments],
        "outcome": last["outcome"],
        "won": False,
        "inside": max(insides, key=_strain) if agent == "levin" else last["inside"],
    }


def _stride(view: views.CaseView) -> Stride:
    entries = [item for item in (*view["shown"], *view["log"]) if "verdict" in item]
    return {
        "held": sum(bool(line["held"]) for line in view["scene"]["lines"] if line["fact"] in PERMITS.steps),
        "misses": sum(entry.get("verdict") != "Supported" and not entry.get("closure") for entry in entries),
    }


def _strain(inside: views.Inside) -> float:
    return sum(level["effective"] for level in inside["stress"].values())
