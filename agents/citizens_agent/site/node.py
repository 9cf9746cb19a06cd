"""Finds Node.js, which runs Pyodide at build time."""

import os
import shutil
from importlib.util import find_spec
from pathlib import Path


def find_node() -> str | None:
    """The Node that `CITIZENS_AGENT_NODE` names; else Playwright's, which is recent; else the one on PATH."""
    if (chosen := os.environ.get("CITIZENS_AGENT_NODE")) is not None:
        return shutil.which(chosen)
    playwright = find_spec("playwright")
    if playwright and playwright.origin:
        driver = Path(playwright.origin).with_name("driver")
        if carried := shutil.which("node", path=driver):
            return carried
    return shutil.which("node")
