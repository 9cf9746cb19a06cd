"""The small logs that `citizens-agent excerpt` writes. They hold steps as they are after reading."""

from typing import Any, cast, get_args

from citizens_agent.actions.call import ToolCall
from citizens_agent.logs.builder import Builder
from citizens_agent.logs.model import Conversation, Role, Step
from citizens_agent.logs.shapes import Record, as_text, objects
from citizens_agent.support.problem import Problem

_MARK, _VERSION = "citizens_agent_excerpt", 1


def excerpt_json(conversation: Conversation, about: Record) -> Record:
    """`about` is for the person who reads it."""
    whole = {"workspace": conversation.workspace, "unseen": conversation.unseen, "model": conversation.model}
    times = {"started": conversation.started, "ended": conversation.ended}
    steps = [_step_json(step) for step in conversation.steps]
    return {
        _MARK: _VERSION,
        "about": about,
        **whole,
        **times,
        "tools": list(conversation.tools),
        "steps": steps,
    }


def _step_json(step: Step) -> Record:
    marks: dict[str, Any] = {"agent": step.agent}
    if isinstance(step, ToolCall):
        fields = {
            "tool": step.tool,
            "arguments": step.arguments,
            "result": step.result,
            "success": step.success,
        }
        fields |= {} if step.exit_status is None else {"exit_status": step.exit_status}
    else:
        fields = {"role": step.role, "text": step.text}
        marks |= {"user_ran": step.user_ran, "sums_up": step.sums_up}
    return fields | {name: value for name, value in marks.items() if value}


def is_excerpt(record: Record) -> bool:
    return _MARK in record


def read_excerpt(excerpt: Record, log: Builder) -> None:
    if excerpt[_MARK] != _VERSION:
        raise Problem("log-newer-excerpt")
    log.conversation.workspace, log.conversation.unseen = (
        bool(excerpt.get("workspace")),
        bool(excerpt.get("unseen")),
    )
    log.note(model=excerpt.get("model"), time=excerpt.get("started"))
    log.note(time=excerpt.get("ended"))
    log.declare(excerpt.get("tools"))
    for step in objects(excerpt.get("steps")):
        with log.speaking(as_text(step.get("agent"))):
            if (role := step.get("role")) in get_args(Role):
                marks = {name: bool(step.get(name)) for name in ("user_ran", "sums_up")}
                log.say(cast(Role, role), as_text(step.get("text")), **marks)
            elif call := log.call("excerpt", None, step.get("tool"), step.get("arguments")):
                log.keep(call, step.get("result"))
                call.success = success if type(success := step.get("success")) is bool else None
                call.exit_status = status if type(status := step.get("exit_status")) is int else None
