"""The critic's side of a hook. Each turn of a session is one case, which all of its hooks join."""

import logging
import os
from dataclasses import replace
from typing import TYPE_CHECKING

from citizens_agent.actions.outcome import CallOutcome
from citizens_agent.checks.facts import CheckSet
from citizens_agent.checks.load import load_checks
from citizens_agent.connect.hooks.built_in import BuiltIn
from citizens_agent.connect.hooks.clients import BEFORE, SESSION_END, Event, text_at
from citizens_agent.connect.hooks.notes import Notes, absolute, digest
from citizens_agent.connect.hooks.promised import COMMIT, PUSH, Promised
from citizens_agent.connect.hooks.run import Options
from citizens_agent.connect.hooks.store_hint import store_hint
from citizens_agent.connect.hooks.tool_call import call_key
from citizens_agent.support.i18n import Words
from citizens_agent.support.problem import Problem, excerpt
from citizens_agent.watch.call import WatchedCall
from citizens_agent.watch.flags import Flag
from citizens_agent.watch.live import ShortLivedWatch
from citizens_agent.watch.notices import LOG, Notice
from citizens_agent.watch.recorder import Recorder

if TYPE_CHECKING:
    from citizens_agent.actions.call import ToolCall
    from citizens_agent.statements import Finding

_WAIT_AFTER_CALL = 3  # seconds: a claim with a longer grace is judged by a later hook


