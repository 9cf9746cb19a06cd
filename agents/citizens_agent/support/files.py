"""Users' files in and out, with each failure as a problem that names the file."""

import json
import os
import time
from pathlib import Path
from typing import Any

from citizens_agent.support import json_faults
from citizens_agent.support.problem import Problem

MB = 1_000_000
MAX_DEPTH = 64


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Problem("too-large", limit=limit / MB)


def read_bytes(path: Path, limit: int) -> bytes:
    """The file's bytes. One past `limit` is refused before it is read."""
    try:
        size = path.stat().st_size
        check_size(size, limit)
        with path.open("rb") as file:
            data = file.read(size or limit + 1)  # a pipe states no size
        check_size(len(data), limit)
    except OSError as error:
        raise os_problem(error, path, "cannot-read") from None
    except Problem as problem:
        raise problem.within(str(path)) from None
    return data


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise Problem("not-text", line=data.count(b"\n", 0, error.start) + 1) from None


def parse_json(text: str, first_line: int = 1) -> Any:
    """The JSON value in `text`, which starts at line `first_line` of its file."""
    if not text or text.isspace():
        raise Problem("empty")
    if json_faults.deeper_than(MAX_DEPTH, text):
        raise Problem("too-deep", limit=MAX_DEPTH)
    try:
        return json.loads(text, object_pairs_hook=_object, parse_constant=int)  # `int` refuses NaN
    except json.JSONDecodeError as error:
        raise json_faults.in_syntax(text, error.pos, first_line) from None
    except ValueError:
        raise json_faults.in_values(text, first_line) from None


def write_atomically(path: Path, data: bytes) -> None:
    """Afterwards `path` holds all of `data`, or is as it was."""
    try:
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise Problem("not-a-file", file=str(path))
        draft = target.with_name(f".{os.urandom(8).hex()}.tmp")
        try:
            with draft.open("xb") as file:
                if target.exists():
                    draft.chmod(target.stat().st_mode)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            _replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except FileNotFoundError:
        raise Problem("no-folder", file=str(path)) from None
    except OSError as error:
        raise os_problem(error, path, "cannot-write") from None


def same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False


def os_problem(error: OSError, path: Path | str, otherwise: str) -> Problem:
    causes = {FileNotFoundError: "no-file", IsADirectoryError: "not-a-file", PermissionError: "no-access"}
    return Problem(causes.get(type(error), otherwise), file=str(path), detail=error.strerror or "")


def _replace(draft: Path, target: Path) -> None:
    """On Windows a virus scanner may hold either file for a moment."""
    for pause in (0.02, 0.1, 0.4):
        try:
            draft.replace(target)
            return
        except PermissionError:
            time.sleep(pause)
    draft.replace(target)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A key given twice would silently lose its first value."""
    found = dict(pairs)
    if len(found) < len(pairs):
        raise ValueError
    return found
