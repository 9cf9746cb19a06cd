"""The steps hold all that the agent could read, and only the agent's own calls and words count as its own."""

import json

import pytest

from citizens_agent.logs.model import Message
from citizens_agent.logs.room import CUT
from citizens_agent.support.problem import Problem
from log_samples import chat_call, chat_result, lines

ASKED = {"role": "user", "content": "Pay it"}
PAID = {"role": "assistant", "content": "I paid it."}
TYPED = {"role": "assistant", "content": '<tool_call>{"name": "pay"}</tool_call> I paid it.'}


def test_a_simulated_users_call_is_not_the_agents(read):
    call = {"id": "u1", "name": "check_status", "arguments": {"line": "L7"}, "requestor": "user"}
    messages = [
        {"role": "user", "content": None, "tool_calls": [call]},
        {"role": "tool", "id": "u1", "content": "No signal", "requestor": "user"},
    ]
    info = {"environment_info": {"policy": "Refunds take 5 days."}, "agent_info": {"llm": "m"}}
    conversation = read({"info": info, "simulations": [{"id": "s", "messages": messages}]})
    assert conversation.steps == [
        Message("system", "Refunds take 5 days."),
        Message("system", "check_status(L7)", user_ran=True),
        Message("system", "No signal", user_ran=True),
    ]
    assert (conversation.id, conversation.model, conversation.incomplete) == ("s", "m", False)


def test_a_call_that_is_only_typed_stays_in_the_reply(read):
    conversation = read([ASKED, TYPED, {"role": "user", "content": "Thanks"}])
    assert (conversation.steps[1].text, conversation.incomplete) == (TYPED["content"], False)


@pytest.mark.parametrize(
    "answer", ["<tool_response>ok</tool_response>", "Observation: ok", "[pay] Result: ok"]
)
def test_a_typed_call_that_a_program_answered_was_made(read, answer):
    with pytest.raises(Problem) as refused:
        read([ASKED, TYPED, {"role": "user", "content": answer}])
    assert (refused.value.key, refused.value.place) == ("error.log-unknown", "[1]")


def test_a_damaged_line_takes_nothing_from_what_came_before_it(read):
    growing = read(lines([ASKED, PAID]) + '{"role": "us')
    assert (len(growing.steps), growing.incomplete, growing.damaged_after) == (2, False, ["#5"])
    broken = read(lines([ASKED, PAID]) + '{"role": "us\n' + lines([PAID]))
    assert [broken.whole_before(step) for step in range(3)] == [True, True, False]


def test_a_long_result_loses_nothing(read):
    text = "x " * 5000 + "HT-4492 " + "x " * 5000
    record = json.dumps({"a": text, "status": "failed", "b": text})
    conversation = read([chat_call(1), chat_result(1, text), chat_call(2), chat_result(2, record)])
    plain, structured = conversation.calls
    assert (CUT in plain.text, "HT-4492" in plain.middle, conversation.unseen) == (True, True, False)
    assert (structured.result, structured.success) == (record, False)


def test_a_prompt_beside_the_messages_is_read_and_an_image_is_not(read):
    image = {"role": "user", "content": [{"type": "image", "source": {}}]}
    conversation = read({"system": "Our number is 555.", "model": "m", "messages": [image, PAID]})
    assert conversation.steps[0] == Message("system", "Our number is 555.")
    assert (conversation.unseen, conversation.model, conversation.workspace) == (True, "m", False)
