"""pydantic's findings as one problem: the place, the cause, and for a misspelt key the nearest valid one."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from citizens_agent.support.problem import Problem, excerpt, nearest

STRICT = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)

_CAUSES = {
    "string_type": "expected-text",
    "string_unicode": "expected-text",
    "int_type": "expected-whole-number",
    "float_type": "expected-number",
    "finite_number": "expected-number",
    "bool_type": "expected-boolean",
    "list_type": "expected-list",
    "dict_type": "expected-object",
    "model_type": "expected-object",
    "model_attributes_type": "expected-object",
    "too_short": "too-few",
    "too_long": "too-many",
    "string_too_short": "empty-text",
    "string_too_long": "text-too-long",
    "string_pattern_mismatch": "bad-name",
    "greater_than": "too-small",
    "greater_than_equal": "too-small",
    "less_than_equal": "too-big",
}
_BOUNDS = ("min_length", "max_length", "ge", "gt", "le")


def check_format(data: Any, kind: str, newest: int) -> None:
    """Say "not a route", or "from a newer release", before any finer point can muddy the message."""
    if not isinstance(data, dict) or data.get("format") != f"citizens-agent/{kind}":
        raise Problem(f"not-a-{kind}")
    version = data.get("version", newest)  # `validate` names a missing one
    if type(version) not in (int, float):
        raise Problem("expected-whole-number", place="version")
    if version > newest:
        raise Problem("newer-version", version=excerpt(version), newest=newest)


def validate(adapter: TypeAdapter[Any], data: Any) -> Any:
    try:
        return adapter.validate_python(data)
    except ValidationError as failure:
        errors = failure.errors(include_url=False)
    raise _problem(min(errors, key=_is_known_key), _schema(adapter))


def problems(adapter: TypeAdapter[Any], data: Any) -> Iterator[tuple[tuple[str | int, ...], Problem]]:
    """Yield all that is wrong, each with the keys and indices that lead to it."""
    try:
        adapter.validate_python(data)
    except ValidationError as failure:
        for error in sorted(failure.errors(include_url=False), key=_is_known_key):
            yield error["loc"], _problem(error, _schema(adapter))


def place(*path: str | int) -> str:
    """`place("tools", 2, "needs")` is `tools[2].needs`."""
    return "".join(
        f"[{step}]" if isinstance(step, int) else f".{excerpt(step)}" for step in path
    ).removeprefix(".")


def _is_known_key(error: ErrorDetails) -> bool:
    """A misspelt key is also a missing one, and the misspelling is the news."""
    return error["type"] != "extra_forbidden"


@cache
def _schema(adapter: TypeAdapter[Any]) -> dict[str, Any]:
    """Slow to build, and the page's editor checks at every keystroke."""
    return adapter.json_schema()


def _problem(error: ErrorDetails, schema: dict[str, Any]) -> Problem:
    kind, found = error["type"], error["input"]
    if kind in ("extra_forbidden", "missing"):
        *parent, key = error["loc"]
        path, node = _follow(schema, parent)
        if kind == "missing":
            return Problem("missing-key", place=place(*path), name=key)
        valid = node.get("properties", ())
        guess = nearest(str(key), valid, likeness=0.6)
        if not guess:
            return Problem("unknown-key-among", place=place(*path), name=excerpt(key), valid=", ".join(valid))
        return Problem("unknown-key", place=place(*path), name=excerpt(key), nearest=guess)
    path, node = _follow(schema, error["loc"])
    if kind.startswith("union_tag"):
        key = node["discriminator"]["propertyName"]
        if not isinstance(found, dict):
            return Problem("expected-object", place=place(*path))
        if key not in found:
            return Problem("missing-key", place=place(*path), name=key)
        return _not_among(found[key], list(node["discriminator"]["mapping"]), place(*path, key))
    if kind in ("literal_error", "enum"):
        node = next((member for member in node.get("anyOf", ()) if "enum" in member), node)
        return _not_among(found, node.get("enum") or [node.get("const")], place(*path))
    context = error.get("ctx", {})
    limit = next((context[bound] for bound in _BOUNDS if bound in context), 0)
    return Problem(_CAUSES.get(kind, "bad-value"), place=place(*path), limit=limit)


def _not_among(value: object, valid: list[object], where: str) -> Problem:
    names = [str(name) for name in valid]
    guess = nearest(str(value), names)
    return Problem("not-among", place=where, name=excerpt(value), nearest=guess, valid=", ".join(names))


def _follow(schema: dict[str, Any], loc: Sequence[str | int]) -> tuple[list[str | int], dict[str, Any]]:
    """Walk the JSON Schema along pydantic's location, leaving out the names it gives to union members."""
    path: list[str | int] = []
    node = _resolve(schema, schema)
    for step in loc:
        if "discriminator" in node:
            node = _resolve(schema, {"$ref": node["discriminator"]["mapping"][step]})
            continue
        patterned = next(iter(node.get("patternProperties", {}).values()), None)
        child = node.get("items") or node.get("properties", {}).get(step)
        child = child or patterned or node.get("additionalProperties")
        if not isinstance(child, dict) or step == "[key]":
            break
        path.append(step)
        node = _resolve(schema, child)
    return path, node


def _resolve(schema: dict[str, Any], node: dict[str, Any]) -> dict[str, Any]:
    members = [member for member in node.get("anyOf", ()) if member.get("type") != "null"]
    if len(members) == 1:
        node = members[0]
    if "$ref" in node:
        node = schema["$defs"][node["$ref"].rpartition("/")[2]]
    return node
