"""The built site with its page and bridge swapped for bare ones, to test the runtime by itself."""

from citizens_agent.site.archives import tarred, untar, zipped

_MAIN = b"""
import { startPython } from "./runtime/python.js";
window.startPython = startPython;
window.shares = [];
window.python = await startPython((share) => shares.push(share));
document.body.dataset.state = "ready";
"""
_BRIDGE = b"""
import json

def handle(text):
    names = {}
    exec(json.loads(text)["code"], names)
    return json.dumps(names.get("answer"))
"""


def bare(files):
    """In this site, `run(page, code)` runs Python in the worker."""
    main = path_of(files, "/js/main.js")
    agents = path_of(files, "/agents.pack")
    # A source file wins over bytecode of the same name.
    pack = untar(files[agents]) | {"site-packages/citizens_agent/bridge/__init__.py": _BRIDGE}
    return files | {main: _MAIN, agents: tarred(pack)}


def path_of(files, ending):
    (path,) = (name for name in files if name.endswith(ending))
    return path


def run(page, code):
    """The value that `code` gives to `answer`."""
    return page.evaluate("(code) => python.call({code})", code)


def install(page, name, data):
    """The message that the wheel is refused with, or None."""
    script = "([name, data]) => python.installWheel(name, new Uint8Array(data)).catch((e) => e.message)"
    return page.evaluate(script, [name, list(data)])


def wheel(source):
    """A wheel with the one module `mine`. It depends on a package that is nowhere to be had."""
    metadata = b"Metadata-Version: 2.1\nName: mine\nVersion: 1.0\nRequires-Dist: citizens-agent\n"
    return zipped(
        {
            "mine.py": source.encode(),
            "mine-1.0.dist-info/METADATA": metadata,
            "mine-1.0.dist-info/WHEEL": b"Wheel-Version: 1.0\nTag: py3-none-any\n",
            "mine-1.0.dist-info/RECORD": b"mine.py,,\n",
        }
    )
