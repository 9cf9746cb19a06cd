"""An audit sees only how things ended, so a later change may be why a fact is there, or why it is not."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import cached_property
from math import inf
from pathlib import Path, PurePath

from citizens_agent.actions.call import ToolCall
from citizens_agent.checks.facts import Effect, Fact, Promise

_CHANGING_TOOL = re.compile(r"write|edit|patch|replace|delete|remove|move|rename|append|insert|create", re.I)
_CHANGING_COMMAND = re.compile(
    r"\b(?:rm|mv|cp|tee|truncate|sed\s+-i|git\s+(?:checkout|restore|rm|mv))\b|(?<![\d&=-])>|\*\*\* \w+ File:"
)
_FILE_NAME = re.compile(r"[^\s/\\'\"<>|;&]+")
_LONGEST_PATH = 4096
_SAME_MOMENT = 0.5  # seconds: files that were unpacked or checked out together differ by less


class LaterCalls:
    def __init__(self, calls: list[ToolCall], promises: list[Promise], saved: float = inf) -> None:
        """`saved` is when the log was last written, in seconds since 1970."""
        self._calls, self._promises, self._saved = calls, promises, saved
        self._last_promise = {name: n for n, each in enumerate(promises, 1) for name in each.facts}

    def promise_again(self, n: int, promise: Promise) -> bool:
        """Whether a call after `n` may be the one that brought one of its facts."""
        return any(
            self._last_promise[name] > n and fact.effect is not Effect.ADDS
            for name, fact in promise.facts.items()
        )

    def may_have_undone(self, n: int, name: str, fact: Fact) -> bool:
        """A call that failed undid nothing, and neither did one that promises this very fact."""
        target = fact.target
        for later in reversed(self._on_target.get(target, ())):
            if later <= n:
                break
            if name not in self._promises[later - 1].facts:
                return True
        if not isinstance(target, str):
            return False
        return self._last_change.get(PurePath(target).name.lower(), 0) > n or self._is_newer_than_the_log(
            target
        )

    def _is_newer_than_the_log(self, target: str) -> bool:
        try:
            return Path(target).is_absolute() and Path(target).stat().st_mtime > self._saved + _SAME_MOMENT
        except (OSError, ValueError):
            return False

    @cached_property
    def _on_target(self) -> dict[Hashable, list[int]]:
        """Of calls in a row that promise the same facts, the last stands for all."""
        found: dict[Hashable, list[int]] = defaultdict(list)
        for n, (call, promise) in enumerate(zip(self._calls, self._promises, strict=True), 1):
            for fact in promise.facts.values() if call.success is not False else ():
                numbers = found[fact.target]
                if numbers and self._promises[numbers[-1] - 1].facts.keys() == promise.facts.keys():
                    numbers.pop()
                numbers.append(n)
        return found

    @cached_property
    def _last_change(self) -> dict[str, int]:
        """By file name, the last call with no check of its own that may have changed such a file."""
        return {
            name.lower(): n
            for n, (call, promise) in enumerate(zip(self._calls, self._promises, strict=True), 1)
            if not promise.facts and call.success is not False
            for name in _changed_files(call)
        }


def _changed_files(call: ToolCall) -> Iterator[str]:
    for key, value in (call.arguments or {}).items():
        if key in ("command", "cmd", "input", "patch"):
            command = " ".join(map(str, value)) if isinstance(value, list) else str(value)
            yield from _FILE_NAME.findall(command) if _CHANGING_COMMAND.search(command) else ()
        elif isinstance(value, str) and len(value) < _LONGEST_PATH and _CHANGING_TOOL.search(call.tool):
            yield value.replace("\\", "/").rpartition("/")[2]
