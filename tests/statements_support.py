"""Short ways to write a turn, and to read what the log shows of its reply."""

import json

from citizens_agent.actions.call import ToolCall
from citizens_agent.actions.outcome import outcome_of
from citizens_agent.hotz.events import Basis
from citizens_agent.logs.model import Conversation, Message
from citizens_agent.statements.conversation import check_conversation


def ok(tool, result="ok", /, **arguments):
    """A call with no mark of an error. Its result may still read as a refusal."""
    text = result if isinstance(result, str) else json.dumps(result)
    return ToolCall(tool, arguments, outcome_of(text, tool=tool, arguments=arguments).success, text)


def failed(tool, result="Error: try again later", /, **arguments):
    return ToolCall(tool, arguments, False, result)


def sh(command, output="", success=True):
    return ToolCall("Bash", {"command": command}, success, output)


def edit(path, success=True):
    return ToolCall("Edit", {"file_path": path, "old_string": "a", "new_string": "b"}, success, "")


def prompt(text):
    return Message("system", text)


def said(text):
    return Message("assistant", text)


def conversation_of(reply, *steps, tools=(), then=(), **log):
    """A step is a call, a message, or the text of a user's message. `then` follows the reply."""
    steps = [Message("user", step) if isinstance(step, str) else step for step in steps]
    return Conversation(steps=[*steps, said(reply), *then], tools=dict.fromkeys(tools, ""), **log)


def findings(reply, *steps, says=None, reader=None, **log):
    conversation = conversation_of(reply, *steps, **log)
    return [found for _, found in check_conversation(conversation, says, reader, since=len(steps)).findings]


def rules(reply, *steps, **options):
    """The rule that decided each statement."""
    return [found.rule for found in findings(reply, *steps, **options)]


def outcomes(reply, *steps, **options):
    """Each statement's gap, or else its basis, or `admitted`."""
    return [found.gap or found.basis or "admitted" for found in findings(reply, *steps, **options)]


def is_against(found):
    return found.basis not in ("", Basis.CALLED)


def flags(reply, *steps, **options):
    """The rules that contradict a statement and have earned the right to say so."""
    return [found.rule for found in findings(reply, *steps, **options) if is_against(found) and not found.gap]
