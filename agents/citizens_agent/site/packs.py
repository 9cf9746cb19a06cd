"""Packs: gzipped tar files that the worker unpacks into Pyodide's library folder.

`first` and `agents` start the page. The others load on demand, and each needs those before it:
`validation` adds pydantic, `audit` what checks a real log, and `stdlib` all that is left.

The citizen's own case is for a phone, so its packs stand apart and repeat what they need of the others:
`chat`, and one for each format of file, which needs only `chat`.
"""

import gzip
import zlib
from collections.abc import Callable
from pathlib import Path

import citizens_agent
from citizens_agent.site import cache, pins
from citizens_agent.site.archives import Files, tarred, unzip
from citizens_agent.site.fetch import Pin, contents

PACKAGES = "site-packages/"
# Both go by how a path inside this package starts.
NOT_IN_BROWSER = (
    *("cli/", "inbox/", "site/", "store/", "watch/", "connect/"),
    "bridge/story/",  # it runs when the site is built
    *("support/i18n.py", "support/assets.py", "__main__.py", "web/", "routes/"),
)
AUDIT = (
    "actions/",
    "audit/",
    "receipt/",
    "checks/",
    "details/",
    "logs/",
    "statements/",
    "bridge/audit",
    "bridge/commands/audit",
)
CHAT = ("chat/", "bridge/chat", "bridge/commands/chat")
CHAT_BORROWS = (
    *("details/", "statements/__init__"),
    *(f"statements/read/{name}.py" for name in ("__init__", "sentences", "unwrap")),
)
CHAT_LIBRARIES = {
    "chat": pins.AMOUNTS,
    "chat-delimited": (pins.ENCODINGS,),
    "chat-workbook": pins.WORKBOOKS,
    "chat-mail": (),
    "chat-calendar": (pins.ENCODINGS, *pins.CALENDARS),
    "chat-pdf": (pins.PDF,),
}


def cached_pack(kind: str, key: str, make: Callable[[], Files], level: int = 9) -> bytes:
    data = cache.cached(f"built/{kind}-{key}.pack", lambda: tarred(make(), level), _is_intact)
    cache.keep_newest(f"built/{kind}-*.pack", 8)
    return data


def agents() -> Files:
    """The part of this package that starts the page."""
    return _sources(lambda path: not path.startswith(NOT_IN_BROWSER + AUDIT + CHAT))


def audit() -> Files:
    """The part of this package that checks a real log."""
    return _sources(lambda path: path.startswith(AUDIT))


def chat() -> Files:
    """The part of this package that checks a citizen's chat."""
    return _sources(lambda path: path.startswith(CHAT + CHAT_BORROWS))


def installed(*wheels: Pin) -> Files:
    """The wheels' files where an installer would put them, less the type stubs and the tests."""
    return {
        PACKAGES + name: data
        for wheel in wheels
        for name, data in contents(wheel).items()
        if not name.endswith(".pyi") and "/tests/" not in name
    }


def standard_library() -> Files:
    return unzip(contents(pins.PYODIDE)["python_stdlib.zip"])


def source_packs() -> Files:
    """The packs of a site that compiles its Python in the browser, and so starts slower."""
    return {
        "first": cached_pack("source", pins.PYODIDE.hexdigest[:12], standard_library),
        "agents": tarred(agents()),
        "validation": tarred(installed(*pins.PYDANTIC), level=6),
        "audit": tarred(audit() | installed(*pins.AUDIT_WHEELS), level=6),
        "stdlib": tarred(installed(pins.MICROPIP)),
        **{
            name: tarred(installed(*wheels) | (chat() if name == "chat" else {}), level=6)
            for name, wheels in CHAT_LIBRARIES.items()
        },
    }


def _sources(wanted: Callable[[str], bool]) -> Files:
    root = Path(citizens_agent.__file__).parent
    paths = (
        path.relative_to(root).as_posix()
        for path in root.rglob("*")
        if path.suffix in (".py", ".json", ".toml")
    )
    return {f"{PACKAGES}{root.name}/{path}": (root / path).read_bytes() for path in paths if wanted(path)}


def _is_intact(data: bytes) -> bool:
    try:
        return bool(gzip.decompress(data))
    except (OSError, EOFError, zlib.error):
        return False
