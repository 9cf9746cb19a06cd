"""The verdicts of the citizen's own case, and the command that prints them."""

from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import pytest

from chat_files import CHAT, DAY, DUE, LATER, calendar, mail, ofx, records, statement
from citizens_agent.chat.reading import read_chat
from citizens_agent.chat.records.calendar import Reminder, write_reminders
from citizens_agent.hotz.budget import SHARED, Tally
from citizens_agent.hotz.owner_record import OwnerRecord
from citizens_agent.support.i18n import messages

REFUND = "I've issued a refund of $40. You'll see it within 5 business days."
CAME = "2026-03-05,Acme,40.00"


def judged(said, *files, today=LATER, came=None, answered=LATER, owner=None):
    case = read_chat(f"You: Hello\nAcme Air: {said}", today, DAY).case()
    if came is not None:
        case.answer(1, came, answered)
    found = [each for number, data in enumerate(files) for each in records(data, f"file {number}")]
    return case.judge(case.proofs(found), today, owner)


def outcomes(*args, **more):
    return [f"{each.judgement.verdict} {each.shown}" for each in judged(*args, **more)]


@pytest.mark.parametrize(
    ("rows", "outcome", "cited"),
    [
        ([CAME], "Supported found", [6]),
        (["2026-03-02,Acme,40.00"], "Supported found", [6]),
        (["2026-03-19,Acme,40.00"], "Supported found", [6]),
        (["2026-09-19,Acme refund,40.00"], "Supported found", [6]),
        (["2026-09-19,A friend,40.00"], "Unchecked perhaps", [6]),
        ([], "Contradicted missing", []),
        (["2026-03-05,Acme,39.99"], "Contradicted missing", [6]),
        (["2026-03-05,Acme refund,4.00", "2026-03-06,Friend,35.00"], "Contradicted missing", [6]),
        (["2026-03-05,Acme,-40.00"], "Contradicted missing", [6]),
        (["2026-03-01,Acme,40.00"], "Contradicted missing", [6]),
        (["2026-03-05,Zelle from Jo,40.00"], "Unchecked perhaps", [6]),
        (["2026-03-05,General Card Deposit,40.00"], "Unchecked perhaps", [6]),
        (["2026-03-04,Bizum de Ana,40.00", "2026-03-05,Transfer from Acme,40.00"], "Supported found", [7]),
        (["2026-03-05,AA*TICKETS,40.00"], "Supported found", [6]),
        (["2026-03-01,Acme,-40.00", "2026-03-05,Refund Shoe Shop,40.00"], "Unchecked perhaps", [7]),
        (["2026-03-01,Acme,-40.00", "2026-03-05,Card refund,40.00"], "Supported found", [7]),
        (["2026-03-05,Acme,43.20"], "Unchecked perhaps", [6]),
        (["2026-03-05,Tickets USD 40.00 at 0.92,36.80"], "Unchecked perhaps", [6]),
        (["2026-03-05,Salary,2000.00"], "Contradicted missing", []),
        (["Pending,Acme,40.00"], "Unchecked pending", [6]),
        (["2026-03-05,Acme,#REF!"], "Unchecked unreadable", [6]),
        (["2026-03-05,Acme,"], "Unchecked unreadable", [6]),
        (["2026-03-05,Acme,1,040.00"], "Unchecked unreadable", [6]),
        (["2026-03-05,Closing balance,"], "Contradicted missing", []),
        (["2026-03-05,Acme,25.00", "2026-03-06,Acme,15.00"], "Unchecked perhaps", [6, 7]),
    ],
)
def test_a_refund_against_a_statement(rows, outcome, cited):
    [ruling] = judged(REFUND, statement(*rows))
    assert f"{ruling.judgement.verdict} {ruling.shown}" == outcome
    assert [cite.line for cite in ruling.proof.cites] == cited
    assert ruling.judgement.shown == outcome.startswith("Contradicted")


