"""The commands of the world editor. They need pydantic, so the page loads that first."""

import json
from binascii import a2b_base64
from typing import Any

from citizens_agent.bridge import views
from citizens_agent.bridge.case_view import case_view
from citizens_agent.bridge.json_place import finding
from citizens_agent.bridge.open_case import OpenCase
from citizens_agent.bridge.state import Commands
from citizens_agent.bridge.to_view import problem_view
from citizens_agent.hotz.critic import Opening
from citizens_agent.sim.simulation import Setup
from citizens_agent.sim.world.doubts import doubts
from citizens_agent.sim.world.mistakes import mistakes
from citizens_agent.sim.world.model import BUILTIN_FOLDER
from citizens_agent.sim.world.reader import parse_world
from citizens_agent.support import files
from citizens_agent.support.problem import Problem


class EditorCommands(Commands):
    def template(self, world: str) -> dict[str, Any]:
        """A built-in world, as its file has it."""
        return {"document": json.loads((BUILTIN_FOLDER / f"{world}.json").read_bytes())}

    def read(self, data: str, name: str) -> views.WorldFile:
        """The text of a file given in base64. One with unreadable letters comes too, to be mended."""
        raw, trouble = a2b_base64(data), None
        try:
            text = files.decode(raw)
        except Problem as problem:
            text, trouble = (
                raw.decode(json.detect_encoding(raw), "replace"),
                problem_view(problem.within(name)),
            )
        if "\0" in text:
            raise Problem("not-a-world", file=name)
        # The editor holds only \n, and the places of faults are counted in what it holds.
        return {"text": text.replace("\r\n", "\n").replace("\r", "\n"), "trouble": trouble}

    def check(self, text: str) -> views.WorldCheck:
        """What stops the world from running, or else its warnings and its office at tick 0."""
        data = text.encode(errors="replace")
        try:
            world = parse_world(data, "")
        except Problem:
            return {"faults": [finding(problem, text) for problem in mistakes(data)], "doubts": []}
        return {
            "faults": [],
            "doubts": [finding(doubt, text) for doubt in doubts(world)],
            "tools": len(world.tools),
            "view": case_view(OpenCase.start(Setup(world), Opening())),
        }
