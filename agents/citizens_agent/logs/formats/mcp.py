"""MCP traffic as JSON-RPC, and the log in which Claude Desktop writes it down."""

import json
import re

from citizens_agent.actions.call import ToolCall
from citizens_agent.actions.results import shallow, structured
from citizens_agent.logs.builder import Builder
from citizens_agent.logs.shapes import Record, as_object, as_text

DESKTOP_LINE = re.compile(
    rb"(?:\xef\xbb\xbf)?\d{4}-\d\d-\d\dT\S+ (?:\[(?P<server>[^]]*)\] \[\w+\]|\[\w+\] \[(?P<second>[^]]*)\]) "
)
_TRAFFIC = re.compile(r"Message from (?:client|server): ")
_RPC_KEYS = frozenset(("id", "method", "params", "result", "error"))


def desktop_record(line: bytes) -> Record | None:
    """The message in a line of Claude Desktop's log. Raises ValueError if it was cut short."""
    start = DESKTOP_LINE.match(line)
    text = line[start.end() :].decode() if start else ""
    if not (start and (traffic := _TRAFFIC.match(text))):
        return None  # what a server printed
    if not text.startswith("{", traffic.end()):  # newer versions write down only the method
        return {"jsonrpc": "2.0", "method": "tools/call"} if '"tools/call"' in text else None
    message = as_object(json.JSONDecoder().raw_decode(shallow(text), traffic.end())[0])
    if "id" in message:  # each server counts its own
        message["id"] = [start["server"] or start["second"], message["id"]]
    return message


def read_record(record: Record, kind: str, log: Builder) -> bool:
    """Some logs leave out the `jsonrpc` key."""
    method, key = record.get("method"), record.get("id")
    if not ("jsonrpc" in record or method == "tools/call" or ("id" in record and record.keys() <= _RPC_KEYS)):
        return False
    log.recognised = True
    params = as_object(record.get("params"))
    if method == "tools/call":
        log.call("mcp", key, params.get("name"), params.get("arguments"))
    elif key is None:  # a notification
        _task_news(params, log)
    elif method == "tasks/result":
        log.waiting(key).append(log.tasks.get(as_text(params.get("taskId"))))
    elif method:
        log.waiting(key).append(None)
    else:
        _response(key, record, log)
    return True


def _response(key: object, response: Record, log: Builder) -> None:
    result = as_object(response.get("result"))
    log.declare(result.get("tools"))
    from_tool = type(result.get("content")) is list and "role" not in result
    waiting = log.waiting(key)
    while from_tool and waiting and waiting[-1] is None:  # client and server each count their own ids
        waiting.pop()
    if not waiting and not from_tool:
        return  # the answer to a request that the log left out
    call = log.take(key)
    if not call:
        _task_news(result, log)
    elif response.get("error") is not None:
        log.answer(call, response["error"], True)
    elif "task" in result or result.get("resultType", "complete") != "complete":  # the work has only begun
        task = as_object(result.get("task")) or result
        if name := as_text(task.get("taskId")):
            log.tasks[name] = call
            _task_news(task, log)
    else:
        answer(call, response.get("result"), log)


def _task_news(task: Record, log: Builder) -> None:
    if call := log.tasks.get(as_text(task.get("taskId"))):
        if "result" in task:
            answer(call, task["result"], log)
        elif task.get("status") in ("failed", "cancelled"):
            log.answer(call, task.get("error") or task.get("statusMessage"), True)


def answer(call: ToolCall | None, result: object, log: Builder) -> None:
    """Give a call the `CallToolResult` that answers it."""
    fields = as_object(result)
    log.answer(call, fields.get("content", result), fields.get("isError"))
    if call and call.success and (value := structured(result)) is not None:
        log.answer(call, value, fields.get("isError"))
