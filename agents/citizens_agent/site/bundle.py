"""Joins the page's modules into a few files with Rollup, because a browser spends time on each one.

Terser then shortens those that a first visit loads.
"""

import json
from pathlib import Path

from citizens_agent.site import pins
from citizens_agent.site.archives import Files, untar
from citizens_agent.site.cache import digest
from citizens_agent.site.fetch import contents
from citizens_agent.site.node import find_node, run_node
from citizens_agent.site.packs import cached_pack

_PROGRAM = Path(__file__).with_name("bundle.mjs")
# These are loaded by their address, or find other files by it.
_KEPT_APART = "js/python/runtime/"


def bundled(app: Files) -> Files:
    """`app` with its modules joined. Raises a `Problem` where there is no Node, and no cached result."""
    modules = {n: data for n, data in app.items() if n.endswith(".js") and not n.startswith(_KEPT_APART)}
    tools = {pin.name: pin.hexdigest.encode() for pin in (pins.ROLLUP, pins.TERSER)}
    key = digest(modules | tools | {"program": _PROGRAM.read_bytes()})
    chunks = untar(cached_pack("page", key, lambda: _in_rollup(modules), level=1))
    return {name: data for name, data in app.items() if name not in modules} | chunks


def _in_rollup(modules: Files) -> Files:
    node = find_node()
    rollup = {f"rollup/{name}": data for name, data in contents(pins.ROLLUP).items()}
    terser = {"terser.js": contents(pins.TERSER)["dist/bundle.min.js"]}
    chunks = json.loads(run_node(node, _PROGRAM, modules | rollup | terser))
    return {f"js/{name}": code.encode() for name, code in chunks.items()}
