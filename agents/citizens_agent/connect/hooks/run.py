"""One event in, and at most one reply out. Whatever goes wrong is told to the user, with status 0."""

import json
import os
import signal
import sys
from contextlib import suppress

from citizens_agent.connect.hooks.calls import note_end, note_start
from citizens_agent.connect.hooks.clients import AFTER, BEFORE, CLIENTS, SESSION_END, HookEvent
from citizens_agent.connect.hooks.notes import QUEUED, Notes
from citizens_agent.connect.hooks.options import HookOptions
from citizens_agent.support.problem import Problem

LONGEST = 20  # seconds that the agent is ever kept waiting


def run(options: HookOptions) -> int:
    event = _read_event(options)
    if "cursor_version" in event.sent:  # Cursor runs the hooks of Claude Code, with events of its own
        return 0
    _limit_time(options, LONGEST)
    try:
        reply = _reply(event, options)
    except Exception as error:
        reply = _trouble_reply(error, event, options)
    finally:
        _limit_time(options, 0)
    if reply:
        print(json.dumps(reply), flush=True)
    return 0


def _read_event(options: HookOptions) -> HookEvent:
    try:
        sent = None if sys.stdin.isatty() else json.loads(sys.stdin.buffer.read())
    except (OSError, ValueError, RecursionError):
        sent = None
    return HookEvent(CLIENTS[options.client], sent if isinstance(sent, dict) else {})


def _reply(event: HookEvent, options: HookOptions) -> dict[str, object]:
    if not (event.kind and event.session) or (event.kind in (BEFORE, AFTER) and not event.tool):
        raise Problem("not-an-event", client=options.client)
    notes = Notes.of(options.client, event.session, options.store)
    if event.kind in (BEFORE, AFTER):
        if event.kind == BEFORE:
            note_start(event, notes)
        is_broken = event.kind == AFTER and note_end(event, notes)
        if not (is_broken or (options.checks and _may_name(options.checks, event.tool))):
            return {}
        from citizens_agent.connect.hooks.case import HookCase

        return HookCase(event, options, notes).record_call()
    if event.sent.get("parent_agent_id"):  # a sub-agent has ended, and its parent goes on
        return {}
    if event.kind != SESSION_END:
        from citizens_agent.connect.hooks.turn import end_turn

        return end_turn(event, options, notes)
    if notes.has_case:
        from citizens_agent.connect.hooks.case import HookCase

        HookCase(event, options, notes).cut_short()
    if not notes.listed(QUEUED):
        notes.forget()
    return {}


def _may_name(checks: str, tool: str) -> bool:
    """The checks file is not parsed for this. What is wrong with it is told at the end of the turn."""
    try:
        with open(checks, "rb") as file:  # noqa: PTH123
            text = file.read().replace(b"\0", b"") if os.path.isabs(checks) else b""  # noqa: PTH117
    except OSError:
        return False
    return tool.rpartition("__")[2].encode("ascii", "ignore") in text or not tool.isascii()


def _limit_time(options: HookOptions, seconds: int) -> None:
    """A client that gave up on a hook would say nothing of what went unchecked. 0 lifts the limit.

    A signal gets through where a thread would not, as in a long search by a regular expression.
    """

    def give_up(*_: object) -> None:
        from citizens_agent.connect.hooks.message import notice

        print(json.dumps(notice(options.lang, "hook.too-slow", seconds=seconds)), flush=True)
        os._exit(0)

    if sys.platform != "win32":
        signal.signal(signal.SIGALRM, give_up)
        signal.alarm(seconds)


def _trouble_reply(error: Exception, event: HookEvent, options: HookOptions) -> dict[str, object]:
    """Around calls it is told once in a session, or each time if not even that can be noted."""
    from citizens_agent.connect.hooks.message import trouble

    reply = trouble(options.lang, error)
    with suppress(Exception):
        if event.kind in (BEFORE, AFTER) and not Notes.of(
            options.client, event.session, options.store
        ).is_new(reply):
            return {}
    return reply
