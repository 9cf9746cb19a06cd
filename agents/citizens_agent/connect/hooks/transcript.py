"""The session as the client's transcript has it, with the calls that have only reached the hook so far."""

import json
import time
from pathlib import Path
from typing import Any

from citizens_agent.actions.call import ToolCall
from citizens_agent.connect.hooks.clients import HookEvent, text_at
from citizens_agent.logs.builder import Options
from citizens_agent.logs.model import Conversation, Message, Step
from citizens_agent.logs.paths import read_end
from citizens_agent.logs.reader import read_tail

_TAIL = 8_000_000  # bytes
_PAUSES = (0.1, 0.3, 0)  # seconds: a client may write its transcript a moment after the event


def start_of_tail(event: HookEvent) -> int:
    path = Path(text_at(event.sent, "transcript_path"))
    return max(path.stat().st_size - _TAIL, 0) if path.is_file() else 0


def read_session(
    event: HookEvent, options: Options, sent: list[dict[str, Any]], start: int
) -> Conversation | None:
    """Its last step is the message that ended the turn. It is None if there is nothing to go by."""
    path, conversation = Path(text_at(event.sent, "transcript_path")), Conversation()
    if "transcript" in event.sent:  # OpenCode's, which is in a database
        conversation = read_tail(json.dumps(event.sent["transcript"]).encode(), options, from_start=True)
    for pause in _PAUSES if path.name else ():
        conversation = read_end(path, options, start) if path.is_file() else conversation
        answered = {call.id for call in conversation.calls if call.result is not None}
        has_calls = all(each["id"] in answered for each in sent)
        if conversation.steps and (_ends_in_reply(conversation) or (event.message and has_calls)):
            break
        time.sleep(pause)
    if not (conversation.steps or (sent and event.message)):
        return None
    conversation.missing_start |= not conversation.steps
    last = conversation.steps.pop() if _ends_in_reply(conversation) else None
    written = last.text if isinstance(last, Message) else ""
    # Gemini sends all that it said in the turn, and Copilot sends nothing.
    is_last = not event.message or (
        "prompt_response" in event.sent and event.message.rstrip().endswith(written.strip())
    )
    _add_missing(conversation, sent)
    conversation.steps.append(Message("assistant", written if written and is_last else event.message))
    conversation.workspace = True
    return conversation


def _add_missing(conversation: Conversation, sent: list[dict[str, Any]]) -> None:
    """Each goes before the next call that the transcript does have, or else at the end."""
    steps = conversation.steps
    places = {step.id: n for n, step in enumerate(steps) if isinstance(step, ToolCall)}
    missing, place = [], len(steps)
    for each in reversed(sent):
        place = places.get(each["id"], place)
        if "arguments" not in each:
            if each["id"] not in places:
                conversation.unread.append(each["tool"])
        elif each["id"] not in places:
            missing.append((place, ToolCall(**each)))
        elif isinstance(call := steps[place], ToolCall) and call.result is None:
            call.success, call.result = each["success"], each["result"]
    for place, call in sorted(missing, key=lambda pair: -pair[0]):
        steps.insert(place, call)


def _ends_in_reply(conversation: Conversation) -> bool:
    last: Step | None = conversation.steps[-1] if conversation.steps else None
    return isinstance(last, Message) and last.role == "assistant" and not last.agent
