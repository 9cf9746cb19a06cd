"""What the groups of commands share."""

from citizens_agent.bridge import views
from citizens_agent.bridge.open_case import OpenCase, Plugins
from citizens_agent.bridge.record.browser_record import BrowserRecord
from citizens_agent.bridge.tab import Tab
from citizens_agent.sim.attachment import OfficeRoute
from citizens_agent.sim.world.model import World, builtin


class State:
    def __init__(self) -> None:
        self.plugins: Plugins = {}
        self.record = BrowserRecord()
        self.tab = Tab(self.record, self.plugins)

    def show_route(
        self, route: OfficeRoute, source: views.SourceView, *, keep: bool = False
    ) -> views.CaseResult:
        return self.tab.show(OpenCase.resume(route, self.plugins), source, store=True, keep=keep)

    def find_world(self, world: str, source: str | None) -> World:
        """The world in `source`; else a built-in one by its id; else the open case's own."""
        if source is not None:
            from citizens_agent.sim.world.reader import parse_world  # needs pydantic

            return parse_world(source.encode(errors="replace"), "")
        office = self.tab.case.route().office if world.startswith("own:") else None
        return office.setup.world if office else builtin(world)


class Commands:
    """A group of commands."""

    def __init__(self, state: State) -> None:
        self._state = state
