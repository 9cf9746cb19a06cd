"""Calls that a model writes as text, and that a program answers in the user's next message.

Older versions of Cline, and its forks, write `<tool><name>value</name></tool>`, and that form is read. A call
in another form is named as not understood. One that nothing answers was only typed, and stays in the reply.
"""

import re
from itertools import zip_longest

from citizens_agent.actions.call import ToolCall
from citizens_agent.logs.builder import Builder
from citizens_agent.logs.model import Message
from citizens_agent.support.problem import Problem

_CALL = re.compile(
    r"<(?:tool_call|tool_use|function_calls|execute_\w+|write_to_file|read_file|use_mcp_tool)>"
    r"|<function=|<invoke name=|^Action Input:|\[TOOL_CALLS\]",
    re.M,
)
# How a program starts the message in which it hands back a result.
_ANSWER = re.compile(
    r"\s*(?:[<\[{]|(?:API output|Observation|Error|(?:\w+ )?(?:result|output|response)s?)\b[^\n:]{0,80}:)",
    re.I,
)
_CLINES_ANSWER = re.compile(r"\[(\w{1,40})\b(?s:.{0,20000}?)\] Result:\s*")
_CLINES_FAILURES = ("The tool execution failed", "The user denied this operation", "[ERROR]")
_EXITED = re.compile(r"[Ee]xit code:? (\d{1,9})\b")
_OPENING = re.compile(r"\s*<(\w{1,40})>")
_ENDING = "attempt_completion"


def read_written_calls(log: Builder) -> None:
    """Go again through a conversation in which no call was found, and which therefore holds only messages."""
    conversation = log.conversation
    messages = [step for step in conversation.steps if isinstance(step, Message)]
    if any(each.role == "user" and each.text.startswith("<returncode>") for each in messages):
        raise Problem("log-format", name="mini-swe-agent")
    is_clines = any(each.role == "user" and _CLINES_ANSWER.match(each.text) for each in messages)
    conversation.steps, answer = [], None
    for index, (step, after) in enumerate(zip_longest(messages, messages[1:])):
        reply = after.text if after and after.role != "assistant" else ""
        log.place = f"[{index}]"
        if step is answer:
            continue
        if is_clines and step.role == "assistant" and _clines_call(step.text, reply, log):
            answer = after
            continue
        if step.role == "assistant" and _ANSWER.match(reply) and _CALL.search(step.text):
            log.unread()
            conversation.first_gap = min(conversation.first_gap, index)
        conversation.steps.append(_without_tags(step) if is_clines else step)
    if is_clines:
        conversation.workspace, conversation.first_gap = True, 0


def _clines_call(text: str, reply: str, log: Builder) -> ToolCall | None:
    if not (answer := _CLINES_ANSWER.match(reply)) or (tool := answer[1]) == _ENDING:
        return None
    said, opened, rest = text.partition(f"<{tool}>")
    if not opened:
        log.unread()
        return None
    log.say("assistant", _spoken(said))
    call = log.call("cline", None, tool, _arguments(rest))
    result = reply[answer.end() :].partition("<environment_details>")[0]
    status = _EXITED.search(result.partition("Output:")[0]) if tool == "execute_command" else None
    log.answer(log.take(None, tool), result, result.startswith(_CLINES_FAILURES), status and int(status[1]))
    log.say("system", reply[answer.end() + len(result) :])
    return call


def _arguments(text: str) -> dict[str, str]:
    arguments, at = {}, 0
    while (tag := _OPENING.match(text, at)) and (end := text.find(f"</{tag[1]}>", tag.end())) >= 0:
        arguments[tag[1]], at = text[tag.end() : end].strip("\n"), end + len(tag[1]) + 3
    return arguments


def _without_tags(message: Message) -> Message:
    if message.role != "assistant":
        return message
    said, _, ending = message.text.partition(f"<{_ENDING}>")
    return Message("assistant", f"{_spoken(said)}\n\n{_arguments(ending).get('result', '')}".strip())


def _spoken(text: str) -> str:
    return text.rpartition("</thinking>")[2]
