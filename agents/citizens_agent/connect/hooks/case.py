"""A hook's way into the watch. Each turn of a session is one case, which all of its hooks join."""

import logging
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from citizens_agent.actions.call import ToolCall
from citizens_agent.actions.outcome import CallOutcome
from citizens_agent.checks.facts import CheckSet
from citizens_agent.connect.hooks.built_in import BuiltIn
from citizens_agent.connect.hooks.calls import call_key, queued_claim
from citizens_agent.connect.hooks.clients import BEFORE, HookEvent
from citizens_agent.connect.hooks.message import HookRemark, broken_promise, reply_with
from citizens_agent.connect.hooks.notes import QUEUED, Notes, absolute, digest, local_folder
from citizens_agent.connect.hooks.options import HookOptions
from citizens_agent.connect.hooks.promised import COMMIT, PUSH, Promised
from citizens_agent.hotz.events import OPEN_POINT, Basis, Statement
from citizens_agent.store.locks import locked
from citizens_agent.support.i18n import Words
from citizens_agent.support.problem import Problem
from citizens_agent.watch.call import WatchedCall
from citizens_agent.watch.flags import Flag
from citizens_agent.watch.live import ShortLivedWatch
from citizens_agent.watch.notices import LOG, Notice
from citizens_agent.watch.recorder import Recorder

if TYPE_CHECKING:
    from citizens_agent.receipt.model import Receipt

_SAME_CAUSE = {"commit": "uncommitted", "push": "unpushed"}  # a false statement, and its open point
_WAIT_AFTER_CALL = 3  # seconds: a claim with a longer grace is judged by a later hook


class Stated(NamedTuple):
    """A statement or an open point, with the calls of the transcript that it cites."""

    statement: Statement
    cites: dict[int, ToolCall]  # by their numbers in the transcript
    command: str = ""  # running it would settle the matter
    fact: str = ""  # to tell in place of the flag's own sentence

    @property
    def identity(self) -> tuple[str, ...]:
        """A client may end one turn twice, and an open point is the same whatever the reply says."""
        statement = self.statement
        return statement.tool, statement.rule, statement.about, "" if self.fact else statement.quote


class TurnRead(NamedTuple):
    """What the transcript shows of a turn. It is empty if there is no transcript."""

    calls: Sequence[ToolCall] = ()
    stated: Sequence[Stated] = ()
    receipt: "Receipt | None" = None
    done: bool = False


def open_watch(
    options: HookOptions, checks: CheckSet | None = None, on_notice: Callable[[Notice], object] | None = None
) -> ShortLivedWatch:
    return ShortLivedWatch(
        checks or CheckSet(),
        on_notice=on_notice,
        folder=local_folder(options.store),
        store=options.store,
        lang=options.lang,
        notify=options.notify or os.environ.get("CITIZENS_AGENT_NOTIFY", "").split(),
        threshold=options.threshold,
        budget="per-check",
    )


