"""A statement as OFX or QFX. Banks leave tags open, even in its XML form, so an HTML parser reads it."""

import re
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from html import escape
from html.parser import HTMLParser

from citizens_agent.chat.records.cells import read_day
from citizens_agent.chat.records.model import NO_STATEMENT, FileAnswers, FileReading, OwnRecord, RecordEntry
from citizens_agent.chat.records.text import decoded
from citizens_agent.support.problem import Problem

_CHUNK = 100_000
_CDATA = re.compile(r"<!\[CDATA\[([^\]]*+)\]\]>")
_AMOUNT = re.compile(r"[+-]?\d{0,15}[.,]?\d{1,6}")
_ALWAYS_OUT = ("DEBIT", "FEE", "SRVCHG", "DIRECTDEBIT")

Fields = dict[str, str]


@dataclass
class _Account:
    fields: Fields = field(default_factory=dict)
    movements: list[tuple[int, Fields]] = field(default_factory=list)


class _OfxParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.accounts: list[_Account] = []
        self.is_whole = False
        self._fields: Fields = {}
        self._tag = ""

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._tag = tag
        if tag in ("stmtrs", "ccstmtrs"):
            self.accounts.append(_Account())
            self._fields = self.accounts[-1].fields
        elif tag in ("stmttrn", "stmttrnp") and self.accounts:
            self._fields = {"pending": "yes"} if tag == "stmttrnp" else {}
            self.accounts[-1].movements.append((self.getpos()[0], self._fields))

    def handle_endtag(self, tag: str) -> None:
        self._tag = ""
        self.is_whole |= tag == "ofx"

    def handle_data(self, data: str) -> None:
        self._fields[self._tag] = self._fields.get(self._tag, "") + data


def read(name: str, data: bytes, answers: FileAnswers) -> FileReading:
    text, parser = _CDATA.sub(lambda found: escape(found[1]), decoded(data)), _OfxParser()
    for start in range(0, len(text), _CHUNK):
        parser.feed(text[start : start + _CHUNK])
        yield start / len(text)
    if not parser.is_whole:  # the rows that were cut off would count as missing
        raise Problem("chat-damaged", kind="OFX")
    if not parser.accounts:
        raise Problem(NO_STATEMENT)
    return [_record(name, account) for account in parser.accounts]


def _record(name: str, account: _Account) -> OwnRecord:
    currency = account.fields.get("curdef", "").strip().upper()
    entries = tuple(_entry(line, fields, currency) for line, fields in account.movements)
    stated = [*_day(account.fields.get("dtstart", "")), *_day(account.fields.get("dtend", ""))]
    days = stated + [day for entry in entries for day in entry.days]
    return OwnRecord(name, "statement", entries, ((min(days), max(days)),) if days else ())


def _entry(line: int, fields: Fields, currency: str) -> RecordEntry:
    kind, written, *words = (fields.get(tag, "").strip() for tag in ("trntype", "trnamt", "name", "memo"))
    amounts: tuple[Decimal, ...] = (Decimal(written.replace(",", ".")),) if _AMOUNT.fullmatch(written) else ()
    if amounts and (kind.upper() in _ALWAYS_OUT if amounts[0] > 0 else kind.upper() == "CREDIT"):
        amounts = (amounts[0], -amounts[0])  # its kind and its sign disagree
    text = " ".join(" · ".join(dict.fromkeys(filter(None, words))).split())
    days = _day(fields.get("dtposted", ""))
    return RecordEntry(line, text, days, amounts, currency, "pending" if "pending" in fields else "")


def _day(stamp: str) -> tuple[date, ...]:
    return tuple(set(read_day(stamp.strip()[:8]).values()))
