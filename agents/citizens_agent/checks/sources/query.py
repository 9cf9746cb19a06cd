"""The text of an SQL check: its parameters, its table, and what its rows say."""

import re
from collections.abc import Iterable, Sequence

from citizens_agent.checks.sources.base import Count
from citizens_agent.support.problem import Problem

# Strings, quoted names and comments; PostgreSQL's E'…' and $$…$$ too.
_INERT = re.compile(
    r"""\b[eE]'(?:[^'\\]|\\.)*'|'[^']*'|"[^"]*"|`[^`]*`|--[^\n]*|/\*.*?(?:\*/|\Z)"""
    r"|(?<![\w$])(\$(?:[^\W\d]\w*)?\$).*?\1",
    re.DOTALL,
)
_PARAMETER = re.compile(r"(?<![:\w]):([^\W\d]\w*)")
_QUERY = re.compile(r"[\s(]*(select|with|values)\b[^;]*;?\s*", re.IGNORECASE)
_TABLE = re.compile(r"""\s+(?:["`]?\w+["`]?\.)?["`\[]?(\w+)""")
_FROM = re.compile(r"\bfrom\b", re.IGNORECASE)
_AGGREGATE = re.compile(r"\b(?:count|sum|total|min|max|avg|bool_or|bool_and)\s*\(", re.IGNORECASE)
_ONLY_COUNT = re.compile(r"\s*select\s+count\s*\(\s*\)\s*(?:as\s+)?\w*\s*from\b", re.IGNORECASE)
_ONLY_EXISTS = re.compile(r"\s*select\s+(?:not\s+)?exists\s*\(\s*\)\s*(?:as\s+)?\w*\s*;?\s*", re.IGNORECASE)
_QUOTED_PARAMETER = re.compile(r"""['"]%?:([^\W\d]\w*)%?['"]""")
_IN_BRACES = re.compile(r"""['"]%?\{([^\W\d]\w*)\}%?['"]""")  # PostgreSQL writes an array so too
_MAY_RETURN_NONE = re.compile(r"\b(?:having|group\s+by|over|except|intersect)\b", re.IGNORECASE)
_HAS_CONDITION = re.compile(r"\b(?:from|where)\b", re.IGNORECASE)


class Query:
    """Anything but a single query is refused."""

    def __init__(self, sql: str) -> None:
        self.sql = sql
        self.code = _INERT.sub(lambda found: " " * len(found[0]), sql)  # each place is where it was
        if not _QUERY.fullmatch(self.code):
            raise Problem("not-a-query", place="sql")
        self.uses = list(_PARAMETER.finditer(self.code))
        self.parameters = tuple(dict.fromkeys(use[1] for use in self.uses))
        self._refuse_quoted_parameters()
        tables = (_TABLE.match(sql, found.end()) for found in _FROM.finditer(self.code))
        self.table = next((table[1].lower() for table in tables if table), sql)
        outer = _outside_brackets(self.code)
        selected = _FROM.split(outer)[0]
        self.always_has_a_row = (
            "select" in outer.lower()
            and not _MAY_RETURN_NONE.search(outer)
            and bool(_AGGREGATE.search(selected) or (self.uses and not _HAS_CONDITION.search(outer)))
        )
        self.is_count = self.always_has_a_row and bool(_ONLY_COUNT.match(outer))
        self._is_exists = bool(_ONLY_EXISTS.fullmatch(outer))
        self.is_unclear = self.always_has_a_row and not (self.is_count or self._is_exists)

    def found_in(self, rows: Iterable[Sequence[object]], *, counting: bool) -> Count:
        """Where there is always a row, only what it holds can tell, and an empty one is never a yes."""
        rest = iter(rows)
        if (first := next(rest, None)) is None:
            return 0
        if self.is_count:
            return int(str(first[0]))
        if self._is_exists and not counting:
            return bool(first[0])
        if self.always_has_a_row:
            return 1 if all(first) and not counting else "always-a-row"
        return 1 + sum(1 for _ in rest) if counting else 1

    def _refuse_quoted_parameters(self) -> None:
        """One in quotes is only text, so the query would find nothing, and every call would be flagged."""
        for inert in _INERT.finditer(self.sql):
            in_braces = None if self.parameters else _IN_BRACES.fullmatch(inert[0])
            if found := _QUOTED_PARAMETER.fullmatch(inert[0]) or in_braces:
                raise Problem("quoted-parameter", place="sql", written=inert[0], name=found[1])


def _outside_brackets(code: str) -> str:
    depth, kept = 0, []
    for character in code:
        depth -= character == ")"
        if depth <= 0:
            kept.append(character)
        depth += character == "("
    return "".join(kept)
