"""A pasted chat as turns: who spoke, on which day, and what they said.

Chats come as `Name: text`, with or without a time before or after the name; as a name on a line of its own;
or as bare text. A message may itself hold lines such as `Total: $40`, which must not be taken for a speaker.
"""

import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from citizens_agent.chat.days import Days, first_day
from citizens_agent.chat.speakers import Side, role_of
from citizens_agent.chat.words import words
from citizens_agent.details.found import fold
from citizens_agent.support.problem import Problem

MAX_CHARACTERS = 200_000

_UNSEEN = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\0]")
_SPACES = re.compile("[\xa0\u202f\u2009\t]")
_TIME = re.compile(
    r"(?i)(?<![\w:])\d\d?:\d\d(?::\d\d)?(?: ?[ap]\.? ?m\b\.?)?(?: ?(?:UTC|GMT|Z|[ECMP][SD]T|CES?T)\b)?"
)
_AROUND_A_STAMP = re.compile(
    r"(?i)[\[\]()|·•,–—-]|\b(?:at|on|a las?|today|hoy|yesterday|ayer|sent|read|seen|delivered"
    r"|enviado|le[ií]do"
    r"|visto|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?"
    r"|lunes|martes|mi[eé]rcoles|jueves|viernes|s[aá]bado|domingo)\b"
)
_LABEL = re.compile(r"(?P<head>.{1,90}?)(?::(?:\*\*)?(?: +|$)|(?<=\D):(?=[^\W\d]))(?P<text>.*)")
_SAID = re.compile(r"(?i) (?:said|says|wrote|dijo|dice|escribi[oó])$")
_FIELD = words(
    r"order|pedido|orden|total|status|estado|refund|reembolso|date|fecha|time|hora|amount|importe|monto|price"
    r"|precio|items?|ref|reference|referencia|id|number|numero|name|nombre|e-?mail|correo|address|direccion"
    r"|note|nota|reason|motivo|payment|pago|details?|detalles?|summary|resumen|subject|asunto|from|to|de|para"
    r"|phone|telefono|code|codigo|steps?|options?|here|is|are|following|important|importante"
    r"|transcript|started"
)
_WRAPPED = re.compile(r"(?<=[^\s.!?:]) ?\n(?=[a-záéíóúñ$€£]|\d+[ ,.]?\d*[ €a-z])")
_LONGEST_HEAD = 100


@dataclass(slots=True)
class Turn:
    speaker: str  # empty where the chat names none
    days: Days
    text: str


class _Head(NamedTuple):
    """A line that may begin a turn."""

    name: str
    days: Days
    is_stamped: bool
    text: str


def read_turns(text: str) -> list[Turn]:
    if len(text) > MAX_CHARACTERS:
        raise Problem("chat-long", limit=MAX_CHARACTERS)
    lines = [line.strip().lstrip("> ") for line in _SPACES.sub(" ", _UNSEEN.sub("", text)).splitlines()]
    heads = [_head(line, after) for line, after in zip(lines, [*lines[1:], ""], strict=False)]
    cast = _Cast([head for head in heads if head])
    turns: list[tuple[str, Days, list[str]]] = [("", {}, [])]
    for index, (line, head) in enumerate(zip(lines, heads, strict=True)):
        speaker, days, said = turns[-1]
        if head and cast.admits(head, speaker):
            turns.append((head.name, head.days or days, [head.text]))
        elif _is_stamp(line) and (not speaker or _TIME.search(line) or any(heads[index + 1 : index + 3])):
            turns.append((speaker, first_day(line)[0] or days, []))
        elif not speaker and not days and _dates_the_chat(line):
            turns.append((speaker, first_day(line)[0], []))
        else:
            said.append(line)
    joined = (Turn(name, days, _WRAPPED.sub(" ", "\n".join(said).strip())) for name, days, said in turns)
    if spoken := [turn for turn in joined if turn.text]:
        return spoken
    raise Problem("chat-empty")


class _Cast:
    """Which of the lines that look like the start of a turn are one."""

    def __init__(self, heads: list[_Head]) -> None:
        stamped = [head.name for head in heads if head.is_stamped]
        self._has_stamps = len(stamped) > 1 and 2 * len(stamped) >= sum(bool(role_of(h.name)) for h in heads)
        self._names = set(stamped) if self._has_stamps else set()
        self._counts = Counter(head.name for head in heads)
        self._roles = {role_of(head.name) for head in heads}

    def admits(self, head: _Head, speaking: str) -> bool:
        if head.name in self._names or self._has_stamps:
            return head.name in self._names
        if not role_of(head.name):
            if _FIELD.search(fold(head.name)) or len(head.name.split()) > 4 or head.name[0].islower():
                return False
            if not (head.text or head.is_stamped or self._counts[head.name] > 1):
                return False
            if role_of(speaking) is Side.OFFICE and Side.CITIZEN in self._roles:
                return False
        self._names.add(head.name)
        return True


def _head(line: str, after: str) -> _Head | None:
    if re.match(r"[-*•+] |\d+[.)] |[\"{]", line):
        return None
    label = _LABEL.fullmatch(line)
    if label and (head := _named(label["head"], label["text"])):
        return head
    if len(line) > _LONGEST_HEAD or not (head := _named(line, "")):
        return None
    is_name = (
        len(head.name.split()) <= 4 and not re.search(r"[.!?]$", head.name) and not head.name[0].islower()
    )
    if is_name and not _FIELD.search(fold(head.name)) and (head.is_stamped or _is_stamp(after)):
        return head._replace(is_stamped=True)
    return head if is_name and role_of(head.name) and len(head.name.split()) <= 2 else None


def _named(head: str, text: str) -> _Head | None:
    days, before, after = first_day(head)
    rest, times = _TIME.subn(" ", f"{before} {after}")
    if days or times:
        rest = _AROUND_A_STAMP.sub(" ", rest)
    name = _SAID.sub("", " ".join(rest.strip(" *_#~<>").split()))
    is_phone = bool(days or times) and re.fullmatch(r"\+[\d ]{7,}", name)
    if not is_phone and not re.fullmatch(r"(?=.*[^\W\d])[^!?¿¡,;:$€£]{1,50}", name):
        return None
    return _Head(name, days, bool(days or times or _SAID.search(rest.strip())), text)


def _is_stamp(line: str) -> bool:
    """Whether the line is only a day, a time or both."""
    if len(line) > _LONGEST_HEAD:
        return False
    days, before, after = first_day(line)
    rest, times = _TIME.subn(" ", f"{before} {after}")
    return bool(days or times) and not _AROUND_A_STAMP.sub("", rest).strip(" *_=")


def _dates_the_chat(line: str) -> bool:
    """Such as "Chat started on 3 March 2026", above the first message."""
    days, before, _ = first_day(line[:_LONGEST_HEAD])
    opening = r"\W*(?:date|fecha|sent|enviado)\b|.*\b(?:chat|conversa[tc]ion|transcrip\w+|session|sesion)\b"
    return bool(days and re.match(opening, fold(before)))
