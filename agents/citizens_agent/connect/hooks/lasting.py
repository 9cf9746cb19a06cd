"""A Python that will still be there when a client runs the hook."""

import json
import os
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path

from citizens_agent.support.problem import Problem


def lasting_python() -> str:
    """`uvx` runs from a cache that uv may clear, so there the same source is installed as a tool first."""
    uv = os.environ.get("UV")
    if not (uv and Path(sys.prefix).resolve().is_relative_to(Path(_ask(uv, "cache", "dir")).resolve())):
        return Path(sys.executable).as_posix()
    _ask(uv, "tool", "install", "--upgrade", "--python", sys.base_prefix, _source())
    python = Path(sys.executable).relative_to(sys.prefix)
    return Path(_ask(uv, "tool", "dir"), "citizens-agent", python).as_posix()


def _source() -> str:
    """It is never the bare name, which on a public index could be anybody's package."""
    origin = json.loads(distribution("citizens-agent").read_text("direct_url.json") or "{}")
    if "url" not in origin:
        raise Problem("hook-passing", detail="uvx")
    if "vcs_info" not in origin:
        return str(origin["url"])
    revision = origin["vcs_info"].get("requested_revision")
    return f"git+{origin['url']}" + (f"@{revision}" if revision else "")


def _ask(uv: str, *arguments: str) -> str:
    done = subprocess.run([uv, "--color", "never", *arguments], capture_output=True, text=True)
    if done.returncode:
        raise Problem("hook-passing", detail=done.stderr.strip().rpartition("\n")[2])
    return done.stdout.strip()
