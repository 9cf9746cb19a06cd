"""Bytes in, conversations out. The shape of each record tells its format, so a log needs no label."""

import io
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any

from citizens_agent.logs.beside import Beside
from citizens_agent.logs.builder import Builder, Options
from citizens_agent.logs.formats import (
    atif,
    claude_code,
    cline,
    codex,
    codex_exec,
    copilot,
    excerpts,
    gemini_cli,
    inspect_ai,
    langchain,
    mcp,
    message,
    openai_responses,
    opencode,
    pi,
    pydantic_ai,
    refused,
    spans,
    tau2,
    traces,
    written,
)
from citizens_agent.logs.model import Conversation
from citizens_agent.logs.records import records
from citizens_agent.logs.shapes import Record, as_object, as_text, first_of, looks_like_call, objects
from citizens_agent.logs.sub_agents import SubAgents
from citizens_agent.logs.unpack import members
from citizens_agent.support.problem import Problem, excerpt

MAX_IDLE = 200_000

_READERS: tuple[Callable[[Record, str, Builder], bool], ...] = (
    claude_code.read_record,
    pi.read_record,
    codex.read_record,
    codex_exec.read_record,
    copilot.read_record,
    opencode.read_record,
    openai_responses.read_record,
    gemini_cli.read_record,
    mcp.read_record,
    langchain.read_record,
    pydantic_ai.read_record,
    message.read_record,
)
_WHOLE = ("messages", "contents", "traj", "history")  # each holds a whole conversation
_INSIDE = (  # each holds some records, or some conversations
    *("request", "input", "message", "output", "response", "body", "values", "result"),
    *("events", "content", "items", "samples", "simulations", "conversations", "data", "trace", "spans"),
)
_PROMPTS = ("system", "instructions", "systemInstruction", "system_instruction", "system_prompt")
_DEPTH = 12


def read_log(
    source: bytes | IO[bytes], options: Options | None = None, beside: Beside | None = None
) -> Iterator[Conversation]:
    """The conversations of one file."""
    found, has_calls, unread = False, False, None
    for name, stream in members(io.BytesIO(source) if isinstance(source, bytes) else source):
        try:
            for conversation in _Reader(options or Options(), beside or Beside()).read(stream):
                found, has_calls = True, has_calls or bool(conversation.formats)
                unread = unread or conversation.unread
                conversation.id = conversation.id or name
                yield conversation
        except Problem as problem:
            problem.place = " ".join(filter(None, (excerpt(name), problem.place)))
            raise
    if not found:
        raise Problem("not-a-transcript")
    if unread and not has_calls:  # or it would pass for a clean log with no calls
        raise Problem("log-unknown", place=unread[0])


def read_opencode(database: Path, options: Options | None = None) -> Iterator[Conversation]:
    for session in opencode.sessions_in(database):
        opencode.read_session(session, log := Builder(options or Options()))
        if log.recognised:
            yield log.conversation


def read_tail(
    data: bytes, options: Options | None = None, *, from_start: bool = False, beside: Beside | None = None
) -> Conversation:
    """The end of a JSON Lines log that may still be growing. A line cut by either edge is left out."""
    lines = data[0 if from_start else data.find(b"\n") + 1 :]
    whole, _, last = lines.rpartition(b"\n")
    reader = _Reader(options or Options(), beside or Beside(), missing_start=not from_start)
    text = b"{}\n" + whole + b"\n" + (last if last.rstrip().endswith(b"}") else b"")
    found = list(reader.read(io.BufferedReader(io.BytesIO(text)))) if lines.strip() else []
    conversation = found[-1] if found else Conversation()
    conversation.missing_start |= not from_start
    return conversation


