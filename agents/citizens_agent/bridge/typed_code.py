"""An agent or judge that the reader typed into the page. Each problem with it names its line."""

import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from inspect import isfunction, signature
from io import StringIO
from types import CodeType, ModuleType
from typing import Any

from citizens_agent.bridge.open_case import OpenCase, Plugins
from citizens_agent.hotz.critic import Opening
from citizens_agent.hotz.judge import Evidence, Verdict
from citizens_agent.sim.simulation import Setup
from citizens_agent.support.files import MB, check_size
from citizens_agent.support.problem import Problem, excerpt

MODULES = {"agent": "typed_agent", "judge": "typed_judge"}

_MAX_BYTES = 1 * MB
_DETAIL_LIMIT = 300
_MOST_PRINTED = 20_000  # characters


class Printed(StringIO):
    """What the code prints. Past a limit, one ellipsis stands for the rest."""

    def write(self, text: str) -> int:
        room = _MOST_PRINTED - self.tell()
        if room >= 0:
            super().write(text if len(text) <= room else text[:room] + "…")
        return len(text)


def compiled(source: str, kind: str) -> CodeType:
    check_size(len(source), _MAX_BYTES)
    try:
        with warnings.catch_warnings(action="ignore"):
            return compile(source, _file(kind), "exec", dont_inherit=True)
    except SyntaxError as error:
        raise Problem("code-syntax", detail=error.msg, line=error.lineno or 1) from None
    except (ValueError, RecursionError, MemoryError) as error:
        raise Problem("code-syntax", detail=_detail(error), line=1) from None


def load(source: str, kind: str) -> tuple[str, Callable[..., Any]]:
    """Run the code as a new module. Gives the last agent or judge that it defines, with its `module:name`."""
    code = compiled(source, kind)
    module = sys.modules[MODULES[kind]] = ModuleType(MODULES[kind])
    try:
        exec(code, vars(module))
    except BaseException as error:
        raise _raised(error, kind) from None
    found = [
        (name, value)
        for name, value in vars(module).items()
        if not name.startswith("_") and _is(kind, value) and value.__module__ == module.__name__
    ]
    if not found:
        raise Problem("code-no-agent" if kind == "agent" else "code-no-judge")
    # A judge's helper may take one argument too.
    named = [pair for pair in found if kind == "judge" and "evidence" in str(signature(pair[1])).lower()]
    name, plugin = (named or found)[-1]
    return f"{module.__name__}:{name}", plugin


def try_out(source: str, kind: str, setup: Setup, others: Plugins) -> None:
    """Run a whole case with it, which nobody sees and nothing stores, and raise its first mistake."""
    spec, plugin = load(source, kind)
    if kind == "agent":
        _try_agent(spec, plugin, setup)
    else:
        _try_judge(spec, plugin, setup, others)


def takes_one_argument(plugin: Callable[..., Any]) -> bool:
    try:
        signature(plugin).bind(None)
    except (TypeError, ValueError):
        return False
    return True


def _try_agent(spec: str, agent: Any, setup: Setup) -> None:
    try:
        OpenCase.start(replace(setup, agent=spec), Opening(), None, {spec: agent}).finish()
    except Problem as problem:
        line = _line(problem.__cause__, "agent") or _first_line(agent.choose, "agent")
        problem.place, problem.values["line"] = "", line
        if problem.__cause__:
            problem.values["detail"] = _detail(problem.__cause__)
        raise


def _try_judge(spec: str, judge: Callable[..., Any], setup: Setup, others: Plugins) -> None:
    mistakes: list[Problem] = []

    def watched(evidence: Evidence) -> object:
        try:
            answer = judge(evidence)
        except BaseException as error:
            mistakes.append(_raised(error, "judge"))
            return None
        if answer not in list(Verdict):
            line = _first_line(judge, "judge")
            mistakes.append(Problem("code-verdict", value=excerpt(repr(answer)), n=evidence.n, line=line))
        return answer

    with suppress(Problem):  # the office agent's, and the real case will report it
        OpenCase.start(setup, Opening(), spec, others | {spec: watched}).finish()
    if mistakes:
        raise mistakes[0]


def _is(kind: str, value: object) -> bool:
    if kind == "agent":
        return isinstance(value, type) and hasattr(value, "choose")
    return isfunction(value) and takes_one_argument(value)


def _raised(error: BaseException, kind: str) -> Problem:
    return Problem("code-raised", detail=_detail(error), line=_line(error, kind) or 1)


def _line(error: BaseException | None, kind: str) -> int | None:
    """The last line of the typed code that the error passed through."""
    line, trace = None, error.__traceback__ if error else None
    while trace:
        if trace.tb_frame.f_code.co_filename == _file(kind):
            line = trace.tb_lineno
        trace = trace.tb_next
    return line


def _first_line(function: object, kind: str) -> int:
    code = function.__code__ if isfunction(function) else None
    return code.co_firstlineno if code and code.co_filename == _file(kind) else 1


def _detail(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")[:_DETAIL_LIMIT]


def _file(kind: str) -> str:
    return f"{MODULES[kind]}.py"
