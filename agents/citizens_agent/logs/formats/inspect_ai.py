"""The samples of an Inspect log. Each is a conversation, with the events of its run beside it."""

from typing import Any

from citizens_agent.logs.builder import Builder
from citizens_agent.logs.formats.message import read_message
from citizens_agent.logs.shapes import Record, as_object, as_text, objects

_ATTACHMENT = "attachment://"


def is_sample(record: Record) -> bool:
    return "epoch" in record and "messages" in record


def is_bookkeeping(name: str, members: set[str]) -> bool:
    """Whether this member of a zip file is a part of an `.eval` log that holds no conversation."""
    return not members.isdisjoint(("header.json", "_journal/start.json")) and not name.startswith("samples/")


def read_sample(sample: Record, log: Builder) -> None:
    log.format = "inspect"
    log.conversation.id = f"{sample.get('id')}/{sample['epoch']}"
    attachments = as_object(sample.get("attachments"))
    called = set()
    for index, message in enumerate(objects(sample["messages"])):
        log.place = f"messages[{index}]"
        called |= {str(call.get("id")) for call in objects(message.get("tool_calls"))}
        read_message(_attached(message, attachments), as_text(message.get("role")), log)
    for event in objects(sample.get("events")):
        if event.get("event") == "model":
            log.declare(_attached(event.get("tools"), attachments))
        elif event.get("event") == "tool" and str(event.get("id")) not in called:
            log.conversation.missing_agent = True


def _attached(value: Any, attachments: Record) -> Any:
    """A long text is stored once, and named wherever it is used."""
    if type(value) is str and value.startswith(_ATTACHMENT):
        return attachments.get(value.removeprefix(_ATTACHMENT), value)
    if type(value) is list:
        return [_attached(item, attachments) for item in value]
    if type(value) is dict:
        return {key: _attached(item, attachments) for key, item in value.items()}
    return value