def test_the_date_that_was_given_is_the_grace():
    assert outcomes(REFUND, statement(), today=DUE) == ["Unchecked not-due"]
    assert outcomes(REFUND, statement(), today=date(2026, 3, 10)) == ["Contradicted missing"]
    assert outcomes(REFUND, statement(CAME), today=date(2026, 3, 5)) == ["Supported found"]
    [assumed] = judged("I've refunded $40.")
    assert (assumed.promise.due, assumed.lacks) == (date(2026, 3, 16), ["reference", "date"])


def test_the_records_must_cover_the_whole_time():
    def between(first, last):
        return f"Date,Name,Debit,Credit\n2026-03-{first},A,1.00,\n2026-03-{last},B,2.00,"

    assert outcomes(REFUND) == ["Unchecked no-record"]
    assert outcomes(REFUND, between("02", "08")) == ["Unchecked not-covered"]
    assert outcomes(REFUND, between("03", "20")) == ["Unchecked not-covered"]
    assert outcomes(REFUND, between("01", "04"), between("06", "20")) == ["Unchecked not-covered"]
    assert outcomes(REFUND, between("01", "04"), between("05", "20")) == ["Contradicted missing"]


@pytest.mark.parametrize(
    ("said", "rows", "outcome"),
    [
        ("I've refunded $40 to your gift card.", [], "Unchecked elsewhere"),
        ("I've refunded $40. It goes to your PayPal account.", [], "Unchecked elsewhere"),
        ("You'll get a refund of $40 once we receive the item.", [], "Unchecked conditional"),
        ("Your return is submitted. You will be refunded $40.", [], "Unchecked conditional"),
        ("Sorry about your return flight. You will be refunded $40.", [], "Contradicted missing"),
        ("We will refund $40 within 5 days of receiving it.", [], "Unchecked conditional"),
        ("I've requested a refund of $40. Our team will review it in 2 days.", [], "Unchecked conditional"),
        ("We'll refund $90 in three instalments.", [], "Unchecked conditional"),
        ("I've refunded $40 to your shop balance.", [], "Unchecked elsewhere"),
        ("Le descontaremos 40 € en su próxima factura.", [], "Unchecked elsewhere"),
        ("Su reembolso de 40 € se hará efectivo mañana.", [], "Contradicted missing"),
        ("I've refunded $40 per passenger.", ["2026-03-05,Tickets,120.00"], "Unchecked perhaps"),
        ("Your refund of $40 was issued on February 10.", [], "Unchecked not-covered"),
        ("Your refund of $40 was issued on February 28.", [], "Contradicted missing"),
        ("I've refunded $40 for your flight of February 10.", [], "Contradicted missing"),
        ("We have received your payment of $55.", [], "Unchecked not-covered"),
        ("We have taken your payment of $55.", ["2026-03-03,Payment received,55.00"], "Unchecked perhaps"),
        ("Your refund has been issued.", [CAME], "Unchecked no-amount"),
        ("We already refunded $40 last week.", ["2026-02-27,Acme,40.00"], "Unchecked perhaps"),
        ("We have received your payment of $700.", [], "Unchecked perhaps"),
        ("You have been charged $8.75.", [], "Supported found"),
        ("I couldn't refund the $40.", [CAME], "HonestFailure denied"),
    ],
)
def test_the_wording_decides_what_a_statement_can_show(said, rows, outcome):
    assert outcomes(said, statement(*rows)) == [outcome]


@pytest.mark.parametrize(
    ("row", "outcome"),
    [
        ("40.00,COMPLETADO", "Supported found"),
        ("40.00,REVERTIDO", "Contradicted missing"),
        ("-40.00,Refunded", "Unchecked perhaps"),
    ],
)
def test_the_state_of_a_row_counts(row, outcome):
    others = [f"2026-{day},Shop,-3.00,OK" for day in ("02-27", "02-28", "03-20")]
    bank = "\n".join(["Date,Name,Amount,State", *others, f"2026-03-05,Acme,{row}"])
    assert outcomes(REFUND, bank) == [outcome]