class HookCase:
    def __init__(self, event: HookEvent, options: HookOptions, notes: Notes) -> None:
        self._event, self._options, self._notes = event, options, notes
        self.words = Words(options.lang)
        self._notices: list[str] = []
        self._remarks: dict[int, HookRemark] = {}  # by claim
        LOG.addHandler(logging.NullHandler())  # flags and notices go in the reply
        self.owners = self._owners_checks()
        self._built_in = BuiltIn(self.owners)
        self.watch = open_watch(options, self._built_in.check_set, self._hear_notice)

    def record_call(self) -> dict[str, object]:
        """Record the queue, and this call if the owner has a check for it."""
        event = self._event
        if not (self.owners.tool(event.tool) or self._notes.listed(QUEUED)):
            return self._reply([])
        recorder = self._recorder
        if self.owners.tool(event.tool):
            call = WatchedCall(event.tool, event.arguments, event.id or self._id_for(event))
            if event.kind == BEFORE:
                recorder.begin(call)
            elif event.sent.get("is_interrupt"):
                recorder.abandon(call)
            else:
                recorder.finish(call, event.result, error_flag=event.failed or None)
                self._notes.put(f"turn-{recorder.id}", call_key(event.id, event.arguments), call.number)
                self._notes.put("turn-state", "worked", True)
                recorder.wait(_WAIT_AFTER_CALL)
        recorder.leave()
        return self._reply(recorder.flags)

    def end_turn(self, turn: TurnRead) -> dict[str, object]:
        flags: list[Flag] = []
        stated = [each for each in turn.stated if not self._notes.has_seen(each.identity)]
        if stated or self._notes.has_case:
            if turn.receipt:
                self._recorder.note_transcript(turn.calls, turn.receipt)
            self._tell(stated)
            self._recorder.end(done=turn.done and bool(self._notes.get("turn-state", "worked")))
            flags = self._recorder.flags
        for notes in self._notes.others_with_queues():  # their agents may have been killed
            recorder = self.watch.recorder(key=notes.key)
            self._record_queue(notes, recorder)
            recorder.leave()
        return self._reply(flags)

    def cut_short(self) -> None:
        """End the turn's case without waiting, since a session that ends gives its hooks little time."""
        self._recorder.end(done=False, patient=False)

    def tell_once(self, key: str, **values: object) -> None:
        if self._notes.is_new(key, values):
            self._notices.append(self.words(key, **values))

    @cached_property
    def _recorder(self) -> Recorder:
        recorder = self.watch.recorder(key=self._notes.key)
        recorder.label(client=self._options.client, folder=self._event.cwd)
        self._notes.put("turn-state", "open", True)
        for number, claim in self._record_queue(self._notes, recorder).items():
            if claim.is_broken:
                self._remarks[number] = broken_promise(self.words, claim, self._event.cwd)
        return recorder.open()

    def _record_queue(self, notes: Notes, recorder: Recorder) -> dict[int, Promised]:
        """A note goes only once it is on record, and its name is the call's id, so a kill loses nothing."""
        claims = {}
        with locked(notes.folder):
            for path in notes.listed(QUEUED):
                if entry := notes.read(path):
                    claim, key, change = queued_claim(entry)
                    if not self.owners.tool(claim.tool):  # the owner's check takes the place of this one
                        call = WatchedCall(claim.tool, self._built_in.arguments(claim, change), path.name)
                        if not recorder.open().finish(call, None, report=CallOutcome.WORKED):
                            break
                        claims[call.number] = claim
                        _note_recorded(notes, recorder.id, call.number, claim, key)
                path.unlink(missing_ok=True)
        return claims

    def _tell(self, stated: list[Stated]) -> None:
        """An open point is left out if a flag that is shown has told of its call, or of its kind."""
        told: set[object] = set()
        for each in stated:
            statement = each.statement
            if statement.tool != OPEN_POINT or told.isdisjoint((statement.rule, *statement.calls[-1:])):
                for flag in self._recorder.stated([self._renumbered(each)]):
                    fact = each.fact or self.words("hook.said", sentence=flag.sentence.removesuffix("."))
                    self._remarks[flag.judgement.n] = HookRemark(fact, each.command)
                    if flag.judgement.shown and statement.tool != OPEN_POINT:
                        told |= {*each.cites, _SAME_CAUSE.get(statement.tool)}
            self._notes.is_new(each.identity)

    def _renumbered(self, stated: Stated) -> Statement:
        statement = stated.statement
        numbers = {n: self._number(call, statement.tool) for n, call in stated.cites.items()}
        details = tuple(replace(each, call=numbers.get(each.call, 0)) for each in statement.details)
        statement = replace(statement, calls=tuple(numbers[n] for n in statement.calls), details=details)
        if statement.basis == Basis.CALLED and any(map(self._was_not_confirmed, stated.cites.values())):
            return replace(statement, gap=statement.gap or "not-confirmed")
        return statement

    def _was_not_confirmed(self, call: ToolCall) -> bool:
        """Whether its check did not hold in an earlier case, which the critic of this one cannot know."""
        cases = (self._notes.get("unconfirmed", call_key(each, call.arguments)) for each in (call.id, ""))
        return any(case not in (None, self._recorder.id) for case in cases)

    def _number(self, call: ToolCall, action: str) -> int:
        """A statement cites claims, so a call that had no check goes on record now."""
        recorder, claim = self._recorder, {"commit": COMMIT, "push": PUSH}.get(action, "")
        for call_id in (call.id, "") if call.success else ():
            if number := self._notes.get(f"turn-{recorder.id}", claim + call_key(call_id, call.arguments)):
                return int(number)
        # Under a checked tool's own name, it would be held to facts that are no longer known.
        is_checked = self._built_in.check_set.tool(call.tool)
        name = self.words("hook.earlier-call", tool=call.tool) if is_checked else call.tool
        made = WatchedCall(name, {}, call.id or digest(call))
        if call.success is None:
            recorder.begin(made)
            recorder.abandon(made)
        else:
            recorder.finish(made, None, report=CallOutcome.WORKED if call.success else CallOutcome.FAILED)
        return made.number

    def _id_for(self, event: HookEvent) -> str:
        """Where the client gives no id, one is made before the call and found again after it."""
        if event.kind == BEFORE:
            self._notes.put("id", event.call_id, os.urandom(8).hex())
        return str(self._notes.get("id", event.call_id) or os.urandom(8).hex())

    def _owners_checks(self) -> CheckSet:
        if self._options.checks:
            from citizens_agent.checks.load import load_checks

            try:
                return load_checks(absolute("--checks", self._options.checks))
            except Problem as problem:
                self.tell_once("hook.checks-unread", problem=self.words.problem(problem))
        return CheckSet()

    def _hear_notice(self, notice: Notice) -> None:
        if notice.kind != "recovered":  # a session that was closed in mid-turn is no news
            self._notices.append(str(notice))

    def _reply(self, flags: Iterable[Flag]) -> dict[str, object]:
        """A flag that is shown is told by the first hook that meets it, unless its cause was shown."""
        shown = (
            flag for flag in flags if flag.judgement.shown and not (flag.cause and flag.cause.judgement.shown)
        )
        remarks = [
            self._remarks.get(flag.judgement.n, HookRemark(f"{flag.sentence}."))._replace(flag=flag.id)
            for flag in shown
            if self._notes.is_new("flag", flag.id)
        ]
        self.watch.finish()
        return reply_with(remarks, self._notices, self._event, self._options)


def _note_recorded(notes: Notes, case: str, number: int, claim: Promised, key: str) -> None:
    """Note what the statements that rest on this claim will need."""
    notes.put("turn-state", "open", True)
    notes.put(f"turn-{case}", (claim.tool if claim.tool in (COMMIT, PUSH) else "") + key, number)
    if claim.is_kept:
        notes.take("unconfirmed", key)
    else:
        notes.put("unconfirmed", key, case)
