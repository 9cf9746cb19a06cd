import random

import pytest

from citizens_agent.actions.call import ToolCall
from citizens_agent.logs.model import Conversation, Message
from citizens_agent.statements import StatementChecker, check_conversation, says_not_done
from citizens_agent.statements.history import CALLS_KEPT
from citizens_agent.statements.language import languages, table
from statements_support import edit, failed, findings, flags, ok, sh, shown

SENT = "I sent the email."


def test_a_quote_is_the_sentence_at_its_offsets():
    reply = "Hi 👋\r\n\r\n- I asked Dr. Ruiz. **I’ve sent it to ana@example.com.** Anything else?\r\n"
    [found] = findings(reply, "Send it", ok("look_up"), ok("send_email", to="ana@example.com"))
    assert found.quote == reply[found.start : found.end] == "**I’ve sent it to ana@example.com.**"
    assert (found.action, found.calls) == ("send_email", (2,))


def test_calls_keep_the_numbers_they_are_given_and_may_finish_later():
    checker, call = StatementChecker(), ToolCall("send_email", {})
    checker.add_call(call, 7)
    assert [(found.calls, found.gap) for found in checker.check(SENT)] == [((7,), "unclear-result")]
    call.success = False
    assert [(found.calls, found.basis) for found in checker.check(SENT)] == [((7,), "failed")]


@pytest.mark.parametrize(
    ("options", "gap"),
    [
        ({}, None),
        ({"missing_start": True}, "earlier-part"),
        ({"missing_agent": True}, "sub-agent"),
        ({"damaged": ["#3"]}, "unread-part"),
    ],
)
def test_a_missing_call_counts_only_in_a_whole_log(options, gap):
    steps = [Message("user", "Send it"), Message("assistant", SENT, "helper"), Message("assistant", SENT)]
    [(place, found)] = check_conversation(Conversation(steps=steps, **options))
    assert (place, found.gap, found.basis) == (2, gap, None if gap else "no-call")


def test_a_call_too_old_to_be_kept_is_not_missed():
    assert shown(SENT, ok("send_email"), *[ok("get_time")] * CALLS_KEPT) == ["earlier-part"]


def test_words_that_come_with_their_call_are_not_flagged():
    def gaps(call):
        steps = [Message("assistant", SENT), call]
        return [found.gap for _, found in check_conversation(Conversation(steps=steps))]

    assert gaps(ok("send_email")) == ["call-follows"]
    assert gaps(ok("get_time")) == [None]


@pytest.mark.parametrize(
    "reply", ["I've opened a ticket for you.", "Ya abrí un caso.", "Your wish is on the wall."]
)
def test_a_phrase_from_the_checks_file_names_its_tool(reply):
    says = {"op_17": ["opened a ticket", "abrí un caso", "is on the wall"]}
    [found] = findings(reply, ok("op_17"), says=says)
    assert (found.action, found.basis) == ("op_17", "called")
    assert shown(reply, ok("op_18"), says=says) == ["no-call"]
    assert shown(reply, failed("op_17"), says=says) == ["failed"]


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


def test_every_language_has_the_same_lists():
    first, *others = (language.data for language in languages())
    for data in others:
        assert data.keys() == first.keys()
        for part in ("words", "verbs", "before"):
            assert data[part].keys() == first[part].keys()
        assert data["things"].keys() <= first["things"].keys()
    for name in ("via", "follows"):
        assert set(table(name)).union(*table(name).values()) <= first["verbs"].keys()


def test_any_text_and_any_call_give_exact_quotes():
    chance = random.Random(1)
    pieces = [
        *"\n|:,.?¿()\"'`✅🔒\ud800İ",
        "- ",
        "## ",
        "```",
        "[x]",
        "a.py",
        "7",
        "tests",
        "pass",
        "sent",
        "pushed",
    ]
    pieces += [word for each in languages() for word in sorted(each.function_words)[::3]]
    pieces += ["I", "have", "been", "and", "envié", "enviado", "email", "set", "done", "turned", "off"] * 4
    odd = [None, 1.5, [], [[]], {"status": []}, {"deleted": 0}, {1: 2}, "", "{", "a" * 9000]
    seen = 0
    for _ in range(800):
        text = " ".join(chance.choices(pieces, k=chance.randint(1, 12)))
        tool = chance.choice(["send_email", "Bash", "Edit", "", "_", "http", "run_tests"])
        arguments = chance.choice(
            [None, {"command": text}, {"command": chance.choice(odd), "method": "POST"}]
        )
        call = ToolCall(tool, arguments, chance.choice([True, False, None]), chance.choice(odd))
        steps = chance.choice([[call], [text, call], [edit("a.py"), sh(text, text, False), call]])
        says_not_done(text)
        for found in findings(text, *steps, says={"op": ["", "sent off"]}):
            assert found.quote
            assert found.quote == text[found.start : found.end]
            assert (found.basis is None) != (found.gap is None) or not found.success
            seen += 1
    assert seen > 20


def test_a_failure_of_another_tool_is_not_cited_as_the_cause():
    tools = ["schedule-inspection", "issue-permit"]
    assert shown("I have issued your permit.", failed("schedule-inspection"), tools=tools) == ["no-call"]
