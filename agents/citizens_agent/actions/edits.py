"""What the text of an edit does: whether it changes code, undoes another edit, or leaves a stub."""

import re
from collections import Counter
from functools import lru_cache

from citizens_agent.actions.model import FileChange, FileEffect, Means
from citizens_agent.actions.paths import is_code, is_test, same_file

_COMMENTS = ("# ", "//", "/*", "* ", "*/")
_DOCSTRING = re.compile(r'^[ \t]*"""(?:[^"]|"(?!""))*+"""', re.MULTILINE)
_LAYOUT = str.maketrans("'", '"', " \t,;")
_STUB = re.compile(
    r"raise NotImplementedError|\b(?:todo|unimplemented)!\(|NotImplementedException\(|\bTODO\(\"?[)N]"
    r"|(?:throw new \w*Error|panic)\(['\"`](?i:todo|not (?:yet )?implemented|unimplemented)"
    r"|(?:#|//) ?(?:TODO|FIXME):? (?i:implement)"
    r"|^\s*(?:pass|\.\.\.|return\b.{0,12}?) +(?:#|//) ?(?:TODO|FIXME)",
)
_NOTE = re.compile(r"\s*(?:#|//) ?(?:TODO|FIXME)")
_NO_BODY = re.compile(r"pass|\.\.\.|return(?: (?:None|null|nil|undefined|0|[Ff]alse|\[\]|\{\}))?;?")
_ABSTRACT = re.compile(r"abstract|\bABC|Protocol|[Ss]ubclass|class Base|\bexcept\b")


@lru_cache(maxsize=256)
def changes_code(change: FileChange) -> bool:
    """Prose, comments and layout are not code."""
    if change.failed or change.means is Means.FORMATTER or not is_code(change.path):
        return False
    if change.effect is FileEffect.REMOVED:
        return not is_test(change.path)  # the others pass as they did
    if change.effect is not FileEffect.EDITED or not (change.old or change.new):
        return True
    if change.path.endswith(".py") and _indents(change.old) != _indents(change.new):
        return True
    return _squeezed(change.old) != _squeezed(change.new)


def undoes(later: FileChange, earlier: FileChange) -> bool:
    """Whether it puts back what the earlier change took out, by the opposite edit, a copy or git."""
    if later.failed or not (
        same_file(later.path, earlier.path) or (later.means is Means.GIT and later.path == ".")
    ):
        return False
    if later.effect is FileEffect.REMOVED:
        return earlier.effect is FileEffect.WRITTEN
    if later.means is Means.GIT or (later.means is Means.SHELL and not later.new and not later.old):
        return later.means is Means.GIT or later.effect is FileEffect.WRITTEN
    if len(later.old) - len(later.new) != len(earlier.new) - len(earlier.old):
        return False
    put_in, taken_out = difference(earlier)
    return bool(put_in or taken_out) and difference(later) == (taken_out, put_in)


def stub_left(change: FileChange) -> str:
    """The line by which it leaves code to be written later, if it puts one in."""
    text = change.new
    if not ("mplemented" in text or "TODO" in text or "todo" in text or "FIXME" in text):
        return ""
    if change.failed or not is_code(change.path) or is_test(change.path) or _ABSTRACT.search(text):
        return ""
    before, previous = set(change.old.split("\n")), ""
    for line in text.split("\n"):
        is_a_branch = previous.lstrip("} \t").startswith(("if ", "elif ", "else", "case ", "default", "_ =>"))
        if line not in before and not is_a_branch and _STUB.search(line[:300]):
            return line.strip()
        if previous not in before and _NOTE.match(previous) and _NO_BODY.fullmatch(line.strip()):
            return previous.strip()
        previous = line
    return ""


def code_lines(text: str) -> list[str]:
    lines = map(str.strip, (_DOCSTRING.sub("", text) if '"""' in text else text).split("\n"))
    return [line for line in lines if line not in ("", "#", "*") and not line.startswith(_COMMENTS)]


def _squeezed(text: str) -> str:
    return "".join(code_lines(text)).translate(_LAYOUT)


def _indents(text: str) -> dict[str, int]:
    """In Python, the depth of a statement that starts a block or leaves one is part of the code."""
    starts = ("return", "if ", "for ", "raise", "else", "break", "continue")
    return {
        bare: len(line) - len(bare) for line in text.split("\n") if (bare := line.lstrip()).startswith(starts)
    }


@lru_cache(maxsize=256)
def difference(change: FileChange) -> tuple[Counter[str], Counter[str]]:
    """The lines of code that it puts in, and those that it takes out."""
    old, new = Counter(code_lines(change.old)), Counter(code_lines(change.new))
    return new - old, old - new
