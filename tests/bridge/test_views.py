"""The page's types are Python's."""

import subprocess
import sys

import pytest

import write_views


def test_the_javascript_types_are_current():
    paths = [*write_views.FOLDER.glob("*views.js"), write_views.FOLDER / "commands.js"]
    written = {path: path.read_text("utf-8") for path in paths}
    assert written == write_views.files(), "run scripts/write_views.py"


@pytest.mark.slow
def test_the_first_run_needs_no_pydantic():
    program = """
import sys
import citizens_agent.bridge.commands.office
from citizens_agent.bridge.prerendered import record
record()
sys.exit("pydantic" in sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)
