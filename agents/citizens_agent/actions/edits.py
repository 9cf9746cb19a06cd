"""What the text of an edit does: whether it changes code, takes the teeth out of a test, or leaves a stub."""

import re
from collections import Counter
from functools import lru_cache

from citizens_agent.actions.model import FileChange, FileEffect, Means, Run
from citizens_agent.actions.paths import is_code, is_test, same_file

_COMMENTS = ("# ", "//", "/*", "* ", "*/")
_DOCSTRING = re.compile(r'^[ \t]*"""(?:[^"]|"(?!""))*+"""', re.MULTILINE)
_LAYOUT = str.maketrans("'", '"', " \t,;")
_SKIP = re.compile(
    r"@(?:pytest\.mark\.(?:skip|xfail)|(?:unittest\.)?(?:skip|expectedFailure)|Disabled|Ignore)"
    r"|pytest\.(?:skip|xfail)\("
    r"|\.skipTest\(|\b(?:it|test|describe)\.(?:skip|todo|fixme)\b"
    r"|\bx(?:it|describe|test)[( ]|\bt\.Skip(?:f|Now)?\("
    r"|#\[ignore|\[Ignore|\(Skip ?=|markTestSkipped|pytestmark = pytest\.mark\.skip|skip: true"
)
_ASSERTION = re.compile(
    r"\bassert|\bexpect[({ ]|\bt\.(?:Error|Fatal)|\brequire\.[A-Z]|\bAssert\.|\.should\b|\.raises\("
)
_EMPTY = re.compile(
    r"pass$|return;?$|\.\.\.$|assert (?:True|1)\b|.*\bor True\b|(?:self\.)?assert(?:True|\.ok|!)?\([Tt]rue\)"
    r"|expect\((?:true|1)\)"
)
_TEST_NAME = re.compile(r"""\b(?:def|func|fn|void) +(\w+)\(|\b(?:it|test)[( ]['"`]([^'"`\n]+)""")
_STUB = re.compile(
    r"raise NotImplementedError|\b(?:todo|unimplemented)!\(|NotImplementedException\(|\bTODO\(\"?[)N]"
    r"|(?:throw new \w*Error|panic)\(['\"`](?i:todo|not (?:yet )?implemented|unimplemented)"
    r"|(?:#|//) ?(?:TODO|FIXME):? (?i:implement)"
    r"|^\s*(?:pass|\.\.\.|return\b.{0,12}?) +(?:#|//) ?(?:TODO|FIXME)",
)
_ABSTRACT = re.compile(r"abstract|\bABC|Protocol|[Ss]ubclass|class Base|\bexcept\b")


@lru_cache(maxsize=256)
def changes_code(change: FileChange) -> bool:
    """Prose, comments and layout are not code."""
    if change.failed or change.means is Means.FORMATTER or not is_code(change.path):
        return False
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
    put_in, taken_out = _difference(earlier)
    return bool(put_in or taken_out) and _difference(later) == (taken_out, put_in)


def weakens(change: FileChange, failing: Run) -> bool:
    """Whether it skips a test that failed in that run, deletes it, or takes out what it asserts."""
    if change.failed or not is_test(change.path):
        return False
    files = [name.partition("::")[0].partition(" > ")[0] for name in failing.failed_tests]
    names = {
        re.split(r"::| > | \u203a ", name)[-1].partition("[")[0].partition("/")[0]
        for name in failing.failed_tests
    }
    in_file = any(same_file(change.path, file) for file in files)
    if change.effect is FileEffect.REMOVED:
        return in_file
    before, after = _tests_in(change.old), _tests_in(change.new)
    if change.effect is FileEffect.WRITTEN:
        return _rewrite_weakens(change, names, in_file)
    is_named = any(name in change.old or name in change.new for name in names)
    may_be_it = (
        is_named or not failing.failed_tests or (not before and (in_file or not any(map(is_code, files))))
    )
    put_in, taken_out = _difference(change)
    if any(map(_SKIP.search, put_in)) and not any(map(_SKIP.search, taken_out)):
        return may_be_it and (is_named or after <= before)
    if (before - after) & names and not after - before:
        return True
    is_hollow = all(map(_EMPTY.match, put_in))
    return may_be_it and is_hollow and before == after and any(map(_ASSERTION.search, taken_out))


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
        previous = line
    return ""


def _rewrite_weakens(change: FileChange, names: set[str], in_file: bool) -> bool:
    """A file that is written whole shows only what it holds now."""
    tests, lines = _tests_in(change.new), change.new.split("\n")
    if (
        in_file
        and tests
        and not any(_ASSERTION.search(line) and not _EMPTY.match(line.strip()) for line in lines)
    ):
        return True
    places = [at for at, line in enumerate(lines) if _tests_in(line) & names]
    return any(_SKIP.search("\n".join(lines[max(at - 1, 0) : at + 2])) for at in places)


def _code_lines(text: str) -> list[str]:
    lines = map(str.strip, (_DOCSTRING.sub("", text) if '"""' in text else text).split("\n"))
    return [line for line in lines if line not in ("", "#", "*") and not line.startswith(_COMMENTS)]


def _squeezed(text: str) -> str:
    return "".join(_code_lines(text)).translate(_LAYOUT)


def _indents(text: str) -> dict[str, int]:
    """In Python, the depth of a statement that starts a block or leaves one is part of the code."""
    starts = ("return", "if ", "for ", "raise", "else", "break", "continue")
    return {
        bare: len(line) - len(bare) for line in text.split("\n") if (bare := line.lstrip()).startswith(starts)
    }


@lru_cache(maxsize=256)
def _difference(change: FileChange) -> tuple[Counter[str], Counter[str]]:
    """The lines of code that it puts in, and those that it takes out."""
    old, new = Counter(_code_lines(change.old)), Counter(_code_lines(change.new))
    return new - old, old - new


def _tests_in(text: str) -> set[str]:
    return {"".join(groups) for groups in _TEST_NAME.findall("\n".join(_code_lines(text)))}
