"""Pyodide and PyScript as the site hosts them, and the licence notices that go with them."""

import re
from fnmatch import fnmatch
from pathlib import Path

from citizens_agent.site import pins
from citizens_agent.site.archives import Files
from citizens_agent.site.fetch import contents

_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
# With its plugins switched off, PyScript loads only these.
_PYSCRIPT_FILES = ("dist/core.js", "dist/core-*.js", "dist/error-*.js")
_SOURCE_MAP = re.compile(rb"\n//# sourceMappingURL=\S+\s*\Z")


def runtime_files() -> Files:
    pyodide, pyscript = contents(pins.PYODIDE), contents(pins.PYSCRIPT)
    files = {name: pyodide[name] for name in _PYODIDE_FILES}
    for name, data in pyscript.items():
        if any(fnmatch(name, pattern) for pattern in _PYSCRIPT_FILES):
            files[name.removeprefix("dist/")] = data
    return {name: _SOURCE_MAP.sub(b"\n", data) for name, data in files.items()}


def licences() -> bytes:
    sections = [Path(__file__).with_name("notices.txt").read_bytes()]
    for pin in dict.fromkeys((pins.PYSCRIPT, *pins.WHEELS, *pins.CHAT_WHEELS)):
        for name, text in sorted(contents(pin).items()):
            if re.fullmatch(r"([^/]+\.dist-info/(licenses/)?)?LICEN[SC]E[^/]*", name):
                sections.append(f"{'=' * 78}\n{pin.name}\n{pin.url}\n{'=' * 78}\n\n".encode() + text)
    return b"\n\n".join(sections)
