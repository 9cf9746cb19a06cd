"""The page's own files, and the head that ties them to the runtime."""

import json
import posixpath
import re
from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

from citizens_agent.site.archives import Files
from citizens_agent.support.files import MB, decode, parse_json, read_bytes
from citizens_agent.support.i18n import DEFAULT_LANGUAGE, message_files
from citizens_agent.support.problem import Problem

Messages = dict[str, dict[str, Any]]
"""Each language's messages, by the language's code."""

POLICY = "; ".join(
    (
        "default-src 'self'",
        "script-src 'self' 'wasm-unsafe-eval'",
        "worker-src 'self' blob:",
        "img-src 'self' data:",
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'none'",
    )
)
SERVICE_WORKER = "js/python/runtime/service-worker.js"

PARTS = {
    "audit-page": ("audit-page", "audit", "checks"),
    "chat": ("chat",),
    "inbox": ("inbox", "store", "checks"),
    "receipt": ("receipt",),
    "story": ("story",),
    "workshop": ("workshop",),
}
"""What loads only with the page that needs it: `css/PART/`, and the messages in these folders of `i18n/`."""

_HEAD = re.compile(r"<!-- build:head -->.*?<!-- /build:head -->", re.DOTALL)
_STATIC_IMPORT = re.compile(
    r"""(?:^|;)(?:import|export)\b\s*(?:[^;"'()=]*?\bfrom\s*)?["'](\.[^"']+)["']""", re.MULTILINE
)
_IMAGES = ("icon.svg", "icon-192.png", "icon-512.png", "preview.png")
_TERMINAL_ONLY = ("help.", "cli.")
_IN_ANY_ROUTE = "reason."
_NEEDED_WORDS = ("language.name", "app.title", "app.description", "failure.file", "failure.page")


def read_messages(web: Path) -> Messages:
    languages = {}
    for path in sorted((web / "i18n").glob("*.json")):
        try:
            messages = parse_json(decode(read_bytes(path, 5 * MB)))
            for key in _NEEDED_WORDS:
                if not isinstance(messages, dict) or not isinstance(messages.get(key), str):
                    raise Problem("missing-message", name=key)
        except Problem as problem:
            raise problem.within(str(path)) from None
        *parts, _ = message_files(path.stem, web)
        messages = {k: text for part in parts for k, text in json.loads(part.read_bytes()).items()} | messages
        languages[path.stem] = {k: text for k, text in messages.items() if not k.startswith(_TERMINAL_ONLY)}
    return languages


def app_files(web: Path, messages: Messages) -> Files:
    scripts = (path for path in (web / "js").rglob("*") if path.suffix in (".js", ".py"))
    files = {path.relative_to(web).as_posix(): path.read_bytes() for path in scripts}
    del files[SERVICE_WORKER]
    files["style.css"] = _styles(web / "css")
    files |= {f"parts/{part}/style.css": _styles(web / "css" / part) for part in PARTS}
    keys = {part: _keys_in(web, folders) for part, folders in PARTS.items()}
    later = set().union(*keys.values())
    for code, words in messages.items():
        files[f"i18n/{code}.json"] = compact(
            {k: text for k, text in words.items() if k not in later}
        ).encode()
        for part in PARTS:
            own = {k: text for k, text in words.items() if k in keys[part]}
            files[f"parts/{part}/{code}.json"] = compact(own).encode()
    return files


def images(web: Path) -> Files:
    return {name: (web / name).read_bytes() for name in _IMAGES if (web / name).exists()}


def manifest(messages: Messages, pictures: Files) -> bytes:
    words = messages[DEFAULT_LANGUAGE]
    icons = (
        {"src": "icon.svg", "sizes": "any", "type": "image/svg+xml"},
        {"src": "icon-192.png", "sizes": "192x192", "type": "image/png"},
        {"src": "icon-512.png", "sizes": "512x512", "type": "image/png"},
    )
    fields = {
        "name": words["app.title"],
        "description": words["app.description"],
        "lang": DEFAULT_LANGUAGE,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "icons": [icon for icon in icons if icon["src"] in pictures],
    }
    return compact(fields).encode()


def index(web: Path, files: Files, messages: Messages, site: Mapping[str, Any], address: str) -> str:
    """`index.html` with its head filled in. `files` is the rest of the site."""
    words, app = messages[DEFAULT_LANGUAGE], site["app"]
    title, description = escape(words["app.title"]), escape(words["app.description"])
    modules = static_imports(files, f"{app}js/main.js")
    tags = [
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">',
        f"<title>{title}</title>",
        f'<meta name="description" content="{description}">',
        '<meta property="og:type" content="website">',
        f'<meta property="og:title" content="{title}">',
        f'<meta property="og:description" content="{description}">',
        *_preview_tags(files, address),
        *_icon_tags(files),
        '<link rel="manifest" href="manifest.webmanifest">',
        '<link rel="license" href="licences.txt">',
        f'<link rel="stylesheet" href="{app}style.css">',
        # These go before the guard, which holds up the parser until it and the styles have arrived.
        # The first module only gets its bytes, so that the guard can still keep it from an old browser.
        f'<link rel="preload" as="script" crossorigin href="{modules[0]}">',
        *(f'<link rel="modulepreload" href="{module}">' for module in modules[1:]),
        f'<link rel="preload" as="fetch" crossorigin href="{app}prerendered.json">',
        '<script type="application/json" id="site">' + compact(site).replace("<", r"\u003c") + "</script>",
        f'<script src="{app}js/python/runtime/guard.js"></script>',
        f'<script type="module" src="{modules[0]}"></script>',
    ]
    source = web / "index.html"
    page, found = _HEAD.subn(lambda _: "\n".join(tags), decode(read_bytes(source, MB)))
    if found != 1:
        raise Problem("no-head", file=str(source))
    return page


def static_imports(files: Files, entry: str) -> list[str]:
    """`entry` and every module that loads with it. One that only `import()` reaches is left for later."""
    modules = [entry]
    for module in modules:
        for target in _STATIC_IMPORT.findall(files[module].decode()):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(module), target))
            if path not in files:
                raise Problem("missing-module", file=module.partition("/")[2], name=target)
            if path not in modules:
                modules.append(path)
    return modules


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _styles(folder: Path) -> bytes:
    return b"\n".join(path.read_bytes() for path in sorted(folder.glob("*.css")))


def _keys_in(web: Path, folders: tuple[str, ...]) -> set[str]:
    paths = (path for path in message_files(DEFAULT_LANGUAGE, web) if path.parent.name in folders)
    keys = (key for path in paths for key in json.loads(path.read_bytes()))
    return {key for key in keys if not key.startswith(_IN_ANY_ROUTE)}


def _preview_tags(files: Files, address: str) -> list[str]:
    tags = [f'<meta property="og:url" content="{escape(address)}">'] if address else []
    if "preview.png" in files:
        tags.append(f'<meta property="og:image" content="{escape(urljoin(address, "preview.png"))}">')
        tags.append('<meta name="twitter:card" content="summary_large_image">')
    return tags


def _icon_tags(files: Files) -> list[str]:
    # With no icon named, a browser asks for /favicon.ico, which is outside a site under a sub-path.
    tags = [f'<link rel="icon" href="{"icon.svg" if "icon.svg" in files else "data:,"}">']
    if "icon-192.png" in files:
        tags.append('<link rel="apple-touch-icon" href="icon-192.png">')
    return tags
