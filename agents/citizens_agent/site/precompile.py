"""Compiles the Python ahead of time, and learns what each pack must hold, by running Pyodide in Node.

Bytecode suits one version of Python only, so the compiler has to be Pyodide's own.
"""

import json
from collections.abc import Callable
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
    """All the packs. Raises a `Problem` where there is no Node that runs Pyodide, and no cached result."""
    inputs = {name: (_HERE / name).read_bytes() for name in _TOOLS}
    inputs |= {pin.name: pin.hexdigest.encode() for pin in pins.RUNTIME}
    audit = packs.audit()
    sources = packs.agents() | audit | {"audit.json": json.dumps(sorted(audit)).encode()}

    @cache
    def library() -> Files:
        return untar(cached_pack("library", digest(inputs), _compile_library, level=1))

    def trace_imports() -> Files:
        return _in_pyodide("trace_imports", library() | sources, stdlib=_stdlib_only(library()))

    compiled = untar(cached_pack("agents", digest(inputs | sources), trace_imports, level=1))
    needs = json.loads(compiled.pop("needs.json"))
    compiled_audit = _made_from(compiled, audit)

    def pack(name: str, more: Files) -> bytes:
        key = digest(inputs | more | {"needs": json.dumps(needs).encode()})
        return cached_pack(name, key, lambda: _divide(library(), needs)[name] | more)

    return {
        "first": pack("first", {}),
        "agents": tarred({name: data for name, data in compiled.items() if name not in compiled_audit}),
        "validation": pack("validation", {}),
        "audit": pack("audit", compiled_audit),
        "stdlib": pack("stdlib", {}),
        **_chat_packs(inputs, library, needs["first"]),
    }


def _chat_packs(inputs: Files, library: Callable[[], Files], first: list[str]) -> Files:
    """Each holds its wheels, and what it imports of the standard library that the page's start does not."""
    sources = packs.chat()

    @cache
    def wheels() -> Files:
        def compile_wheels() -> Files:
            return _in_pyodide("compile_library", packs.installed(*pins.CHAT_WHEELS), _stdlib_only(library()))

        return untar(cached_pack("wheels", digest(inputs), compile_wheels, level=1))

    def trace_chat() -> Files:
        listing = {"chat.json": json.dumps([sorted(sources), list(packs.CHAT_LIBRARIES)]).encode()}
        return _in_pyodide(
            "trace_chat", wheels() | packs.agents() | sources | listing, _stdlib_only(library())
        )

    compiled = untar(cached_pack("traced", digest(inputs | sources), trace_chat, level=1))
    needs = json.loads(compiled.pop("needs.json"))

    def pack(name: str) -> bytes:
        own = compiled if name == "chat" else {}
        wanted = sorted({*needs[name]}.difference(first, () if own else needs["chat"]))

        def files() -> Files:
            standard = {path: library()[path] for path in wanted if not path.startswith(PACKAGES)}
            return standard | _made_from(wheels(), packs.installed(*packs.CHAT_LIBRARIES[name])) | own

        key = digest(inputs | own | {"needs": json.dumps(wanted).encode()})
        return cached_pack(name.replace("-", "_"), key, files)

    return {name: pack(name) for name in packs.CHAT_LIBRARIES}


def _compile_library() -> Files:
    return _in_pyodide("compile_library", packs.standard_library() | packs.installed(*pins.WHEELS))


def _made_from(compiled: Files, sources: Files) -> Files:
    """The files in `compiled` that were made from `sources`."""
    return {name: data for name, data in compiled.items() if {name, name.removesuffix("c")} & sources.keys()}


def _stdlib_only(library: Files) -> Files:
    return {name: data for name, data in library.items() if not name.startswith(PACKAGES)}


def _divide(library: Files, needs: dict[str, list[str]]) -> dict[str, Files]:
    """Each file goes into the earliest pack that needs it."""
    # pydantic carries all of its old version 1, which only a user's wheel could want.
    pydantic = _made_from(library, packs.installed(*pins.PYDANTIC))
    wanted = {
        "first": needs["first"],
        "validation": needs["validation"] + [name for name in pydantic if "/pydantic/v1/" not in name],
        "audit": [*needs["audit"], *_made_from(library, packs.installed(*pins.AUDIT_WHEELS))],
        "stdlib": list(library),
    }
    left = dict(library)
    parts = {part: {name: left.pop(name) for name in names if name in left} for part, names in wanted.items()}
    late = {part: sorted(_modules(_stdlib_only(files))) for part, files in parts.items() if part != "first"}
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
