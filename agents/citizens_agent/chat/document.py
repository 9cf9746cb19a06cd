"""A chat that comes as a file: plain text, an email, a PDF, or the archive that WhatsApp exports."""

import io
from zipfile import ZipFile

from citizens_agent.chat.days import first_day
from citizens_agent.chat.records import MAX_BYTES, damage_reported, format_of
from citizens_agent.support.problem import Problem


def chat_text(name: str, data: bytes) -> str:
    try:
        return _text(name, data)
    except Problem as problem:
        raise problem.within(name) from None


def _text(name: str, data: bytes) -> str:
    kind = format_of(name, data)
    if kind == "pdf":
        from citizens_agent.chat.records.pdf import read_text

        return read_text(data)
    if kind == "mail":
        from citizens_agent.chat.records.mail import read_message

        message = read_message(data)
        has_own_day = any(first_day(line)[0] for line in message.body.splitlines()[:10])
        return (
            f"Date: {message.days[0]}\n{message.body}" if message.days and not has_own_day else message.body
        )
    from citizens_agent.chat.records.text import decoded

    return decoded(_only_text_in(data) if data.startswith(b"PK\x03\x04") else data)


def _only_text_in(archive: bytes) -> bytes:
    with damage_reported("ZIP"), ZipFile(io.BytesIO(archive)) as files:
        texts = [each for each in files.infolist() if each.filename.endswith(".txt")]
        if len(texts) != 1 or texts[0].file_size > MAX_BYTES:
            raise Problem("chat-format")
        return files.read(texts[0])
