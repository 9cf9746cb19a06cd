"""The whole site, in memory. Whatever holds code has the hash of its content in its path."""

from dataclasses import dataclass
from pathlib import Path

import citizens_agent
from citizens_agent.bridge.prerendered import record
from citizens_agent.bridge.story.script import story
from citizens_agent.sim.world.reader import read_world
from citizens_agent.site import page
from citizens_agent.site.archives import Files
from citizens_agent.site.bundle import bundled
from citizens_agent.site.cache import digest
from citizens_agent.site.libraries import library_licences, with_libraries
from citizens_agent.site.packs import CHAT_LIBRARIES, source_packs
from citizens_agent.site.precompile import compiled_packs
from citizens_agent.site.runtime import licences, runtime_files
from citizens_agent.support.assets import ROUTES, SAMPLES, WEB
from citizens_agent.support.problem import Problem

_WORLDS = Path(citizens_agent.__file__).parent / "sim" / "world" / "builtin"
_NOT_OFFLINE = ("preview.png",)


@dataclass(frozen=True)
class Site:
    files: Files
    slow_because: Problem | None
    """Why the site could not be precompiled, if it could not."""


def build_site(web: Path = WEB, address: str = "") -> Site:
    """`address` is where the site will be published; a link's preview card needs it."""
    for world in sorted(_WORLDS.glob("*.json")):
        read_world(world)  # the page trusts these, and so starts without pydantic
    messages = page.read_messages(web)
    routes = {path.name: path.read_bytes() for path in sorted(ROUTES.glob("*.json"))}
    app = with_libraries(page.app_files(web, messages)) | {"prerendered.json": record().encode()}
    app["parts/story/cases.json"] = page.compact(story()).encode()
    app |= {f"routes/{name}": data for name, data in routes.items()}
    app |= {f"samples/{path.name}": path.read_bytes() for path in sorted(SAMPLES.glob("*.json"))}
    runtime = runtime_files()
    app, packs, slow_because = _made_fast(app)

    app_folder, runtime_folder = f"app-{digest(app)}/", f"runtime-{digest(runtime)}/"
    pack_paths = {name: f"python-{digest({name: data})}/{name}.pack" for name, data in packs.items()}
    files = page.images(web)
    files |= {
        "manifest.webmanifest": page.manifest(messages, files),
        "licences.txt": licences() + library_licences(),
    }
    files |= {app_folder + name: data for name, data in app.items()}
    files |= {runtime_folder + name: data for name, data in runtime.items()}
    files |= {pack_paths[name]: data for name, data in packs.items()}

    worker = (web / page.SERVICE_WORKER).read_bytes()
    shell = {"index.html": (web / "index.html").read_bytes(), "sw.js": worker, "address": address.encode()}
    settings = {
        "build": digest(files | shell | {"head": Path(page.__file__).read_bytes()}),
        "languages": {code: words["language.name"] for code, words in messages.items()},
        "routes": list(routes),
        "precompiled": slow_because is None,
        "offline": True,
        "app": app_folder,
        "runtime": runtime_folder,
        "pyscript": [runtime_folder + name for name in runtime if name.endswith(".js")],
        "pyodide": [runtime_folder + name for name in runtime if name.endswith(".mjs")],
        "packs": pack_paths,
        "wasmBytes": len(runtime["pyodide.asm.wasm"]),
        "packBytes": len(packs["first"]) + len(packs["agents"]),
        "failures": {
            code: {
                key.removeprefix("failure."): text
                for key, text in words.items()
                if key.startswith("failure.")
            }
            for code, words in messages.items()
        },
    }
    index = page.index(web, files, messages, settings, address and address.rstrip("/") + "/")
    on_use = [path for name, path in pack_paths.items() if name in CHAT_LIBRARIES]
    kept = sorted(files.keys() - {*_NOT_OFFLINE, *on_use})
    offline = page.compact({"id": settings["build"], "page": index, "files": kept})
    files["sw.js"] = worker.replace(b'JSON.parse("build:contents")', offline.encode())
    return Site(files | {".nojekyll": b"", "index.html": index.encode()}, slow_because)


def online_only(files: Files) -> Files:
    """The site with no service worker, and a page that asks for none."""
    index = files["index.html"].replace(b'"offline":true', b'"offline":false')
    return {name: data for name, data in files.items() if name != "sw.js"} | {"index.html": index}


def _made_fast(app: Files) -> tuple[Files, Files, Problem | None]:
    """The page joined and the Python compiled; or, without a Node that works, both as they are, and why."""
    try:
        return bundled(app), compiled_packs(), None
    except Problem as problem:
        if problem.key not in ("error.no-node", "error.node-failed"):
            raise
        return app, source_packs(), problem
