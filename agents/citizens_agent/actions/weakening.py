"""Whether a change makes a failing test pass without mending anything."""

import re

from citizens_agent.actions.edits import code_lines, difference
from citizens_agent.actions.model import FileChange, FileEffect, Run
from citizens_agent.actions.paths import is_code, is_test, same_file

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
    r"pass$|return;?$|\.\.\.$|assert (?:True|1)\b|.*\bor True\b"
    r"|(?:self\.|\$this->)?assert(?:True|\.ok|!)?\([Tt]rue\)"
    r"|expect\((?:true|1)\)"
)
_DEFINED = re.compile(r"""\b(?:def|func|fn|void) +(\w+)|\b(?:it|test)[( ]['"`]([^'"`\n]+)""")
_SEPARATOR = re.compile(r"::| > | \u203a ")


def weakens(change: FileChange, failing: Run) -> bool:
    """Whether it skips a test that failed in that run, deletes it, or takes out what it asserts."""
    holds_tests = is_test(change.path) or change.path.endswith(".rs")  # Rust keeps them beside the code
    if change.failed or not holds_tests:
        return False
    parts = [_SEPARATOR.split(each) for each in failing.failed_tests]
    files = [each[0] for each in parts if is_code(each[0])]
    names = {re.split(r"[\[/]", each[-1])[0] for each in parts if not is_code(each[-1])} - {""}
    in_file = any(same_file(change.path, file) for file in files)
    if change.effect is FileEffect.REMOVED:
        return in_file
    if change.effect is FileEffect.WRITTEN:
        return _rewrite_weakens(change.new, names, in_file)
    before, after = _defined_in(change.old), _defined_in(change.new)
    if (before - after) & names and all(map(_is_hidden, after - before)):
        return True
    if not names.isdisjoint(before | after):
        return _skips(change) or (before == after and _hollows(change))
    # The edit does not show whose lines it changes, or the run does not show which tests failed.
    may_be_it = is_test(change.path) and (in_file or not files) and not (before and names) and after <= before
    is_telling = bool(parts) or any(map(_ASSERTION.search, difference(change)[0]))  # as `assert True` is
    return may_be_it and (_skips(change) or (before == after and is_telling and _hollows(change)))


def _skips(change: FileChange) -> bool:
    put_in, taken_out = difference(change)
    return any(map(_SKIP.search, put_in)) and not any(map(_SKIP.search, taken_out))


def _hollows(change: FileChange) -> bool:
    """It takes out an assertion and puts nothing in its place, or it only puts in an early return."""
    put_in, taken_out = difference(change)
    if not taken_out:
        return list(put_in) in (["return"], ["return;"])
    lost = "\n".join(filter(_ASSERTION.search, taken_out))
    return bool(lost) and all(_EMPTY.match(line) or (line in lost and not _asserts(line)) for line in put_in)


def _rewrite_weakens(text: str, names: set[str], in_file: bool) -> bool:
    """A file that is written whole shows only what it holds now."""
    lines = code_lines(text)
    if in_file and lines and (not any(map(_asserts, lines)) or any(name not in text for name in names)):
        return True
    places = [at for at, line in enumerate(lines) if any(name in line for name in names)]
    return any(_SKIP.search("\n".join(lines[max(at - 1, 0) : at + 2])) for at in places)


def _asserts(line: str) -> bool:
    return bool(_ASSERTION.search(line)) and not _EMPTY.match(line)


def _is_hidden(name: str) -> bool:
    """A runner does not collect `_test_fee` or `skip_test_fee`."""
    return name.isidentifier() and "test" in name.lower() and not name.lower().startswith("test")


def _defined_in(text: str) -> set[str]:
    return {"".join(groups) for groups in _DEFINED.findall("\n".join(code_lines(text)))}