class _Reader:
    def __init__(self, options: Options, beside: Beside, *, missing_start: bool = False) -> None:
        self._options, self._beside = options, beside
        self._log = self._new_log()
        self._log.conversation.missing_start = missing_start
        self._has_whole = False  # whether this conversation came as one list
        self._idle = 0  # records in a row that no format knew
        self._done: list[Conversation] = []
        self._spans: list[spans.Span] = []

    def read(self, stream: IO[bytes]) -> Iterator[Conversation]:
        for place, value in records(stream, self._damaged):
            try:
                self._value(value, place, _DEPTH)
            except RecursionError:
                self._damaged(place)
            if self._done:
                yield from self._done
                self._done.clear()
        damaged = self._log.conversation.damaged + self._log.conversation.damaged_after
        self._finish()
        yield from self._done
        for conversation in traces.conversations(self._spans, self._options):
            conversation.damaged = damaged
            yield conversation

    def _new_log(self) -> Builder:
        log = Builder(self._options, self._beside)
        log.sub_agents = SubAgents(self._sub_agent_records, self._sub_agent_record)
        return log

    def _damaged(self, place: str, is_last: bool = False) -> None:
        if is_last or self._has_whole:
            self._log.conversation.damaged_after.append(place)
        else:
            self._log.damaged(place)

    def _sub_agent_records(self, agent: str) -> Iterator[Record]:
        try:
            if (data := self._beside.sub_agent(agent)).strip():
                stream = io.BufferedReader(io.BytesIO(b"{}\n" + data))
                for _, value in records(stream, lambda *_: self._damaged(f"agent-{agent}")):
                    yield as_object(value)
        except Problem:  # the session itself can still be read
            self._log.miss_agent()

    def _sub_agent_record(self, agent: str, record: Record) -> None:
        place, kind = self._log.place, as_text(record.get("type"))
        self._log.place = f"agent-{agent}"
        with self._log.speaking(agent):
            _ = claude_code.read_record(record, kind, self._log) or codex.read_record(record, kind, self._log)
        self._log.place = place

    def _finish(self) -> None:
        log, conversation = self._log, self._log.conversation
        log.finish()
        if not conversation.formats:
            written.read_written_calls(log)
        if log.recognised or conversation.unread:
            self._done.append(conversation)
            self._log = self._new_log()
        self._has_whole = False

    def _begin_whole(self) -> Builder:
        if self._has_whole:
            self._finish()
        self._has_whole, self._idle = True, 0
        return self._log

    def _value(self, value: Any, place: str, depth: int) -> None:
        if type(value) is dict and depth:
            self._log.place = place
            self._record(value, place, depth - 1)
        elif type(value) is list and depth:
            for index, item in enumerate(value):
                self._value(item, f"{place}[{index}]", depth - 1)
        elif looks_like_call(value):
            self._log.unread()

    def _record(self, record: Record, place: str, depth: int) -> None:
        """Logs hold much besides messages, and a record with no sign of a call is passed over."""
        kind, log = as_text(record.get("type")), self._log
        if kind == "message" and type(inner := record.get("message")) is dict and "role" in inner:
            # Most lines of pi's logs. It is quicker to go straight to their readers.
            self._idle = 0
            if not pi.read_record(inner, "", log):
                message.read_message(inner, as_text(inner["role"]), log)
            return
        refused.check_record(record)
        for read in _READERS:
            if read(record, kind, log):
                self._idle = 0
                return
        if (found := spans.spans_in(record)) is not None:
            self._spans += found
            self._idle = 0
        elif excerpts.is_excerpt(record):
            excerpts.read_excerpt(record, self._begin_whole())
        elif opencode.is_session(record):
            opencode.read_session(record, self._begin_whole())
        elif cline.is_session(record):
            cline.read_session(record, self._begin_whole())
        elif inspect_ai.is_sample(record):
            inspect_ai.read_sample(record, self._begin_whole())
        elif atif.is_trajectory(record):
            atif.read_trajectory(record, self._begin_whole())
        elif simulations := tau2.simulations_in(record):
            for index, simulation in enumerate(simulations):
                tau2.read_simulation(simulation, record["info"], f"simulations[{index}]", self._begin_whole())
        else:
            self._wrapper(record, place, depth)

    def _wrapper(self, record: Record, place: str, depth: int) -> None:
        """A request, a response, a list of conversations, or an envelope around one record."""
        self._idle += 1
        if self._idle > MAX_IDLE:
            raise Problem("log-idle", place=place, limit=MAX_IDLE)
        whole = next((key for key in _WHOLE if type(record.get(key)) is list), None)
        log = self._begin_whole() if whole else self._log
        if whole:
            name = first_of(record, "id", "conversation_id", "session_id", "task_id")
            log.conversation.id = str(name) if type(name) in (str, int) else ""
        if record.get("previous_response_id") and not log.has_begun:
            log.conversation.missing_start = True
        log.note(model=record.get("model"))
        log.say_prompt(first_of(record, *_PROMPTS))
        config = as_object(first_of(record, "toolConfig", "config"))
        log.declare(first_of(record, "tools", "functions") or config.get("tools"))
        if "role" in record and type(record.get("message")) is dict:  # Cursor
            record = {"message": {"role": record["role"], **record["message"]}}
        inside = {key: record[key] for key in ([whole] if whole else _INSIDE) if key in record}
        if whole and "output" in record:
            inside["output"] = record["output"]
        if answers := objects(first_of(record, "choices", "candidates")):
            inside["choices"] = answers[:1]
        inside = {key: value for key, value in inside.items() if type(value) in (dict, list)}
        for key, value in inside.items():
            self._value(value, f"{place}.{key}".removeprefix("."), depth)
        if not whole and looks_like_call(_rest(record, inside)):
            self._log.place = place
            self._log.unread()


def _rest(record: Record, inside: Record) -> Record:
    """What was not read of a wrapper. The calls that a data set only expects are no calls."""
    if not inside.keys().isdisjoint(("samples", "simulations", "conversations")) or "eval" in record:
        return {}
    return {
        key: value for key, value in record.items() if key not in (*inside, "choices", "candidates", "tools")
    }
