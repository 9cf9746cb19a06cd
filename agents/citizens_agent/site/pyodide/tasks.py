"""Runs inside Pyodide at build time. Imports only what the worker has imported by then anyway."""

import ast
import dataclasses
import json
import marshal
import sys
import traceback
import zipfile
from contextlib import suppress
from importlib import import_module, invalidate_caches, reload
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import CodeType
from typing import Any

LIBRARY = Path("/lib/python{}.{}".format(*sys.version_info))
STDLIB_ZIP = Path("/lib/python{}{}.zip".format(*sys.version_info))
PACKAGES = "site-packages/"
AGENTS = f"{PACKAGES}citizens_agent/"
ENCODINGS = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
BOOT_DATACLASSES = ("_colorize", "asyncio.graph")  # Pyodide itself imports these, before they can be noted
CHAT_LOADS_LATE = (  # what the readers of files import only once they meet a file
    *(f"encodings.{name}" for name in ("ascii", "latin_1", "cp1252", "cp437", "iso8859_15", "charmap")),
    *(f"encodings.{name.replace('-', '_')}" for name in ENCODINGS),
    "html.parser",
)

Files = dict[str, bytes]


def compile_library() -> None:
    _write(_compiled(_read()))


def trace_imports() -> None:
    """Compile this package, and note which files of the library it loads as each pack is added."""
    files = _read()
    audit = {name: files[name] for name in json.loads(files["audit.json"])}
    agents = {name: data for name, data in files.items() if name.startswith(AGENTS) and name not in audit}
    compiled_agents, compiled_audit = _compiled(agents), _compiled(audit)

    _install(compiled_agents)
    methods = _note_dataclass_methods()
    for name in BOOT_DATACLASSES:
        reload(import_module(name))
    import_module("citizens_agent.bridge.prerendered").record()
    for module in _modules(agents):
        try:
            import_module(module)
        except ModuleNotFoundError as error:  # it needs a later pack
            traceback.format_exception(error)  # what reporting an error imports is needed too
    needs = {"first": _loaded()}
    compiled_agents["dataclass-methods.marshal"] = marshal.dumps(methods)

    _install({n: data for n, data in files.items() if n.startswith(PACKAGES) and not n.startswith(AGENTS)})
    _import_what_is_here(agents)
    for encoding in ENCODINGS:
        "".encode(encoding)
    for world in (LIBRARY / AGENTS / "sim/world/builtin").glob("*.json"):
        import_module("citizens_agent.sim.world.reader").read_world(world)
    needs["validation"] = _loaded()

    _install(compiled_audit)
    _import_what_is_here(agents | audit)
    import_module("importlib.resources").files("citizens_agent")  # its readers load on first use
    needs["audit"] = _loaded()
    _write(compiled_agents | compiled_audit | {"needs.json": json.dumps(needs).encode()})


def trace_chat() -> None:
    """Compile the citizen's own case, and note which files of the library each of its packs loads."""
    files = _read()
    names, packs = json.loads(files.pop("chat.json"))
    compiled = _compiled({name: files.pop(name) for name in names})
    _install(files | compiled)
    import_module("citizens_agent.bridge.commands.chat")
    import_module("citizens_agent.details.money").amount_of("1")
    needs, before = {"chat": _loaded()}, set(sys.modules)
    for pack in packs[1:]:
        import_module(f"citizens_agent.chat.records.{pack.removeprefix('chat-')}")
        for module in CHAT_LOADS_LATE:
            import_module(module)
        needs[pack] = _loaded()
        for module in sys.modules.keys() - before:
            del sys.modules[module]
    _write(compiled | {"needs.json": json.dumps(needs).encode()})


def _import_what_is_here(sources: Files) -> None:
    """Some modules need what no browser has, such as httpx. The page does without those."""
    named = (name for name in _imported_by(sources) if name.partition(".")[0] in sys.stdlib_module_names)
    for module in [*_modules(sources), *sorted(named)]:
        with suppress(ImportError):
            import_module(module)


def _note_dataclass_methods() -> dict[str, CodeType]:
    """A dataclass writes its methods as source and compiles them. From now on, keep each result.

    The worker's `patches.js` puts them to use.
    """
    methods = {}

    def noting_exec(source: str, *namespaces: Any) -> None:
        methods[source] = compile(source, "<string>", "exec", dont_inherit=True)
        exec(methods[source], *namespaces)

    vars(dataclasses)["exec"] = noting_exec
    return methods


def _compiled(files: Files) -> Files:
    """Each source becomes bytecode that stands in its place."""
    compiled = {}
    for name, data in files.items():
        if name.endswith(".py"):
            # CPython's own library is made to work without docstrings and asserts; the others may not be.
            lean = not name.startswith((PACKAGES, "pyodide/", "_pyodide/"))
            code = compile(data, str(LIBRARY / name), "exec", dont_inherit=True, optimize=2 if lean else 0)
            compiled[f"{name}c"] = MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        else:
            compiled[name] = data
    return compiled


def _loaded() -> list[str]:
    """The library's files that hold the modules imported so far."""
    names = set()
    for module in list(sys.modules.values()):
        path = Path(getattr(getattr(module, "__spec__", None), "origin", None) or "")
        for root in (STDLIB_ZIP, LIBRARY):
            if path.is_relative_to(root) and path.suffix in (".py", ".pyc"):
                names.add(str(path.relative_to(root).with_suffix(".pyc")))
    return sorted(name for name in names if not name.startswith(AGENTS))


def _imported_by(sources: Files) -> set[str]:
    """Every module that an import statement names, those inside functions too."""
    found = set()
    for name, source in sources.items():
        for node in ast.walk(ast.parse(source)) if name.endswith(".py") else ():
            if isinstance(node, ast.Import):
                found |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.module:
                found.add(node.module)
    return found


def _modules(sources: Files) -> list[str]:
    stems = (name.removeprefix(PACKAGES).removesuffix(".py") for name in sources if name.endswith(".py"))
    return sorted(stem.removesuffix("/__init__").replace("/", ".") for stem in stems)


def _install(files: Files) -> None:
    for name, data in files.items():
        (LIBRARY / name).parent.mkdir(parents=True, exist_ok=True)
        (LIBRARY / name).write_bytes(data)
    invalidate_caches()


def _read() -> Files:
    with zipfile.ZipFile("input.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _write(files: Files) -> None:
    with zipfile.ZipFile("output.zip", "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
