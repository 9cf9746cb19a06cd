"""What a file is to a project, by its path."""

import re
from functools import lru_cache

_CODE = re.compile(
    r"\.(?:pyi?|[cm]?[jt]sx?|vue|svelte|go|rs|java|kts?|scala|swift|[ch]|cc|[ch]pp|cs|fs|rb|php|exs?|erl|hs|lua"
    r"|dart|jl|zig|clj|mm?)$"
)
_TEST = re.compile(
    r"(?:^|/)(?:tests?|__tests__|specs?|e2e)/|(?:^|/)(?:test_[^/]*|tests?\.\w+|conftest\.py)$"
    r"|(?:[._-](?:test|spec)|[a-z]Tests?)\.\w+$"
)
_SCRATCH = re.compile(
    r"(?:/private)?/(?:tmp|var/folders|var/tmp)/|\$|~/\.|.*(?:^|/)\.(?:claude|codex|gemini|copilot|context|git)/"
    r"|.*(?:^|/)(?:node_modules|__pycache__|\.venv)(?:/|$)|.*\.(?:log|out|bak|orig|tmp)$"
)


@lru_cache(maxsize=4096)
def is_scratch(path: str) -> bool:
    """Whether it is a temporary file, a log, or a client's own notes."""
    return bool(_SCRATCH.match(re.sub(r".*/worktrees/", "", path[-500:])))


def is_code(path: str) -> bool:
    return bool(_CODE.search(path[-12:]))


def is_test(path: str) -> bool:
    return is_code(path) and bool(_TEST.search(path[-500:]))


def same_file(one: str, other: str) -> bool:
    """One may be spelt from a deeper folder than the other: `/app/src/a.py` and `src/a.py`."""
    one, other = (path.replace("\\", "/").removeprefix("./") for path in (one, other))
    return bool(one and other) and (one == other or one.endswith(f"/{other}") or other.endswith(f"/{one}"))


def is_within(path: str, place: str) -> bool:
    """Whether `place` is this file, or a folder that holds it."""
    folder = place.removeprefix("./").strip("/")
    return same_file(path, place) or f"/{folder}/" in f"/{path}"
