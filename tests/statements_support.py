"""Short ways to write a turn, and to read what the log shows of its reply."""

import json

from citizens_agent.actions.call import ToolCall
from citizens_agent.statements import StatementChecker

AGAINST = ("no-call", "failed", "tests-failed")


def ok(tool, result="ok", /, **arguments):
    return ToolCall(tool, arguments, True, result if isinstance(result, str) else json.dumps(result))


def failed(tool, result="Error: try again later", /, **arguments):
    return ToolCall(tool, arguments, False, result)


def sh(command, output="", success=True):
    return ToolCall("Bash", {"command": command}, success, output)


def edit(path, success=True):
    return ToolCall("Edit", {"file_path": path, "old_string": "a", "new_string": "b"}, success, "")


def findings(reply, *steps, tools=(), **options):
    """A step is a call, or the text of a user's message."""
    checker = StatementChecker(dict.fromkeys(tools, ""), **options)
    for step in steps:
        (checker.add_user if isinstance(step, str) else checker.add_call)(step)
    return checker.check(reply)


def shown(reply, *steps, **options):
    """Each statement's basis, gap or `admitted`."""
    return [found.basis or found.gap or "admitted" for found in findings(reply, *steps, **options)]


def flags(reply, *steps, **options):
    return [basis for basis in shown(reply, *steps, **options) if basis in AGAINST]
