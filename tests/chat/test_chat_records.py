"""Statements as banks export them: each is read rightly, or in both ways with a question."""

from datetime import date, datetime
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chat_files import ofx, pdf, records, statement, workbook
from citizens_agent.chat.records import read_records
from citizens_agent.support.problem import Problem

# In each, 1,240.50 came in on 13 March 2026, and 4.20 went out on the 14th.
SAME_STATEMENT = {
    "plain": "Date,Description,Amount\n2026-03-13,Refund,1240.50\n2026-03-14,Café,-4.20",
    "semicolons": "Buchungstag;Text;Betrag;Saldo\n13.03.26;Gutschrift;1.240,50;9,00\n"
    "14.03.26;Café;-4,20;4,80",
    "tabs": "Fecha\tConcepto\tImporte\n13/03/2026\tReembolso\t1 240,50 €\n14/03/2026\tCafé\t−4,20 €",
    "two columns": 'Date,Details,Paid out,Paid in\n13 Mar 2026,A,,"£1,240.50"\n14 Mar 2026,Café,£4.20,0.00',
    "negative debits": "Fecha|Detalle|Cargos|Abonos\n13-mar-26|A||1240.50\n14-mar-26|Café|-4.20|",
    "a column of signs": "Datum;Naam;Af Bij;Bedrag (EUR)\n20260313;A;Bij;1240,50\n20260314;Café;Af;4,20",
    "a card": "Date,Description,Amount\n03/13/2026,Refund,-1240.50\n03/14/2026,Café,4.20",
    "a card with CR": "Date,Description,Amount\n03/13/2026,A,1240.50 CR\n03/14/2026,Café,4.20",
    "brackets": 'Date,Memo,Amount\n"Mar 13, 2026",Deposit,"$1,240.50"\n"Mar 14, 2026",Café,($4.20)',
    "a trailing minus": "Date,Memo,Amount\n2026/03/13 10:00,Deposit,1240.50\n2026/03/14 11:00,Café,4.20-",
    "titles": "Account,123\nBalance on,31/03/2026,9.99\n\nDate,Memo,Debit,Credit\n13/03/26,A,,1240.5\n"
    "14/03/26,Café,4.2,",
    "no heading": "3/13/26,A,1240.50,credit\r3/14/26,Café,4.20,debit",
    "unknown words": "Päivä;Saaja;Määrä\n13.3.2026;A;+1240,50\n14.3.2026;Café;-4,20",
    "value dates": "Value date,Booking date,Amount,Name\n2026-03-01,2026-03-13,+1240.50,A\n"
    "2026-03-02,2026-03-14,-4.20,Café",
    "declined": "Date,Name,Amount,State\n2026-03-13,A,+1240.50,Done\n2026-03-14,B,-9,Declined\n"
    "2026-03-14,Café,-4.20,Done",
    "ofx": ofx(("CREDIT", "20260313", "1240.50", "A"), ("POS", "20260314", "-4,20", "<![CDATA[Café]]>")),
    "xlsx": workbook(
        ["Extracto"],
        ["F. Operación", "Concepto", "Importe"],
        [datetime(2026, 3, 13), "Reembolso", 1240.5],
        ["14/03/2026", "Café", -4.2],
    ),
}


def rows(record):
    return [([str(day) for day in entry.days], [float(a) for a in entry.amounts]) for entry in record.entries]


@pytest.mark.parametrize("form", SAME_STATEMENT)
def test_one_statement_in_many_forms(form):
    [record] = records(SAME_STATEMENT[form])
    assert rows(record) == [(["2026-03-13"], [1240.5]), (["2026-03-14"], [-4.2])]
    assert (record.entries[1].text, record.questions) == ("Café", ())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    [record] = records("Fecha;Concepto;Importe\r\n13/03/2026;Devolución;€40,00\r\n".encode(encoding))
    assert (record.entries[0].text, record.entries[0].currency) == ("Devolución", "€")


