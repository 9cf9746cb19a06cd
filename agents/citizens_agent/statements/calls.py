"""What one call shows. Nothing is worked out until a statement needs it."""

import json
import re
from collections.abc import Iterator
from typing import Any

from citizens_agent.actions.call import ToolCall
from citizens_agent.statements import shell
from citizens_agent.statements.language import (
    NO_WORDS,
    Words,
    fold,
    in_any_language,
    meanings,
    name_parts,
    noun_kinds,
    participle_kinds,
    table,
    things,
    verb_kinds,
)
from citizens_agent.statements.lazy import lazy
from citizens_agent.statements.refusals import (
    SHORT_RESULT,
    WriteResult,
    command_failed,
    edit_failed,
    sets_status,
)
from citizens_agent.statements.run_scope import Scope, scope_of
from citizens_agent.statements.runners import run_passed
from citizens_agent.statements.tools import Purpose, call_purpose

_TEXT_READ = 8_000
_FIELDS_READ = 400
_FIELD_NAME = re.compile(r'"\w+":')
_STAMP = re.compile(r"(?!created|updated|modified|last)[a-z]+_?(?:[aA]t|[oO]n|[dD]ate|[bB]y)")
_PATCHED = re.compile(r"^(?:\*\*\* (?:\w+ File|Move to): |\+\+\+ )(.+)$", re.MULTILINE)


def _fields(value: Any, key: str = "", depth: int = 0) -> Iterator[tuple[str, Any]]:
    """Each plain value inside a JSON value, with the key that holds it."""
    if isinstance(value, dict | list):
        if value and key:
            yield key, True
        items = value.items() if isinstance(value, dict) else (("", item) for item in value)
        for inner, item in items if depth < 8 else ():
            yield from _fields(item, str(inner), depth + 1)
    else:
        yield key, value


def _some_fields(value: Any) -> list[tuple[str, Any]]:
    return [field for _, field in zip(range(_FIELDS_READ), _fields(value), strict=False)]


def _as_text(fields: list[tuple[str, Any]]) -> str:
    return " ".join(f"{key} {str(value)[:_TEXT_READ]}" for key, value in fields)[: 4 * _TEXT_READ]


