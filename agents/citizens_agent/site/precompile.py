"""Compiles the Python ahead of time, and learns what each pack must hold, by running Pyodide in Node.

Bytecode suits one version of Python only, so the compiler has to be Pyodide's own.
"""

import json
from functools import cache
from pathlib import Path
from zipfile import ZIP_STORED

from citizens_agent.site import packs, pins
from citizens_agent.site.archives import Files, tarred, untar, unzip, zipped
from citizens_agent.site.cache import digest
from citizens_agent.site.fetch import contents
from citizens_agent.site.node import find_node, run_node
from citizens_agent.site.packs import PACKAGES, cached_pack

_HERE = Path(__file__).parent
_TOOLS = ("precompile.py", "packs.py", "archives.py", "pyodide/run.mjs", "pyodide/tasks.py")
_LATE_LIST = "late-modules.txt"


def compiled_packs() -> Files:
    """The four packs. Raises a `Problem` where there is no Node that runs Pyodide, and no cached result."""
    recipe = {name: (_HERE / name).read_bytes() for name in _TOOLS}
    recipe |= {pin.name: pin.hexdigest.encode() for pin in pins.RUNTIME}
    agents = packs.agents()

    @cache
    def library() -> Files:
        return untar(cached_pack("library", digest(recipe), _compile_library, level=1))

    def survey() -> Files:
        return _in_pyodide("survey", library() | agents, stdlib=_stdlib_only(library()))

    found = untar(cached_pack("agents", digest(recipe | agents), survey))
    needs = json.loads(found.pop("needs.json"))

    def part(name: str) -> bytes:
        key = digest(recipe | {"needs": json.dumps(needs).encode()})
        return cached_pack(name, key, lambda: _divide(library(), needs)[name])

    return {"agents": tarred(found)} | {name: part(name) for name in ("first", "validation", "stdlib")}


def _compile_library() -> Files:
    return _in_pyodide("compile_library", packs.standard_library() | packs.installed(*pins.WHEELS))


def _stdlib_only(library: Files) -> Files:
    return {name: data for name, data in library.items() if not name.startswith(PACKAGES)}


def _divide(library: Files, needs: dict[str, list[str]]) -> dict[str, Files]:
    first = library.keys() & needs["first"]
    pydantic = packs.installed(*pins.PYDANTIC).keys()
    validation = {name for name in library if name in pydantic or name.removesuffix("c") in pydantic}
    # pydantic carries all of its old version 1, which only a user's wheel could want.
    validation = {name for name in validation if not name.startswith(f"{PACKAGES}pydantic/v1/")}
    validation = (validation | (library.keys() & needs["validation"])) - first
    names = {"first": first, "validation": validation, "stdlib": library.keys() - first - validation}
    parts = {part: {name: library[name] for name in names[part]} for part in names}
    late = {part: sorted(_modules(_stdlib_only(parts[part]))) for part in ("validation", "stdlib")}
    lines = (f"{module} {part}" for part, modules in late.items() for module in modules)
    parts["first"][_LATE_LIST] = "\n".join(lines).encode()
    return parts


def _modules(files: Files) -> set[str]:
    stems = (name.removesuffix(".pyc") for name in files if name.endswith(".pyc"))
    return {stem.removesuffix("/__init__").replace("/", ".") for stem in stems}


def _in_pyodide(task: str, files: Files, stdlib: Files | None = None) -> Files:
    """Run one function of `pyodide/tasks.py` on `files`. A compiled `stdlib` makes Pyodide start sooner."""
    node = find_node()
    runtime = contents(pins.PYODIDE) | {"input.zip": zipped(files, ZIP_STORED)}
    if stdlib:
        runtime["python_stdlib.zip"] = zipped(stdlib, ZIP_STORED)
    return unzip(run_node(node, _HERE / "pyodide" / "run.mjs", runtime, task))
