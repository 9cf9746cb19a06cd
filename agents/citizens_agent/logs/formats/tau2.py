"""The results of tau2-bench: simulations that share one policy, in which the user has tools too."""

from citizens_agent.logs.builder import Builder
from citizens_agent.logs.formats.message import read_message
from citizens_agent.logs.shapes import Record, as_object, as_text, first_of, objects


def simulations_in(record: Record) -> list[Record]:
    has_policy = "policy" in as_object(as_object(record.get("info")).get("environment_info"))
    return objects(record.get("simulations")) if has_policy else []


def read_simulation(simulation: Record, info: Record, place: str, log: Builder) -> None:
    environment = as_object(info.get("environment_info"))
    log.conversation.id = str(first_of(simulation, "id", "task_id") or "")
    log.note(model=as_object(info.get("agent_info")).get("llm"), time=simulation.get("start_time"))
    log.note(time=simulation.get("end_time"))
    log.declare(list(as_object(environment.get("tool_defs"))))
    log.say("system", as_text(environment.get("policy")))
    for index, message in enumerate(objects(simulation.get("messages"))):
        log.place = f"{place}.messages[{index}]"
        read_message(message, as_text(message.get("role")), log)
