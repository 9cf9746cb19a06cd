"""The Agent Trajectory Interchange Format, which Harbor and Terminal-Bench write."""

from citizens_agent.logs.builder import Builder
from citizens_agent.logs.formats.message import read_message
from citizens_agent.logs.shapes import Record, as_object, as_text, first_of, objects


def is_trajectory(record: Record) -> bool:
    return as_text(record.get("schema_version")).startswith("ATIF")


def read_trajectory(trajectory: Record, log: Builder) -> None:
    log.conversation.id = log.conversation.id or as_text(trajectory.get("session_id"))
    log.declare(as_object(trajectory.get("agent")).get("tool_definitions"))
    log.note(model=as_object(trajectory.get("agent")).get("model_name"))
    embedded = {_name(each): each for each in objects(trajectory.get("subagent_trajectories"))}
    for index, step in enumerate(objects(trajectory.get("steps"))):
        log.place = f"steps[{index}]"
        log.conversation.missing_start |= bool(step.get("is_copied_context"))
        read_message({"content": step.get("message")}, as_text(step.get("source")), log)
        calls = objects(step.get("tool_calls"))
        for call in calls:
            log.call("atif", call.get("tool_call_id"), call.get("function_name"), call.get("arguments"))
        for result in objects(as_object(step.get("observation")).get("results")):
            for reference in objects(result.get("subagent_trajectory_ref")):
                _sub_agent(embedded.pop(_name(reference), None), log)
            if (key := result.get("source_call_id")) is not None:
                log.result(key, result.get("content"))
            elif calls:  # one observation for the whole step, such as a terminal's screen
                log.result(calls.pop().get("tool_call_id"), result.get("content"))
            elif step.get("source") == "agent" and not step.get("tool_calls") and result.get("content"):
                log.unread()  # it acted through the text of its message
    for unreferenced in embedded.values():
        _sub_agent(unreferenced, log)


def _sub_agent(trajectory: Record | None, log: Builder) -> None:
    if trajectory is None:
        log.miss_agent()
        return
    with log.speaking(_name(trajectory) or "sub-agent"):
        read_trajectory(trajectory, log)


def _name(trajectory: Record) -> str:
    return as_text(first_of(trajectory, "trajectory_id", "session_id"))
