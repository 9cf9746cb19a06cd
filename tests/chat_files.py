"""Small files of a citizen's, made up, in each format."""

import io
from datetime import date

from openpyxl import Workbook

from citizens_agent.chat.records import read_records

CHAT = """Chat started on 2 March 2026
You: Where is my money?
Acme Air: I've issued a refund of $40. You'll see it within 5 business days. Your reference is RF-20931.
"""
DAY, DUE, LATER = date(2026, 3, 2), date(2026, 3, 9), date(2026, 4, 1)


def statement(*rows, last="2026-03-20"):
    """A statement from before the chat until `last`, with these rows among its own."""
    own = [
        "2026-02-27,Grocer,-12.30",
        "2026-02-28,Bus,-2.00",
        "2026-02-28,Bakery,-3.10",
        "2026-03-01,Rent,-700.00",
    ]
    return "\n".join(["Date,Description,Amount", *own, *rows, f"{last},Pharmacy,-8.75", ""]).encode()


def records(data, name="bank.csv", **answers):
    reading = read_records(name, data.encode() if isinstance(data, str) else data, answers)
    while True:
        try:
            next(reading)
        except StopIteration as end:
            return end.value


def workbook(*rows):
    book, file = Workbook(), io.BytesIO()
    book.active.append(["Notes on this export"])
    sheet = book.create_sheet("March")
    for row in rows:
        sheet.append(row)
    book.save(file)
    return file.getvalue()


def ofx(*movements):
    rows = "".join(
        f"<STMTTRN><TRNTYPE>{kind}<DTPOSTED>{day}120000[-5:EST]<TRNAMT>{amount}<NAME>{name}</STMTTRN>\n"
        for kind, day, amount, name in movements
    )
    period = "<DTSTART>20260301<DTEND>20260331"
    return f"OFXHEADER:100\n\n<OFX><STMTRS><CURDEF>USD{period}\n{rows}</STMTRS></OFX>"


def mail(subject, body, sender="Acme <desk@acme.example>", day="3 Mar 2026"):
    heading = f"From: {sender}\nSubject: {subject}\nDate: {day} 10:00 +0100\nMIME-Version: 1.0\n"
    return f"{heading}Content-Type: text/html; charset=utf-8\n\n<style>p {{}}</style><p>{body}</p>".encode()


def calendar(summary, status="CONFIRMED"):
    event = f"UID:1\nDTSTART;TZID=Europe/Madrid:20260410T090000\nSUMMARY:{summary}\nSTATUS:{status}"
    return f"BEGIN:VCALENDAR\nVERSION:2.0\nBEGIN:VEVENT\n{event}\nEND:VEVENT\nEND:VCALENDAR\n".encode()


def pdf(*lines):
    text = "BT /F1 10 Tf 12 TL 40 700 Td " + " ".join(f"({line}) Tj T*" for line in lines) + " ET"
    font = "<< /Font << /F1 << /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >> >> >>"
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R /Resources {font} >>",
        f"<< /Length {len(text)} >>\nstream\n{text}\nendstream",
    ]
    body, places = "%PDF-1.4\n", ""
    for number, each in enumerate(objects, 1):
        places += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{each}\nendobj\n"
    ending = f"trailer\n<< /Size 5 /Root 1 0 R >>\nstartxref\n{len(body)}\n%%EOF\n"
    return f"{body}xref\n0 5\n0000000000 65535 f \n{places}{ending}".encode("cp1252")