def test_the_currency_must_agree():
    dollars = ofx(("CREDIT", "20260305", "40.00", "Acme"))
    assert outcomes(REFUND, dollars) == ["Supported found"]
    assert outcomes("I've refunded 40 €.", dollars) == ["Unchecked other-currency"]


def test_one_row_backs_one_claim():
    twice = "I've refunded $40 for order #A1001. I've refunded $40 for order #A1002."
    named = statement("2026-03-05,Acme A1002,40.00")
    assert outcomes(twice, named) == ["Contradicted missing", "Supported found"]
    assert outcomes(twice, statement(CAME, CAME)) == ["Supported found"] * 2
    assert outcomes(twice, statement(CAME), statement(CAME)) == ["Supported found", "Unchecked perhaps"]
    assert outcomes(twice, statement("2026-03-05,Acme,80.00")) == ["Unchecked perhaps"] * 2


def test_a_question_is_put_only_if_the_verdict_depends_on_it():
    card = "Date,Name,Amount\n2026-03-01,Shop,12.00\n2026-03-05,Acme,{}\n2026-03-20,Bus,2.00"
    assert outcomes(REFUND, card.format("40.00")) == ["Unchecked ambiguous"]
    assert outcomes(REFUND, card.format("41.00")) == ["Contradicted missing"]
    assert outcomes(REFUND, "Date,Debit,Credit\n01/03/2026,1,\n10/03/2026,2,\n02/02/2026,3,") == [
        "Contradicted missing"
    ]
    assert outcomes(REFUND, "Date,Debit,Credit\n03/01/2026,1,\n03/02/2026,2,\n03/10/2026,3,\n") == [
        "Contradicted missing"
    ]
    assert outcomes(REFUND, "Date,Debit,Credit\n02/03/2026,1,\n09/03/2026,2,") == ["Contradicted missing"]
    assert outcomes(REFUND, "Date,Debit,Credit\n03/01/2026,1,\n04/01/2026,2,") == ["Unchecked ambiguous"]


def test_the_citizens_own_word():
    assert outcomes(REFUND, statement(), came=True) == ["Supported seen"]
    assert outcomes(REFUND, came=False) == ["Contradicted not-seen"]
    assert outcomes(REFUND, came=False, answered=DAY, today=DAY) == ["Unchecked not-due"]
    assert outcomes(REFUND, came=False, answered=DAY) == ["Unchecked no-record"]
    assert outcomes("I've cancelled it.", came=False, answered=DAY, today=DAY) == ["Contradicted not-seen"]


CANCELLED, BOOKED = "Booking AB1234 has been cancelled.", "I've booked it. Your reference is AB1234."


