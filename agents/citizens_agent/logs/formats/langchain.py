"""LangChain's messages, as `model_dump`, `messages_to_dict` and `dumps` write them."""

from citizens_agent.logs.builder import Builder
from citizens_agent.logs.formats.message import read_message
from citizens_agent.logs.shapes import Record, as_object, as_text, objects

_ROLES = frozenset(("human", "ai", "system", "tool", "function"))
_COPIES = ("tool_use", "tool_call", "function_call")  # blocks that repeat what `tool_calls` holds


def read_record(record: Record, kind: str, log: Builder) -> bool:
    if kind == "constructor" and type(path := record.get("id")) is list and path:
        kind, fields = as_text(path[-1]), as_object(record.get("kwargs"))
    elif kind in _ROLES or kind.endswith("MessageChunk"):
        fields = as_object(record.get("data")) or record
    else:
        return False
    role = kind.removesuffix("Chunk").removesuffix("Message").lower()
    if role not in _ROLES or "content" not in fields or "role" in fields:
        return False
    calls = [*objects(fields.get("tool_calls")), *objects(fields.get("invalid_tool_calls"))]
    older = as_object(fields.get("additional_kwargs"))
    content = fields["content"]
    if calls and type(content) is list:
        content = [part for part in content if as_object(part).get("type") not in _COPIES]
    message = {**fields, "content": content, "tool_calls": calls or older.get("tool_calls")}
    if not message["tool_calls"]:
        message["function_call"] = older.get("function_call")
    outer, log.format = log.format, log.format or "langchain"
    read_message(message, role, log)
    log.format = outer
    return True
