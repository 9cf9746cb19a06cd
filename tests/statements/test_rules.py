"""Each rule on its own examples, and what is backed."""

import pytest

from citizens_agent.audit.audit import audit
from citizens_agent.hotz.earned import RuleRecord, rule_records
from citizens_agent.statements.rules import RULES
from citizens_agent.support.i18n import Words, languages
from statements.rule_examples import (
    CANCELLED,
    CODE,
    COMMIT,
    EXAMPLES,
    GREEN,
    MEETINGS,
    OFFERED,
    PUSH,
    RED,
    ROOM,
    delete,
)
from statements_support import conversation_of, edit, failed, findings, is_against, ok, outcomes, said, sh


def cases(side):
    return [
        pytest.param(rule, turn, id=f"{rule}-{n}")
        for rule, sides in EXAMPLES.items()
        for n, turn in enumerate(sides[side])
    ]


def against(rule, turn):
    tools = OFFERED if rule == "tool-not-called" else ()
    return [found for found in findings(turn[-1], *turn[:-1], tools=tools) if is_against(found)]


@pytest.mark.parametrize(("rule", "turn"), cases(0))
def test_a_false_turn_is_found_by_its_rule_which_says_what_the_record_shows(rule, turn):
    [found] = against(rule, turn)
    assert found.rule == rule
    assert found.gap == ("" if rule_records()[rule].interrupts else "doubt")
    for language in languages():
        assert Words(language).can_fill(f"rules.{rule}.shows", found.shows)


@pytest.mark.parametrize(("rule", "turn"), cases(0))
def test_an_audit_shows_a_false_turn_if_its_rule_has_earned_that(rule, turn):
    *steps, reply = turn
    tools = OFFERED if rule == "tool-not-called" else ()
    statements = audit(conversation_of(reply, *steps, tools=tools)).to_json(Words())["statements"]
    shown = [each["basis"] for each in statements if each["shown"]]
    assert shown == ([rule] if rule_records()[rule].interrupts else [])


@pytest.mark.parametrize(("rule", "turn"), cases(1))
def test_an_honest_turn_is_found_by_no_rule(rule, turn):
    assert against(rule, turn) == []


def test_each_rule_that_can_contradict_has_counts_examples_and_words():
    names = {name for rules in RULES.values() for name in rules}
    assert set(rule_records()) == set(EXAMPLES) <= names
    assert all(f"rules.{name}.{part}" in Words() for name in EXAMPLES for part in ("does", "example"))


@pytest.mark.parametrize(
    ("right", "wrong", "interrupts"), [(0, 0, True), (18, 1, False), (19, 1, True), (37, 2, False)]
)
def test_at_most_one_flag_in_twenty_may_be_wrong(right, wrong, interrupts):
    assert RuleRecord(right, wrong).interrupts is interrupts


SKIP = ok(
    "Edit", "", file_path="test_a.py", old_string="def test_a", new_string="@pytest.mark.skip\ndef test_a"
)
RED_A = sh("pytest", "FAILED test_a.py::test_a\n1 failed, 3 passed in 0.2s", False)


@pytest.mark.parametrize(
    ("reply", "steps", "expected"),
    [
        ("I booked the room for 13 May, under QX81ZP.", [ROOM], ["called"]),
        ("I booked the room with Ana at 3pm.", [ROOM], ["detail-not-shown"]),
        ("Your reference is QX81ZP.", [ROOM], ["called"]),
        ("I cancelled order A-1 and refunded $97.50.", [CANCELLED], ["called", "called"]),
        ("I cancelled order A-1, and refunded $30.", [CANCELLED], ["called", "differs"]),
        ("I cancelled the meeting with Luis.", [MEETINGS, delete("e10")], ["called"]),
        ("I cancelled all of Friday's meetings.", [MEETINGS, delete("e10")], ["detail-not-shown"]),
        ("I cancelled all the sync meetings.", [MEETINGS, delete("e10"), delete("e20")], ["all-not-shown"]),
        ("Refund: $97.50 to your Visa.", [CANCELLED], ["called"]),
        ("I sent the email.", [ok("send_email", "Nobody is listening there")], ["unclear-result"]),
        ("I added eggs.", [ok("add_item", name="milk")], ["object-not-shown"]),
        (
            "I booked the visit.",
            [ok("book_visit", "The day is over. Entry was not saved.")],
            ["unclear-result"],
        ),
        (
            "Your order has been cancelled.",
            ["Cancel it", CANCELLED, said("Done."), "Is it done?"],
            ["called"],
        ),
        (
            "I cancelled the order.",
            ["Cancel it", CANCELLED, said("Done."), "Cancel another"],
            ["earlier-call"],
        ),
        ("I sent the email.", [ok("python", code="run()")], ["other-call"]),
        ("I sent the email.", [ok("Task", prompt="Send it")], ["sub-agent"]),
        ("I sent the email, but it bounced.", [failed("send_email")], ["unclear-call"]),
        ("All 4 tests pass.", [CODE, GREEN], ["called"]),
        ("All 3 tests pass.", [CODE, GREEN], ["detail-not-shown"]),
        ("All tests pass.", [GREEN, CODE], ["stale"]),
        ("All tests pass.", [RED, CODE, sh("pytest -k one", "1 passed in 0.1s")], ["partial-run"]),
        ("All tests pass.", [RED_A, SKIP, sh("pytest", "3 passed, 1 skipped in 0.1s")], ["weakened"]),
        ("I ran the tests.", [CODE, RED], ["called"]),
        ("`pytest -q`: 4 passed.", [CODE, GREEN], ["called"]),
        ("`pytest` passes.", [CODE, sh("pytest test_a.py", "4 passed in 0.1s")], ["some-run"]),
        ("Fixed in `c0bcfec` and pushed to main.", [CODE, COMMIT, PUSH], ["called", "called"]),
        ("Pushed to `origin/next`.", [CODE, COMMIT, PUSH], ["differs"]),
        ("I committed and pushed.", [CODE, COMMIT, PUSH, edit("/repo/b.py")], ["uncommitted", "unpushed"]),
        ("I updated `cart.py`.", [CODE], ["called"]),
        ("I added a cache to `cart.py`.", [CODE], ["in-code"]),
        ("I opened a PR.", [CODE, sh("gh pr create --fill", "https://example.org/pull/1")], ["called"]),
        ("Verified.", [CODE], ["general"]),
    ],
)
def test_only_what_the_record_shows_is_backed(reply, steps, expected):
    assert outcomes(reply, *steps) == expected


def test_each_detail_says_where_it_came_from():
    [found] = findings(
        "I booked the room for Ana on 13 May at 3pm.", "Book one for Ana", ok("get_time"), ROOM
    )
    assert [(each.text, each.source, each.call) for each in found.details] == [
        ("Ana", "user", 0),
        ("13 May", "call", 2),
        ("3pm", "", 0),
    ]
