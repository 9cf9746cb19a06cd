"""The commands of the reader's record. A table is sent as an object of its rows, by key."""

from binascii import a2b_base64
from dataclasses import replace
from typing import Any

from citizens_agent.bridge import views
from citizens_agent.bridge.record.listing import past_cases
from citizens_agent.bridge.record.migration import migrate
from citizens_agent.bridge.state import Commands
from citizens_agent.hotz.events import Resume, Stop


class RecordCommands(Commands):
    def read(self, meta: dict[str, Any], cases: dict[str, Any]) -> dict[str, str]:
        """What is stored, at the start and whenever another tab has changed it."""
        self._state.record.read(meta, cases)
        return {}

    def route(self, case: str, text: str) -> dict[str, str]:
        """The route that a command asked for with `needs_route`."""
        self._state.record.sent_routes[case] = text
        return {}

    def migrate(self, tables: dict[str, dict[str, Any]]) -> dict[str, str]:
        migrate(self._state.record, tables)
        return {}

    def restore(self, tables: dict[str, dict[str, Any]], data: str, name: str) -> views.Restored:
        """Merge in a downloaded record, given in base64."""
        from citizens_agent.bridge.record.restore import restore  # needs pydantic

        return restore(self._state.record, tables, a2b_base64(data), name)

    def switch(self, stopped: bool) -> dict[str, str]:
        """The owner's off switch. It needs no case, so it holds on any page."""
        record = self._state.record
        record.set_owner(record.today().after(Stop() if stopped else Resume()))
        return {}

    def cases(self) -> dict[str, list[views.PastCase]]:
        return {"cases": past_cases(self._state.record)}

    def use_link_settings(self, settings: dict[str, Any]) -> dict[str, str]:
        """Those that differ from the owner's hold in this tab. None at all drops them."""
        own = self._state.record.today().settings
        self._state.tab.link_settings = {
            name: value for name, value in settings.items() if value != getattr(own, name)
        }
        return {}

    def keep_link_settings(self) -> dict[str, str]:
        tab, owner = self._state.tab, self._state.record.today()
        tab.record.set_owner(replace(owner, settings=tab.today().settings))
        tab.link_settings = {}
        return {}