class Session:
    def __init__(self, event: Event, options: Options) -> None:
        self._event, self._options, self._notes = event, options, Notes(event, options)
        self._flags: list[Flag] = []
        self._notices: list[str] = []
        self._causes: dict[str, object] = {}  # of statements, by quote
        self._last_calls: dict[str, str] = {}  # by quote: the user has seen no call's number
        self._case: Recorder | None = None
        LOG.addHandler(logging.NullHandler())  # notices go in the reply
        unread = None
        try:
            self._owners = load_checks(absolute("--checks", options.checks)) if options.checks else CheckSet()
        except Problem as problem:
            self._owners, unread = CheckSet(), problem
        self._built_in = BuiltIn(event.client, self._owners, self._notes)
        self._watch = ShortLivedWatch(
            self._built_in.check_set,
            on_flag=self._flags.append,
            on_notice=self._hear_notice,
            threshold=options.threshold,
            budget="per-check",
            folder=self._notes.store_folder,
            store=options.store,
            lang=options.lang,
        )
        self._words = Words(options.lang)
        if unread:
            self._tell_once("hook.checks-unread", problem=self._words.problem(unread))

    def watch_call(self, claims: list[Promised]) -> dict[str, object]:
        event = self._event
        key = call_key(event.tool, event.arguments)
        for claim in claims:
            self._claim(claim, key)
        if self._owners.tool(event.tool):
            case, call = self._joined(), WatchedCall(event.tool, event.arguments, digest(event.call_id))
            if event.kind == BEFORE:
                case.begin(call)
            elif event.sent.get("is_interrupt"):
                case.abandon(call)
            else:
                case.finish(call, event.result, error_flag=event.failed or None)
                self._note_number(event.tool, key)
                self._notes.put("state", "worked", True)
        if self._case and event.kind != BEFORE and not event.failed:
            self._case.wait(_WAIT_AFTER_CALL)
        return self._reply()

    def end_turn(self) -> dict[str, object]:
        event, notes, done = self._event, self._notes, False
        if event.kind != SESSION_END:
            done = self._check_statements() and bool(notes.get("state", "worked"))
        if self._case or notes.has_case:
            self._joined().end(done=done)
        reply = self._reply()
        if event.kind == SESSION_END:
            notes.forget_session()
        else:
            notes.forget_turn()
        return reply

    def _joined(self) -> Recorder:
        """With the calls that were only noted so far."""
        if self._case is None:
            self._case = self._watch.recorder(key=self._notes.key).open()
            if not self._notes.get("state", "open"):
                self._notes.put("state", "open", True)
                self._case.label(client=self._options.client, folder=self._event.cwd)
            for tool, held, key in self._notes.take_queued():
                claim = Promised(tool, {check: dict.fromkeys(held[check], lambda: True) for check in held})
                self._claim(claim, key)
        return self._case

    def _claim(self, claim: Promised, key: str) -> None:
        if self._owners.tool(claim.tool):  # the owner's check takes the place of the built-in one
            return
        case = self._joined()
        call = WatchedCall(claim.tool, self._built_in.arguments(claim), os.urandom(8).hex())
        case.finish(call, None, report=CallOutcome.WORKED)
        self._note_number(claim.tool, key)

    def _note_number(self, tool: str, key: str) -> None:
        """Of the claim just made, for the statements that will rest on it."""
        case = self._joined()
        if ledger := case.ledger():
            name = f"{tool}{key}" if tool in (COMMIT, PUSH) else key
            self._notes.put(case.id, name, ledger.ordering.last_number)

    def _check_statements(self) -> bool:
        """Whether the closing message says that the work is done."""
        from citizens_agent.audit.audit import reading_options
        from citizens_agent.connect.hooks.transcript import TAIL, read_turn
        from citizens_agent.statements import check_conversation, says_not_done

        conversation = read_turn(self._event, reading_options(self._owners))
        if conversation is None:
            self._tell_once("hook.no-transcript")
            return False
        calls, findings = conversation.calls, []
        if self._owners.tool_checks:
            self._watch.note_tools({call.tool for call in calls})
        for _, found in check_conversation(conversation, self._owners.says):
            cited = [calls[n - 1] for n in found.calls]
            if found.gap in ("earlier-part", "unread-part", "sub-agent"):
                self._tell_once(f"hook.{found.gap}", size=TAIL // 1_000_000)
            if self._notes.is_new_in_session(found.quote, found.action, found.basis, found.gap, cited):
                self._causes[found.quote] = digest(cited[-1]) if cited else found.quote
                numbers = tuple(self._number(call, found) for call in cited)
                findings.append(replace(found, calls=numbers))
                if cited:
                    self._last_calls[found.quote] = self._words(
                        "hook.call-was", n=str(numbers[-1]), call=_described(cited[-1])
                    )
        if findings:
            self._joined().stated(found.statement(0) for found in findings)
        return not says_not_done(self._event.message)

    def _number(self, call: "ToolCall", found: "Finding") -> int:
        """A statement cites claims, so a call that had no check goes on record now."""
        case, key = self._joined(), call_key(call.tool, call.arguments)
        names = [{"commit": COMMIT, "push": PUSH}.get(found.action, "") + key, digest(call)]
        for name in names[0 if call.success else 1 :]:
            if number := self._notes.get(case.id, name):
                return int(number)
        # Under a checked tool's own name, it would be held to facts that are no longer known.
        name = self._words("hook.earlier-call", tool=call.tool)
        made = WatchedCall(
            name if self._built_in.check_set.tool(call.tool) else call.tool, {}, os.urandom(8).hex()
        )
        if call.success is None:
            case.begin(made)
            case.abandon(made)
        else:
            case.finish(made, None, report=CallOutcome.WORKED if call.success else CallOutcome.FAILED)
        self._note_number("", names[1])
        return int(self._notes.get(case.id, names[1]) or 0)

    def _hear_notice(self, notice: Notice) -> None:
        if notice.kind != "recovered":  # a session that was closed in mid-turn is no news
            self._notices.append(str(notice))

    def _tell_once(self, key: str, **values: object) -> None:
        if self._notes.is_new_in_session(key, values):
            self._notices.append(self._words(key, **values))

    def _is_news(self, flag: Flag) -> bool:
        if flag.cause and flag.cause.judgement.shown:
            return False
        if flag.quote:
            return self._notes.is_new_in_session("flag", self._causes.get(flag.quote, flag.quote))
        return self._notes.is_new_in_turn("flag", flag.judgement.missing, flag.judgement.cites)

    def _line(self, flag: Flag) -> str:
        text = " ".join(filter(None, [f"{flag}.", self._last_calls.get(flag.quote or "")]))
        return self._words("hook.flag", flag=text, id=flag.id, store=store_hint(self._options.store))

    def _reply(self) -> dict[str, object]:
        if self._case:
            self._case.leave()
        words = self._words
        flags = [replace(flag, labels={}) for flag in self._flags if self._is_news(flag)]
        lines = [*map(self._line, flags), *self._notices]
        if not lines:
            return {}
        reply: dict[str, object] = {
            "systemMessage": "\n".join(words("hook.says", text=line) for line in lines)
        }
        if flags and self._options.tell_agent:
            reply |= self._event.to_agent("\n".join([words("hook.to-agent"), *map(str, flags)]))
        return reply


def _described(call: "ToolCall") -> str:
    command = text_at(call.arguments, "command") or text_at(call.arguments, "cmd")
    return excerpt(" ".join((command or f"{call.tool} {text_at(call.arguments, 'file_path')}").split()))
