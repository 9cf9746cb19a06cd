"""The sessions of pi and of OpenClaw. A call on a branch that the user left did run, so all are read."""

from citizens_agent.logs.builder import Builder
from citizens_agent.logs.shapes import Record, all_text, as_text, content_of, first_of


def read_record(record: Record, kind: str, log: Builder) -> bool:
    if record.get("role") == "toolResult":
        log.result(
            record.get("toolCallId"), record.get("content"), record.get("isError"), record.get("toolName")
        )
    elif record.get("model") == "delivery-mirror":  # OpenClaw's copy of what a tool or a timer sent
        log.say("system", as_text(content_of(record.get("content"))))
    elif kind == "session" and "cwd" in record:
        log.conversation.id = as_text(record.get("id"))
        log.note(project=record["cwd"], model=record.get("modelId"), time=record.get("timestamp"))
    elif record.get("role") == "bashExecution":
        log.say("system", all_text([record.get("command"), record.get("output")]), user_ran=True)
    elif kind in ("compaction", "branch_summary") and "parentId" in record:
        log.say("system", as_text(record.get("summary")))
    elif kind == "model_change":
        log.note(model=record.get("modelId"))
    else:
        return kind == "thinking_level_change" or (kind == "custom" and "parentId" in record)
    return True


def read_part(part: Record, kind: str, log: Builder) -> bool:
    if kind != "toolCall":
        return False
    log.call("pi", part.get("id"), part.get("name"), first_of(part, "arguments", "input"))
    return True