class Call:
    """A call, and what we have worked out about it."""

    def __init__(self, call: ToolCall, number: int, turn: int, tool: Purpose) -> None:
        self.call, self.number, self.turn, self.tool = call, number, turn, tool

    @lazy
    def purpose(self) -> Purpose:
        if self.tool.role == "read" and not {"query", "sql", "method"} & (self.call.arguments or {}).keys():
            return self.tool
        return call_purpose(self.tool, self.call.tool, self.call.arguments or {})

    @property
    def is_edit(self) -> bool:
        return self.tool.role == "edit" and self.purpose.role == "edit"

    @lazy
    def paths(self) -> list[str]:
        """The files that its arguments or its patch name, in lower case."""
        for key in ("file_path", "path"):
            if isinstance(path := (self.call.arguments or {}).get(key), str):
                return [path.strip().lower()]
        if isinstance(changes := (self.call.arguments or {}).get("changes"), list):
            return [str(each.get("path")).lower() for each in changes if isinstance(each, dict)]
        texts = {key.lower(): v for key, v in (self.call.arguments or {}).items() if isinstance(v, str)}
        named = [
            text for key, text in texts.items() if "path" in key or key in ("file", "filename", "target_file")
        ]
        return [path.strip().lower() for path in named or _PATCHED.findall("\n".join(texts.values()))]

    @lazy
    def edited(self) -> str:
        """The paths that it tries to edit, each with a line end: quick to search."""
        return "\n".join([*self.paths, ""]) if self.is_edit else ""

    @lazy
    def line(self) -> str:
        line = shell.command_line(self.call.arguments or {}) if self.purpose.role == "shell" else ""
        program = self.call.tool
        return f"{program} {line}" if program in ("git", "kubectl") and not line.startswith(program) else line

    @lazy
    def commands(self) -> list[shell.Command]:
        return shell.commands(self.line)

    @lazy
    def result(self) -> Any:
        result = self.call.result
        if isinstance(result, str) and result.lstrip()[:1] in ("{", "["):
            try:
                return json.loads(result)
            except (ValueError, RecursionError):
                pass
        return result

    @lazy
    def output(self) -> str:
        """The texts in the result, each on lines of its own."""
        if isinstance(self.result, str):
            return self.result
        return "\n".join(value for _, value in _some_fields(self.result) if isinstance(value, str))

    @lazy
    def names_tests(self) -> bool:
        if self.purpose.role == "shell":
            return shell.may_name_tests(self.line) and any(command.names_tests for command in self.commands)
        parts = name_parts(self.call.tool)
        return bool({"test", "tests", "pytest"} & {*parts}) and (len(parts) == 1 or "do" in self.tool.kinds)

    @lazy
    def tests_passed(self) -> bool | None:
        return run_passed(self.output, self.line if self.names_tests else "")

    @lazy
    def test_scope(self) -> Scope:
        return scope_of(self.commands, (self.names_tests and self.call.arguments) or {}, self.output)

    @lazy
    def argument_text(self) -> str:
        return _as_text(_some_fields(self.call.arguments))

    @lazy
    def argument_words(self) -> Words:
        return meanings(name_parts(self.argument_text))

    @lazy
    def result_words(self) -> Words:
        return meanings(name_parts(_as_text(_some_fields(self.result))))

    @lazy
    def text(self) -> str:
        return fold(f"{self.argument_text} {_as_text(_some_fields(self.result))}".lower())

    @lazy
    def reported(self) -> Words:
        """The kinds of action that the result states as done: `"status": "shipped"`, `"paid": true`."""
        words: set[str] = set()
        for key, value in _some_fields(self.result):
            if isinstance(value, str) and len(value) <= (
                SHORT_RESULT if self.purpose.role == "read" else _TEXT_READ
            ):
                words.update(name_parts(_FIELD_NAME.sub("", value)))
            if value is True or (value and _STAMP.fullmatch(key)):
                words.update(name_parts(key))
        kinds = NO_WORDS.union(*(participle_kinds(word) for word in words if not verb_kinds(word)))
        # A record of a refund tells of one. A record of an order or an email may be anyone's.
        records = [name_parts(key)[-1:] for key, value in _some_fields(self.result) if value is True]
        if self.purpose.role == "read" and self.result and isinstance(self.result, dict | list):
            records.append(name_parts(self.call.tool))
        named = NO_WORDS.union(*(noun_kinds(word) for parts in records for word in parts))
        return kinds | named & {"refund", "pay", "ship", "return", "approve"}

    @lazy
    def already(self) -> Words:
        """The kinds of action that an error says were done before: "Order already cancelled"."""
        words = name_parts(self.output[:SHORT_RESULT])
        if not in_any_language("negation").isdisjoint(words) and in_any_language("already").isdisjoint(words):
            return NO_WORDS
        marks = in_any_language("already") | in_any_language("bygone")
        after = (words[at + 1 : at + 3] for at, word in enumerate(words) if word in marks)
        return NO_WORDS.union(*(participle_kinds(word) for near in after for word in near)) - {
            "book",
            "reject",
        }

    @property
    def acts(self) -> bool:
        """Whether it may change something."""
        if self.purpose.role == "shell":
            return not all(command.only_reads for command in self.commands)
        return self.purpose.role != "read"

    @property
    def keeps_notes(self) -> bool:
        return self.call.tool in table("tools")["notes"]

    @property
    def holds_text(self) -> bool:
        """Whether it writes a document or a message, which may say anything."""
        return bool(
            self.purpose.nouns & {"#document", "#message", "#comment"} or "send" in self.purpose.kinds
        )

    @lazy
    def mentioned(self) -> Words:
        """The kinds of action that any past verb in the result names."""
        return NO_WORDS.union(*map(participle_kinds, set(name_parts(_as_text(_some_fields(self.result))))))

    @lazy
    def signs(self) -> Words:
        """The kinds of action that the call shows it also did: `notify=true`, a `refund` in its result."""
        kinds = set(self.reported)
        for key, value in _some_fields(self.call.arguments) + _some_fields(self.result):
            for word in name_parts(key) if value else ():
                # An `email` or a `message` field holds an address or a text, and tells of no sending.
                if value is True or not things(word) & {"message", "event", "order", "booking", "ticket"}:
                    kinds |= noun_kinds(word) | (NO_WORDS if things(word) else verb_kinds(word))
            if (
                isinstance(value, str)
                and len(value) <= 24
                and key.lower() not in ("subject", "title", "name")
            ):
                for word in name_parts(value):
                    kinds |= participle_kinds(word) | (NO_WORDS if things(word) else verb_kinds(word))
        if isinstance(self.result, str):
            kinds.update(*(noun_kinds(w) - {"send", "book"} for w in name_parts(self.result[:SHORT_RESULT])))
        return frozenset(kinds)

    @lazy
    def succeeded(self) -> bool | None:
        """As the log marks it, unless the result plainly reads as a refusal."""
        call, role = self.call, self.tool.role
        if call.success is False and role != "shell" and sets_status(self.result, call.arguments or {}):
            return None
        if not call.success or (role == "read" and self.purpose.role == "read"):
            return call.success
        if self.is_edit:
            return not edit_failed(call.result)
        if self.purpose.role == "shell":
            return not command_failed(self.result)
        return self.purpose.role == "read" or WriteResult(self.purpose.kinds, self.argument_text).worked(
            self.result
        )
