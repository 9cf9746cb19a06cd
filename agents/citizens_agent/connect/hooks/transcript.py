"""The message that ended a turn, after the calls that the client's transcript holds."""

import time
from pathlib import Path

from citizens_agent.connect.hooks.clients import Event, text_at
from citizens_agent.logs.builder import Options
from citizens_agent.logs.model import Conversation, Message, Step
from citizens_agent.logs.paths import read_end

TAIL = 4_000_000  # bytes
_PAUSES = (0.05, 0.1, 0.2, 0.4, 0)  # seconds: a client may write its transcript a moment after the event


def read_turn(event: Event, options: Options) -> Conversation | None:
    """Its only message from the agent is the last step. None if there is no transcript to read."""
    path, message = Path(text_at(event.sent, "transcript_path")), event.message.strip()
    conversation = None
    for pause in _PAUSES:
        if path.is_file():
            conversation = _tail(path, options)
            last = conversation.steps[-1] if conversation.steps else None
            if isinstance(last, Message) and _is_reply(last) and message.endswith(last.text.strip()):
                message = (
                    last.text if "prompt_response" in event.sent else message
                )  # Gemini sends the whole turn
                break
            if not message:
                message = last.text if isinstance(last, Message) and _is_reply(last) else ""
                break
        time.sleep(pause)
    if conversation is None or not conversation.steps:
        return None
    conversation.steps = [step for step in conversation.steps if not _is_reply(step)]
    conversation.steps.append(Message("assistant", message))
    return conversation


def _tail(path: Path, options: Options) -> Conversation:
    return read_end(path, options, max(path.stat().st_size - TAIL, 0))


def _is_reply(step: Step) -> bool:
    return isinstance(step, Message) and step.role == "assistant" and not step.agent
