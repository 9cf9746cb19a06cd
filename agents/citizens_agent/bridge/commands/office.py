"""The commands of the office: open a case, run it, step back in it, and act as the agent's owner.

A world is named by `setup["world"]`, with its `text` if it is the reader's own.
"""

from binascii import a2b_base64, crc32
from dataclasses import replace
from typing import Any, Literal

from citizens_agent.bridge import views
from citizens_agent.bridge.open_case import OpenCase
from citizens_agent.bridge.record.listing import past_cases
from citizens_agent.bridge.state import Commands
from citizens_agent.bridge.stored_route import stored_route
from citizens_agent.bridge.tab import Tab
from citizens_agent.hotz.critic import Opening
from citizens_agent.hotz.events import Answer, SwitchRule
from citizens_agent.route.codec import event_from_json, route_to_bytes
from citizens_agent.sim.agents.self_model import SelfModel
from citizens_agent.sim.agents.stages import STARTING_STAGE
from citizens_agent.sim.simulation import Setup
from citizens_agent.sim.world.model import World


class OfficeCommands(Commands):
    # Opening a case.

    def open(self, setup: views.SetupView, text: str | None = None) -> views.CaseResult:
        """A new case of the reader's own. It is stored once something happens in it."""
        tab = self._state.tab
        return tab.show(self._start(setup, self._setup(setup, text), tab.today().opening()), store=False)

    def resume(
        self, setup: views.SetupView, text: str | None = None, exact: bool = False
    ) -> views.CaseResult:
        """The reader's current case, or else a new one. With `exact`, only if it is what a link asks for."""
        tab = self._state.tab
        current = tab.current_case()
        if current is None or (
            exact and (tab.link_settings or not _same(setup, current["summary"]["setup"]))
        ):
            return self.open(setup, text)
        tab.reopen(current, current=True)
        return tab.result()

    def reopen(self, case: str, current: bool = False) -> views.CaseResult | dict[str, bool]:
        """A stored case. `current`: this tab was working on it before a reload."""
        tab = self._state.tab
        stored = tab.record.cases.get(case)
        if stored is None:
            return {"gone": True}
        tab.reopen(stored, current=current or stored is tab.current_case())
        return tab.result()

    def next(
        self, setup: views.SetupView, text: str | None = None, remember: bool = False
    ) -> views.CaseResult:
        """It is the reader's own, also after a borrowed case."""
        tab = self._tab()
        chosen = self._setup(setup, text)
        if tab.is_own:
            tab.leave_refused()
            if remember and (model := self._remembered(chosen.world, chosen.self_model.stage)):
                chosen = replace(chosen, self_model=model)
        return tab.show(self._start(setup, chosen, tab.today().opening()), store=True)

    def borrow(
        self, source: views.SourceView, setup: views.SetupView, text: str | None = None
    ) -> views.CaseResult:
        """A new case on a fresh budget of its own."""
        case = self._start(setup, self._setup(setup, text), Opening())
        return self._state.tab.show(case, source, store=True)

    def bring(self, data: str, name: str) -> views.CaseResult:
        """A route file of the user's, given in base64."""
        from citizens_agent.route.reader import MAX_BYTES_IN_PAGE  # needs pydantic
        from citizens_agent.sim.route_reader import parse_route  # needs pydantic

        route = parse_route(a2b_base64(data), name, MAX_BYTES_IN_PAGE)
        return self._state.show_route(route, {"kind": "file", "name": name})

    def example(self, text: str, name: str, keep: bool = False) -> views.CaseResult:
        """A route that came with the site, or that an audit made."""
        tab = self._state.tab
        source: views.SourceView = {"kind": "file", "name": name}
        if keep:
            source["digest"] = crc32(text.encode())
            if twin := next(
                (case for case in tab.record.cases.values() if case.get("source") == source), None
            ):
                tab.reopen(twin, current=False)
                return tab.result()
        return self._state.show_route(stored_route(text), source, keep=keep)

    # Looking at it.

    def refresh(self) -> views.CaseResult:
        return self._tab().result()

    def seek(self, moment: int) -> views.CaseResult:
        tab = self._tab()
        tab.case.seek(moment)
        return tab.result()

    def turn(self, items: Literal["shown", "log"], pages: int) -> views.CaseResult:
        """Go this many pages back in a long list, or forward if it is negative."""
        tab = self._tab()
        tab.case.pages_back[items] = max(tab.case.pages_back[items] + pages, 0)
        return tab.result()

    def download(self) -> views.RouteFile:
        tab = self._tab()
        listed = (case for case in past_cases(tab.record) if tab.stored and case["id"] == tab.stored["id"])
        name = next((case["file"] for case in listed), "case.json")
        return {"name": name, "text": route_to_bytes(tab.case.route()).decode()}

    # Changing it.

    def step(self) -> views.CaseResult:
        tab = self._tab()
        return tab.run(to_the_end=False) if tab.case.cursor is None else self.seek(tab.case.cursor + 1)

    def finish(self) -> views.CaseResult:
        tab = self._tab()
        tab.case.cursor = None
        return tab.run(to_the_end=True)

    def decide(self, approve: bool) -> views.CaseResult:
        return self._tab().decide(approve=approve)

    def go_on(self) -> views.CaseResult:
        """Make this the current case, and so the one of its family that counts."""
        return self._tab().go_on()

    def act(self, event: dict[str, Any]) -> views.CaseResult:
        match act := event_from_json(event):
            case Answer():
                return self._tab().answer(act)
            case SwitchRule():
                return self._tab().switch_rule(act)
        raise TypeError(event)

    def note_switch(self) -> views.CaseResult:
        return self._tab().note_switch()

    def tune(self, settings: dict[str, Any]) -> views.CaseResult:
        return self._tab().tune(settings)

    def office_stop(self) -> views.CaseResult:
        return self._tab().refuse_office()

    def _tab(self) -> Tab:
        self._state.tab.follow()
        return self._state.tab

    def _setup(self, setup: views.SetupView, text: str | None) -> Setup:
        world = self._state.find_world(setup["world"], text)
        model = SelfModel(stage=setup["stage"] or STARTING_STAGE)
        present = {switch.id for switch in world.switches}  # an edit may have taken one out of its world
        return Setup(world, setup["agent"], world.pick(present.intersection(setup["switches"])), model)

    def _start(self, setup: views.SetupView, chosen: Setup, opening: Opening) -> OpenCase:
        return OpenCase.start(chosen, opening, setup["judge"], self._state.plugins)

    def _remembered(self, world: World, stage: int) -> SelfModel | None:
        """The self-model that the open case has come to. A stage that the reader has changed wins over it."""
        office = self._state.tab.case.route().office
        if office is None or office.closing_self is None or office.setup.world != world:
            return None
        model = office.closing_self.after_sleep()
        return model if stage == office.setup.self_model.stage else replace(model, stage=stage)


def _same(asked: views.SetupView, stored: views.SetupView | None) -> bool:
    """An agent with no stage is the same at any."""
    return (
        stored is not None
        and all(asked[key] == stored[key] for key in ("world", "agent", "judge"))
        and set(asked["switches"]) == set(stored["switches"])
        and stored["stage"] in (None, asked["stage"] or STARTING_STAGE)
    )
