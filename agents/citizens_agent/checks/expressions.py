"""`with` and `failed`: JMESPath over a call's `args` and `result`, and patterns inside text."""

import json
import re
from collections.abc import Iterator, Set
from typing import Any

import jmespath
from jmespath.exceptions import JMESPathError
from jmespath.functions import Functions
from jmespath.visitor import TreeInterpreter

from citizens_agent.actions.results import field, is_wrapper, parsed, payload, texts
from citizens_agent.checks.sources.base import Value
from citizens_agent.checks.values import Arguments, Selector, simple
from citizens_agent.support.problem import Problem, excerpt

_ROOTS = {"args", "result"}
# Of these, only the first part is applied to the call; the others to what it gave.
_CHAINS = ("subexpression", "index_expression", "projection", "value_projection", "filter_projection", "pipe")


class _Interpreter(TreeInterpreter):
    """Reads attributes as it reads keys, so a model or a dataclass is never copied whole."""

    def visit_field(self, node: Any, value: Any) -> Any:
        name = node["value"]
        if isinstance(value, str):
            value = parsed(value)
        if isinstance(value, Value | list) or (name.startswith("_") and not isinstance(value, dict)):
            return None
        found = field(value, name)
        if isinstance(found, Set):
            return sorted(map(simple, found), key=str)
        if isinstance(found, list | tuple) and not hasattr(found, "_fields"):
            return [simple(item) for item in found]
        return None if callable(found) else simple(found)


_INTERPRETER = _Interpreter()


def selector(expression: str, pattern: str = "") -> Selector:
    """With a pattern, the value is its first group, or its whole match, in the text that was selected."""
    tree, needs_result = _compiled(expression)
    regex = _regex(pattern) if pattern else None
    whole_result = expression.strip() == "result"

    def select(arguments: Arguments, result: object) -> object:
        if regex and whole_result and (parts := texts(result)):
            return _matched(regex, "\n".join(parts))
        found = _search(tree, arguments, payload(result) if needs_result else None)
        if found is None and needs_result and is_wrapper(result):  # as in `result._meta.id`
            found = _search(tree, arguments, result)
        if regex is None:
            return found
        return (
            [_matched(regex, item) for item in found] if isinstance(found, list) else _matched(regex, found)
        )

    return Selector(select, needs_result)


def _search(tree: Any, arguments: Arguments, result: object) -> object:
    try:
        return _INTERPRETER.visit(tree, {"args": arguments, "result": result})
    except (ValueError, TypeError):  # such as the length of what is not there
        return None


def _matched(regex: re.Pattern[str], found: object) -> str | None:
    if found is None:
        return None
    match = regex.search(
        found if isinstance(found, str) else json.dumps(found, default=str, ensure_ascii=False)
    )
    return match[1 if regex.groups else 0] if match else None


def _regex(pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern)
    except (re.error, RecursionError, OverflowError):
        raise Problem("bad-pattern") from None


def _compiled(expression: str) -> tuple[Any, bool]:
    try:
        tree = jmespath.compile(expression).parsed
        roots, nodes = set(_roots(tree)), list(_nodes(tree))
    except (JMESPathError, RecursionError):
        raise Problem("bad-expression") from None
    if strays := roots - _ROOTS:
        raise Problem("expression-root", name=excerpt(min(strays)))
    for node in nodes:
        if node["type"] == "function_expression" and node["value"] not in Functions.FUNCTION_TABLE:
            raise Problem("expression-function", name=excerpt(node["value"]))
    return tree, "result" in roots


def _roots(node: Any) -> Iterator[str]:
    """The names that the expression looks up in the call itself."""
    if node["type"] == "field":
        yield node["value"]
    elif node["type"] in ("current", "identity"):
        yield from _ROOTS
    elif node["type"] != "expref":
        for child in _children(node)[: 1 if node["type"] in _CHAINS else None]:
            yield from _roots(child)


def _nodes(node: Any) -> Iterator[Any]:
    yield node
    for child in _children(node):
        yield from _nodes(child)


def _children(node: Any) -> list[Any]:
    return [child for child in node["children"] if isinstance(child, dict)]  # a slice's are numbers
