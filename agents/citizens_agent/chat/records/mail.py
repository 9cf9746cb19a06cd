"""An email, saved as `.eml`."""

from email import message_from_bytes, policy
from email.message import EmailMessage, MIMEPart
from html.parser import HTMLParser

from citizens_agent.chat.records import damage_reported
from citizens_agent.chat.records.model import FileAnswers, FileReading, OwnRecord, RecordEntry
from citizens_agent.support.problem import Problem

_BLOCKS = ("br", "p", "div", "tr", "li", "h1", "h2", "h3", "h4")
_UNSEEN = ("style", "script", "title")


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._seen = True

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._seen = tag not in _UNSEEN
        self.parts.append("\n" if tag in _BLOCKS else " " if tag == "td" else "")

    def handle_endtag(self, tag: str) -> None:
        self._seen = True

    def handle_data(self, data: str) -> None:
        if self._seen:
            self.parts.append(data.replace("\r", "").replace("\n", " "))


def read(name: str, data: bytes, answers: FileAnswers) -> FileReading:
    yield 0
    return [OwnRecord(name, "mail", (read_message(data),))]


def read_message(data: bytes) -> RecordEntry:
    with damage_reported("EML"):
        message = message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=policy.default)
        heading = [str(message[header]) for header in ("from", "subject") if message[header]]
        if not heading:
            raise Problem("chat-damaged", kind="EML")
        sent = message["date"] and message["date"].datetime
        return RecordEntry(0, " · ".join(heading), (sent.date(),) if sent else (), body=_body(message))


def _body(message: EmailMessage) -> str:
    """Its own text, then any that is attached, as the transcript of a chat often is."""
    parts = (message.get_body(("plain", "html")), *message.iter_attachments())
    return "\n".join(_text(part) for part in parts if part and part.get_content_maintype() == "text")


def _text(part: MIMEPart) -> str:
    content: str = part.get_content()
    if part.get_content_subtype() != "html":
        return content
    parser = _Text()
    parser.feed(content)
    parser.close()
    return "".join(parser.parts)