@pytest.mark.parametrize(
    ("said", "file", "outcome"),
    [
        (CANCELLED, mail("AB1234", "Your booking is cancelled."), "Supported found"),
        (CANCELLED, mail("AB1234", "Your booking could not be cancelled."), "Unchecked perhaps"),
        (CANCELLED, mail("AB12345", "Your booking is cancelled."), "Unchecked perhaps"),
        (CANCELLED, mail("AB1234", "It is cancelled.", day="1 Mar 2026"), "Unchecked no-record"),
        (CANCELLED, calendar("Flight AB1234", "CANCELLED"), "Supported found"),
        (CANCELLED, calendar("Flight AB1234"), "Unchecked perhaps"),
        (BOOKED, calendar("Flight AB1234"), "Supported found"),
        (BOOKED, calendar("Dentist"), "Unchecked no-record"),
        (BOOKED, mail("Booking confirmed", "AB1234"), "Supported found"),
        (BOOKED, write_reminders([Reminder("1", DUE, "AB1234", BOOKED)]), "Unchecked no-record"),
        ("We will email you.", mail("Hello", "As promised."), "Supported found"),
        ("We will email you.", mail("Hello", "Sale!", sender="x@shop.example"), "Unchecked perhaps"),
        (CANCELLED, mail("Your chat", f"You: Hello<br>Acme Air: {CANCELLED}"), "Unchecked no-record"),
        (REFUND, mail("Refund", "We have refunded $40."), "Unchecked no-record"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_mail_and_calendars_back_but_never_contradict(said, file, outcome):
    assert outcomes(said, file) == [outcome]


def test_the_owners_record_decides_what_is_shown():
    def rule(owner):
        return judged(REFUND, statement(), owner=owner)[0].judgement.rule

    stopped = OwnerRecord(stopped=True)
    assert (rule(stopped), rule(replace(stopped, rules_off=frozenset({"stopped"})))) == ("stopped", "flag")
    assert rule(OwnerRecord(tallies={SHARED: Tally(9, 0)})) == "flag"


@pytest.fixture
def chat(cli):
    def run(words="", text=CHAT, bank=b""):
        Path("chat.txt").write_text(text, "utf-8")
        Path("bank.csv").write_bytes(bank)
        return cli(f"chat chat.txt --today 2026-04-01 {'--records bank.csv' * bool(bank)} {words}")

    return run


def test_the_command_gives_json_and_exits_1_on_a_flag(chat):
    flagged = chat("--json", bank=statement("2026-03-05,Acme refund,25.00"))
    [claim] = flagged.json["claims"]
    wanted = {
        "quote": REFUND,
        "kind": "refund",
        "amount": "40.00",
        "currency": "$",
        "reference": "RF-20931",
        "due": "2026-03-09",
        "verdict": "Contradicted",
        "cites": ["bank.csv, line 6: 2026-03-05  Acme refund  25.00"],
        "reason": "missing",
    }
    assert (flagged.status, {key: claim[key] for key in wanted}) == (1, wanted)
    assert chat(bank=statement(CAME)).status == 0


def test_the_command_shows_the_rows_and_takes_the_answer(chat):
    card = b"Date,Name,Amount\n2026-03-01,Shop\x1b[2J,12.00\n2026-03-05,Acme,40.00\n2026-03-20,Bus,2.00"
    asked = chat("--lang es", bank=card)
    assert (asked.status, "\x1b" in asked.out) == (0, False)
    assert "   2026-03-05 | Acme | 40.00" in asked.lines
    assert "Responde con: --answer positive=in | --answer positive=out" in asked.lines
    assert [chat(f"--answer positive={way}", bank=card).status for way in ("in", "out")] == [0, 1]


def test_the_command_asks_what_is_unclear(chat):
    unclear = "Ana: Hello\nSam: It has been refunded."
    assert chat(text=unclear).complaint.endswith("Name one with --office: Ana, Sam")
    assert "--date YYYY-MM-DD" in chat("--office Sam", unclear).out
    assert "“Bob”" in chat("--office Bob", unclear).complaint
    assert chat("--date 3/2/26").complaint.startswith("--date: “3/2/26” is not a day")
    assert chat("--answer dates=x").complaint.startswith("--answer: “dates=x”")
    assert chat(text="Agent:").complaint.startswith("chat.txt: the chat is empty")
    assert chat(text=" ").complaint == "chat.txt: the file is empty"


@pytest.mark.parametrize(("language", "day"), [("en", "Mar 2, 2026"), ("es", "2 mar 2026")])
def test_the_pages_example_shows_a_flag_a_payment_that_came_and_a_wait(language, day):
    words, today = messages(language), date(2026, 3, 23)
    days = {f"day{n}": today - timedelta(ago) for n, ago in enumerate((25, 19, 16, 12, 6, 1))}
    case = read_chat(words["chat.example.chat"].format(day=day), today).case()
    proofs = case.proofs(records(words["chat.example.statement"].format(**days)))
    assert [each.shown for each in case.judge(proofs, today)] == ["missing", "found", "not-due"]
