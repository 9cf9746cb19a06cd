"""A small, masked log that gives the same flag as a long one.

The smallest such log would be of no use: where a flag is wrong, it would lack the very call that shows it. So
this keeps the flag's turn, and all that shares a detail with the statement, and grows until the flag is back.
"""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from citizens_agent.actions.call import ToolCall
from citizens_agent.audit.audit import audit
from citizens_agent.audit.result import Audit
from citizens_agent.hotz.events import Statement
from citizens_agent.logs.formats.excerpts import excerpt_json
from citizens_agent.logs.model import Conversation, Message, Step
from citizens_agent.logs.reader import read_log
from citizens_agent.logs.room import CUT
from citizens_agent.logs.shapes import Record, all_text
from citizens_agent.support.masking import mask_data, private_values

_ALL = 10**9
_SIZES = ((15, 400), (15, 2000), (60, 2000), (300, 8000), (_ALL, _ALL))  # steps, and characters of a text
_MOST_ALIKE = 5  # earlier steps that are kept for each detail
_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+")
_HOME = re.compile(r"(?:(?<=[/\\])|(?<=[/\\]-))(Users|home)([/\\]+|-)[^/\\\s\"'`-]+")


def excerpt_of(whole: Audit, statement: Statement, about: Record) -> bytes | None:
    """None if even the whole conversation, once it is masked, does not give this flag or doubt."""
    conversation = whole.conversation
    hide = _Hider(private_values([call.arguments for call in conversation.calls]))
    quote = hide(statement.quote)
    for steps, length in _SIZES:
        kept = [conversation.steps[at] for at in _places(whole, statement, steps)]
        cut = _Cutter(length, [quote, *(hide(detail.text) for detail in statement.details)])
        small = replace(conversation, steps=[_changed(_changed(step, hide), cut) for step in kept])
        record = excerpt_json(small, {**about, "rule": statement.rule, "quote": quote})
        data = json.dumps(record, indent=1, ensure_ascii=False).encode(errors="replace") + b"\n"
        if _gives(next(read_log(data)), replace(statement, quote=quote)):
            return data
    return None


def _places(whole: Audit, statement: Statement, most: int) -> list[int]:
    """The last steps up to the statement, its request, the calls that it cites, and those that are alike."""
    end, steps = whole.messages[statement.n], whole.conversation.steps
    calls = [at for at in range(end) if isinstance(steps[at], ToolCall)]
    spoken = [at for at in range(end) if most == _ALL or not _is_from(steps[at], "system")]
    places = {end, *spoken[-most:], *(calls[n - 1] for n in statement.calls if n <= len(calls))}
    places.update([at for at in spoken if _is_from(steps[at], "user")][-1:])
    for detail in statement.details:
        places.update([at for at in range(end) if detail.text in _text_of(steps[at])][-_MOST_ALIKE:])
    return sorted(places)


def _gives(conversation: Conversation, statement: Statement) -> bool:
    def marks(each: Statement) -> tuple[object, ...]:
        return each.quote, each.rule, each.basis, each.gap, each.success, bool(each.calls)

    return any(marks(each) == marks(statement) for _, each in audit(conversation).statements)


def _is_from(step: Step, role: str) -> bool:
    return isinstance(step, Message) and step.role == role and not step.user_ran


def _text_of(step: Step) -> str:
    return step.text if isinstance(step, Message) else all_text([step.arguments, step.result, step.middle])


def _changed(step: Step, change: Callable[[Any], Any]) -> Step:
    if isinstance(step, Message):
        return replace(step, text=change(step.text))
    result = step.text.replace(CUT, f"\n{step.middle}\n", 1) if step.middle else step.result
    return ToolCall(
        step.tool, change(step.arguments), step.success, change(result), step.agent, step.exit_status
    )


def _each_text(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {change(key): _each_text(item, change) for key, item in value.items()}
    if isinstance(value, list):
        return [_each_text(item, change) for item in value]
    return change(value) if isinstance(value, str) else value


class _Hider:
    """Hides secrets, the name in a home folder's path, and email addresses. Equal addresses stay equal."""

    def __init__(self, private: set[str]) -> None:
        self._private = private
        self._people: dict[str, int] = {}

    def __call__(self, value: Any) -> Any:
        return _each_text(mask_data(value, private=self._private), self._without_names)

    def _without_names(self, text: str) -> str:
        return _HOME.sub(r"\1\2user", _ADDRESS.sub(self._stand_in, text))

    def _stand_in(self, address: re.Match[str]) -> str:
        if address[0].startswith("git@") or not address[0].rpartition(".")[2].isalpha():  # as in `tool@1.2`
            return address[0]
        return f"person{self._people.setdefault(address[0].lower(), len(self._people) + 1)}@example.com"


class _Cutter:
    """Keeps the two ends of a long text, and what is around the statement's own words."""

    def __init__(self, length: int, wanted: list[str]) -> None:
        self._length, self._wanted = length, wanted

    def __call__(self, value: Any) -> Any:
        return _each_text(value, lambda text: CUT.join(self._parts(text)))

    def _parts(self, text: str) -> Iterator[str]:
        half = self._length // 2
        found = [(at - half, at + len(each) + half) for each in self._wanted if (at := text.find(each)) >= 0]
        first, last = 0, half
        for start, end in sorted([*found, (len(text) - half, len(text))]):
            if start > last:
                yield text[first:last]
                first = start
            last = max(last, end)
        yield text[first:last]
