"""The agents and judges that the reader has plugged in. Nothing else can make the page run their code."""

import importlib
from binascii import a2b_base64
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from citizens_agent.bridge import typed_code, views, wheel
from citizens_agent.bridge.json_place import finding
from citizens_agent.bridge.state import Commands
from citizens_agent.sim import plugins
from citizens_agent.sim.agents.self_model import SelfModel
from citizens_agent.sim.agents.stages import STARTING_STAGE
from citizens_agent.sim.simulation import Setup
from citizens_agent.support.problem import Problem, excerpt


class PluginsCommands(Commands):
    def survey(self, data: str, name: str) -> views.WheelSurvey:
        """Look into a wheel, given in base64, before the page installs it."""
        return wheel.survey(a2b_base64(data), name)

    def plug(self, spec: str, kind: str) -> dict[str, str]:
        """Import `module:name`, and refuse now what could not work in a case."""
        self._state.plugins.pop(spec, None)  # if its new code fails, the old must not run on under its name
        plugin = _load(spec)
        if kind == "agent":
            plugins.PluginAgent(spec, plugin)
        elif not typed_code.takes_one_argument(plugin):
            raise Problem("guest-not-a-judge", place=spec)
        self._state.plugins[spec] = plugin if kind == "agent" else self._reporting(spec, plugin)
        return {}

    def check(self, source: str, kind: str) -> views.CodeCheck:
        """The mistake in typed code that shows without running any of it."""
        try:
            typed_code.compiled(source, kind)
        except Problem as problem:
            return {"fault": finding(problem, source)}
        return {}

    def run(self, source: str, kind: str, setup: views.SetupView, text: str | None = None) -> views.CodeCheck:
        """Try typed code on the case that is about to open, and plug it in if it gets through."""
        plugged = self._state.plugins
        for spec in [spec for spec in plugged if spec.startswith(f"{typed_code.MODULES[kind]}:")]:
            del plugged[spec]
        world = self._state.find_world(setup["world"], text)
        switches = world.pick({switch.id for switch in world.switches}.intersection(setup["switches"]))
        case = Setup(world, setup["agent"], switches, SelfModel(stage=setup["stage"] or STARTING_STAGE))
        printed = typed_code.Printed()
        try:
            with redirect_stdout(printed), redirect_stderr(printed):
                typed_code.try_out(source, kind, case, plugged)
            spec, _ = typed_code.load(source, kind)  # afresh, so that nothing of the trial stays in it
        except Problem as problem:
            return {"fault": finding(problem, source), "printed": printed.getvalue()}
        self.plug(spec, kind)
        return {"spec": spec, "printed": printed.getvalue()}

    def _reporting(self, spec: str, judge: Callable[..., Any]) -> Callable[..., Any]:
        """The critic makes a judge's error `Unchecked`. Its author also needs to see it."""

        def report_errors(evidence: object) -> object:
            try:
                return judge(evidence)
            except (Exception, SystemExit) as error:
                detail = plugins.describe(error, spec)
                self._state.tab.trouble = Problem("judge-raised", place=spec, detail=detail)
                raise

        return report_errors


def _load(spec: str) -> Callable[..., Any]:
    importlib.invalidate_caches()  # a wheel has just been installed
    try:
        return plugins.load(spec)
    except Problem as problem:
        cause = problem.__cause__
        if not isinstance(cause, ModuleNotFoundError) or not cause.name:
            raise
        is_named = f"{spec.partition(':')[0]}.".startswith(f"{cause.name}.")
        raise Problem(
            "guest-no-module" if is_named else "guest-needs", place=spec, name=excerpt(cause.name)
        ) from None
