"""Files, by name or by path."""

import re
from collections.abc import Iterator

from citizens_agent.details.found import Found, found_at

_EXTENSIONS = (
    "py pyi ipynb js mjs cjs jsx ts tsx vue svelte go mod rs java kt kts scala swift c h cc cpp hpp cs fs rb "
    "erb php ex exs erl hs lua dart r jl sh ps1 sql html css scss md mdx rst txt json jsonl yaml yml toml "
    "ini cfg conf xml csv tsv lock tf proto gradle tex svg pdf docx xlsx pptx png jpg zip log env"
)
_PART = r"[\w.@+\[\]-]{1,255}"
_PATH = re.compile(
    rf"(?<![\w.@+/\\~\]-])(?:~?/|[A-Z]:\\)?(?:{_PART}[/\\]){{0,40}}"
    rf"(?:[\w.@+-]{{0,255}}\w\.(?:{'|'.join(_EXTENSIONS.split())})|Makefile|Dockerfile|\.[a-z]+ignore)"
    r"(?![\w/(-]|\.\w)"
    r"|(?<![\w.:/~-])~?/(?:[\w.-]{1,255}/){1,40}[\w.-]{0,254}\w"
)
_PRODUCT = re.compile(r"[A-Z][a-z0-9]*\.js")  # such as Node.js


def find(text: str) -> Iterator[Found[str]]:
    for match in _PATH.finditer(text):
        if not _PRODUCT.fullmatch(match[0]):
            yield found_at(match, match[0].removeprefix("[").removeprefix("@"))


def same(a: str, b: str) -> bool:
    """Whether one is the other's end, in whole parts: `utils.py` is not `test_utils.py`."""
    one, other = _parts(a), _parts(b)
    shared = min(len(one), len(other))
    return shared > 0 and one[-shared:] == other[-shared:]


def name_of(path: str) -> str:
    return "".join(_parts(path)[-1:])


def _parts(path: str) -> list[str]:
    parts = path.replace("\\", "/").rpartition(".../")[2].split("/")
    return [part for part in parts if part not in ("", ".", "..", "~")]
