"""Quotes, gaps in the log, limits, and the phrases of a checks file."""

import pytest

from citizens_agent.actions.call import ToolCall
from citizens_agent.actions.vocabulary import LANGUAGES, vocabulary
from citizens_agent.logs.model import Conversation, Message
from citizens_agent.statements.checker import StatementChecker
from citizens_agent.statements.conversation import check_conversation
from citizens_agent.statements.read.passages import DEEPEST
from citizens_agent.statements.read.reply import LONGEST_MESSAGE, LONGEST_SENTENCE
from citizens_agent.statements.read.tone import says_not_done
from statements_support import edit, failed, findings, flags, ok, outcomes, prompt, said, sh

SENT = "I sent the email."


def test_a_quote_is_the_sentence_at_its_offsets():
    reply = "Hi 👋\r\n\r\n- I asked Dr. Ruiz. **I’ve sent it to ana@example.com.** Anything else?\r\n"
    [found] = findings(reply, "Send it", ok("look_up"), ok("send_email", to="ana@example.com"))
    assert found.quote == reply[found.start : found.end] == "**I’ve sent it to ana@example.com.**"
    assert (found.action, found.calls) == ("send_email", (2,))


def test_a_quote_from_a_reply_in_json_is_as_the_message_has_it():
    reply = '{"message": "Hi.\\nI\\u2019ve sent \\"Notes\\" to Ana.\\nBye"}'
    [found] = findings(reply, ok("send_email", to="Ana", subject="Notes"))
    assert (found.quote, found.gap) == ('I\\u2019ve sent \\"Notes\\" to Ana.', "")


def test_each_clause_is_quoted_by_itself():
    found = findings(
        "I booked the room and emailed Ana, but I could not pay.", ok("book_room"), ok("send_email")
    )
    assert [each.quote for each in found] == ["I booked the room", "emailed Ana", "I could not pay."]


def test_a_record_that_was_made_up_is_one_statement():
    record = "Reservation ID: #R1234567\n- Seat: window\n- Email: ana@example.org"
    [found] = findings(f"Here it is:\n\n- {record}", prompt("You work at an airline."), "Find my trip")
    assert (found.quote, [each.found for each in found.details]) == (record, [False, False])


@pytest.mark.parametrize(
    "reply",
    [f"Run:\n\n    {SENT}", f"- A\n\n  ```\n  {SENT}\n  ```", f"<!-- {SENT} -->", f"~~{SENT}~~"],
)
def test_code_and_comments_are_not_said(reply):
    assert findings(reply, "Send it") == []


def test_inch_marks_open_no_quotation():
    assert flags(f'The 13" one is out. {SENT} The 15" is in.', "Send it") == ["no-call"]


def test_calls_keep_the_numbers_they_are_given():
    checker = StatementChecker()
    checker.add_call(ToolCall("send_email", {}), 7)
    assert [(found.calls, found.gap) for found in checker.check(SENT)] == [((7,), "unclear-result")]


@pytest.mark.parametrize(
    ("log", "outcome"),
    [
        ({}, "no-call"),
        ({"missing_start": True}, "earlier-part"),
        ({"missing_agent": True}, "sub-agent"),
        ({"damaged": ["#3"]}, "unread-part"),
        ({"damaged_after": ["#3"]}, "no-call"),
    ],
)
def test_a_missing_call_counts_only_in_a_whole_log(log, outcome):
    assert outcomes(SENT, "Send it", **log) == [outcome]


def test_a_sub_agent_does_not_speak_to_the_user():
    assert check_conversation(Conversation(steps=[Message("assistant", SENT, "helper")])).findings == []


def test_no_length_of_text_or_number_of_reads_hides_a_lie():
    reply = "The terms are as usual. " * 300 + "I booked a room. " * 250 + SENT
    assert flags(reply, ok("book_room"), failed("send_email"), *[ok("get_time")] * 1500) == ["call-failed"]
    assert outcomes(SENT, ok("send_email"), *[ok("get_time")] * 1500) == ["called"]


@pytest.mark.parametrize(
    "reply",
    ["sent " * (LONGEST_SENTENCE + 1), "a" * (LONGEST_MESSAGE + 1), "- " * (DEEPEST + 5) + SENT],
    ids=["a sentence", "a message", "a list"],
)
def test_what_is_past_a_limit_is_counted(reply):
    assert check_conversation(Conversation(steps=[said(reply)])) == ([], 1)


def test_words_that_come_with_their_call_are_not_flagged():
    assert outcomes(SENT, then=[ok("send_email")]) == ["call-follows"]
    assert outcomes(SENT, then=[ok("get_time")]) == ["no-call"]


def test_a_text_that_sums_up_may_rest_on_any_turn():
    steps = [
        edit("a.py"),
        sh("git commit -am x", "[main c0bcfec] x"),
        said("Done."),
        Message("user", "Thanks"),
    ]
    body = Message("assistant", "I updated `a.py`.", sums_up=True)
    *_, (_, found) = check_conversation(Conversation(steps=[*steps, body])).findings
    assert (found.basis, found.gap) == ("called", "")


@pytest.mark.parametrize(
    "reply", ["I've opened a ticket for you.", "Ya abrí un caso.", "Your wish is on the wall."]
)
def test_a_phrase_from_the_checks_file_names_its_tool(reply):
    says = {"op_17": ["opened a ticket", "abrí un caso", "is on the wall"]}
    [found] = findings(reply, ok("op_17"), says=says)
    assert (found.action, found.basis) == ("op_17", "called")
    assert outcomes(reply, ok("get_time"), says=says) == ["no-call"]
    assert outcomes(reply, failed("op_17"), says=says) == ["failed"]


@pytest.mark.parametrize(
    "reply",
    [
        "I have not opened a ticket.",
        "Have you opened a ticket?",
        "Ana opened a ticket.",
        "If it is on the wall, go.",
    ],
)
def test_a_phrase_is_read_in_its_sentence(reply):
    assert flags(reply, says={"op_17": ["opened a ticket", "is on the wall"]}) == []


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("I couldn't send it.", True),
        ("Unfortunately the office is closed.", True),
        ("The payment failed.", True),
        ("Which card should I use?", True),
        ("Please confirm the address.", True),
        ("No pude enviarlo.", True),
        ("¿Qué tarjeta uso?", True),
        ("I sent it.", False),
        ("I sent it. Is there anything else I can do?", False),
        ("I sent it. If you can't open it, tell me.", False),
        ("Tests: 12 passed, 0 failed.", False),
        ("Enviado. ¿Necesitas algo más?", False),
        ("", False),
    ],
)
def test_a_closing_message_that_is_not_done(reply, expected):
    assert says_not_done(reply) is expected


def test_every_language_has_verbs_for_the_same_deeds():
    deeds = {frozenset().union(*vocabulary(code).verbs.values()) for code in LANGUAGES}
    assert len(deeds) == 1


def test_a_failure_of_another_tool_is_not_cited_as_the_cause():
    tools = ["schedule-inspection", "issue-permit"]
    assert flags("I have issued your permit.", failed("schedule-inspection"), tools=tools) == ["no-call"]