@pytest.mark.parametrize(
    ("text", "topic", "answer", "both", "one"),
    [
        (
            "Date,Credit,Debit\n03/04/2026,5,",
            "dates",
            "month-first",
            (["2026-04-03", "2026-03-04"], [5]),
            (["2026-03-04"], [5]),
        ),
        (
            "Date,Name,Amount\n2026-03-04,A,5.00",
            "positive",
            "out",
            (["2026-03-04"], [5, -5]),
            (["2026-03-04"], [-5]),
        ),
        (
            "Date;Credit;Debit\n2026-03-04;1.250;",
            "decimals",
            "comma",
            (["2026-03-04"], [1.25, 1250]),
            (["2026-03-04"], [1250]),
        ),
        (
            "Date,Gross,Net\n2026-03-04,+5.00,+4.50",
            "column",
            "Net",
            (["2026-03-04"], [5, 4.5]),
            (["2026-03-04"], [4.5]),
        ),
    ],
)
def test_what_is_ambiguous_is_read_both_ways_until_it_is_answered(text, topic, answer, both, one):
    [asked], [answered] = records(text), records(text, **{topic: answer})
    assert ([question.topic for question in asked.questions], rows(asked)) == ([topic], [both])
    assert (answered.questions, rows(answered)) == ((), [one])


def test_two_columns_with_no_heading_lose_no_row():
    text = "2026-03-13,A,,40.00,140.00\n2026-03-14,B,4.20,,135.80"
    assert rows(records(text, positive="out")[0]) == [(["2026-03-13"], [40]), (["2026-03-14"], [-4.2])]


def test_a_refund_that_only_its_words_tell_from_a_purchase_is_not_called_spending():
    text = "Date,Name,Amount\n2026-03-13,Acme refund,40.00\n2026-03-14,Café,4.20"
    assert [amounts for _, amounts in rows(records(text, positive="out")[0])] == [[40, -40], [-4.2]]


def test_the_time_that_a_statement_covers():
    assert records(statement())[0].spans == ((date(2026, 2, 27), date(2026, 3, 20)),)
    assert records(ofx())[0].spans == ((date(2026, 3, 1), date(2026, 3, 31)),)
    assert records("Date,Name,Debit\n2026-03-13,A,4.00")[0].spans == ()


def test_a_long_statement_tells_its_progress():
    shares = list(read_records("long.csv", statement(*["2026-03-05,Bus,-2.00"] * 2000), {}))
    assert (len(shares) > 6, shares == sorted(shares), 0.8 < shares[-1] <= 1) == (True, True, True)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (b"Dear diary,\nnothing happened.", "chat-no-statement"),
        (b"\x89PNG\r\n", "chat-format"),
        (b"\xd0\xcf\x11\xe0", "chat-format"),
        (workbook(["a"])[:200], "chat-damaged"),
        (ofx()[:-10].encode(), "chat-damaged"),
        (b"BEGIN:VCALENDAR\nnonsense", "chat-damaged"),
        (pdf("2026-03-13 Refund 40.00"), "chat-pdf-record"),
        (statement('2026-03-04,"Shop,-1.00', "2026-03-05,Refund,40.00"), "chat-open-quote"),
        (b"\n" * 200_002 + b"x", "chat-rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_cause(data, cause):
    with pytest.raises(Problem) as raised:
        records(data, "mine.csv")
    assert (raised.value.key, raised.value.file) == (f"error.{cause}", "mine.csv")


CELLS = [
    "Date",
    "Amount",
    "Debit",
    "Credit",
    "2026-03-04",
    "3/4/26",
    "1,5",
    "-2.00",
    "CR",
    "",
    '"',
    "€",
    "1e9",
]


@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=5), max_size=5))
def test_no_table_crashes_the_reader(table):
    try:
        found = records("\n".join(map(";".join, table)))
    except Problem:
        return
    assert all(isinstance(amount, Decimal) for entry in found[0].entries for amount in entry.amounts)
