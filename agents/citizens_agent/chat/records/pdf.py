"""The text of a PDF. It may be a chat, but never a statement, since its columns do not survive."""

import io
import logging

from pypdf import PdfReader

from citizens_agent.chat.records import damage_reported
from citizens_agent.support.problem import Problem

_MAX_PAGES = 100

logging.getLogger("pypdf").addHandler(logging.NullHandler())  # or it prints what it mends


def read_text(data: bytes) -> str:
    with damage_reported("PDF"):
        pages = PdfReader(io.BytesIO(data)).pages
        if len(pages) > _MAX_PAGES:
            raise Problem("chat-pages", limit=_MAX_PAGES)
        text = "\n".join(page.extract_text() for page in pages)
    if not text.strip():
        raise Problem("chat-pdf-picture")
    return text
