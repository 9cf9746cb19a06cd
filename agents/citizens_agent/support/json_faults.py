"""Why a text is not usable JSON, for someone who typed it. The parser only says where it stopped."""

import json
import re
from itertools import accumulate

from citizens_agent.support.problem import Problem, excerpt

_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_TOKEN = re.compile(rf"{_STRING}|[\w.+-]++|\S")
_UNFINISHED = re.compile(r'(?:"(?:[^"\\\n]|\\.)*+\\?|\\?u\w{0,4}|tr?u?|fa?l?s?|nu?l?|[-.]|[eE][-+]?)?\s*')
_HABITS = {
    "comment": r"//|/\*|#",
    "wrong-quotes": r"['`“”„«»‘’]",
    "capital-word": r"(?i:true|false|null|none)\b",
    "odd-space": r"[\s\u200b\u2060\ufeff](?<![\t\n\r ])",
    "open-quote": r"[\n\r]",
    "backslash": r"\\",
}
_CLOSER = {"[": "]", "{": "}"}
_ESCAPE = re.compile(rb"\\.", re.DOTALL)
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_DEPTH_STEP = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}


def deeper_than(limit: int, text: str) -> bool:
    """Ask before parsing: in a browser, deep recursion ends Python. Brackets in strings do not count."""
    if text.count("[") + text.count("{") <= limit:
        return False
    marks = _ESCAPE.sub(b"", text.encode(errors="replace")).translate(None, _NOT_STRUCTURE)
    brackets = b"".join(marks.replace(b'""', b"").split(b'"')[::2])
    return any(map(limit.__lt__, accumulate(map(_DEPTH_STEP.__getitem__, brackets))))


def in_syntax(text: str, stop: int, first_line: int) -> Problem:
    """The slip that made the parser stop at `stop`, placed where it was made."""
    if not text.lstrip().startswith(("{", "[", "/", "#")):
        cause, at, name = "not-json", stop, ""
    elif _UNFINISHED.fullmatch(text, stop):
        return Problem("cut-short", line=first_line + text.count("\n", 0, stop))
    else:
        cause, at, name = _slip(text, stop)
    line, column = first_line + text.count("\n", 0, at), at - text.rfind("\n", 0, at)
    return Problem(cause, line=line, column=column, **({"mark": name} if name else {}))


def in_values(text: str, first_line: int) -> Problem:
    """Find the repeated key or the NaN in a text whose syntax is sound up to there."""
    objects: list[set[str]] = []
    previous = ""
    for token in _TOKEN.finditer(text):
        word = token[0]
        name = json.loads(previous) if word == ":" else word
        if word in ("NaN", "Infinity", "-Infinity") or (word == ":" and name in objects[-1]):
            at = first_line + text.count("\n", 0, token.start())
            return Problem("duplicate-key" if word == ":" else "not-a-number", name=excerpt(name), at=at)
        if word == ":":
            objects[-1].add(name)
        elif word == "{":
            objects.append(set())
        elif word == "}":
            objects.pop()
        elif len(word) > 1000 and word[0] != '"':
            break
        previous = word
    return Problem("huge-number")  # an integer with thousands of digits


def _slip(text: str, stop: int) -> tuple[str, int, str]:
    """The cause, its position, and the bracket that it is about, if any."""
    for cause, habit in _HABITS.items():
        if re.compile(habit).match(text, stop):
            return cause, stop, ""
    opened: list[int] = []
    before, last, last_at = "", "", 0
    for token in _TOKEN.finditer(text, 0, stop):
        before, last, last_at = last, token[0], token.start()
        if last in _CLOSER:
            opened.append(last_at)
        elif last in ("]", "}") and opened:
            opened.pop()
    here = text[stop]
    if not opened:
        return "not-json", stop, ""
    opener = text[opened[-1]]
    # Python 3.13 stops at a last comma, and older ones after it.
    comma = last_at if last == "," else stop
    if re.compile(r",\s*[\]}]").match(text, comma):
        return "last-comma", comma, ""
    wants_key = opener == "{" and last in ("{", ",")
    if (
        (here in "]}" and here != _CLOSER[opener])
        or (here, opener) == (":", "[")
        or (wants_key and here in "{[")
    ):
        return "unclosed", opened[-1], opener
    if here.isalpha() and last in ("{", "[", ",", ":"):
        return "no-quotes", stop, ""
    if opener == "{" and before in ("{", ",") and last.startswith('"'):
        return "missing-colon", last_at, ""
    if last not in ("{", "[", ",", ":") and (here in '"{[-' or here.isalnum()):
        return "missing-comma", last_at, ""
    return "not-json", stop, ""
