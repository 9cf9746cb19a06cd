"""Bytes into text."""

from charset_normalizer import from_bytes

from citizens_agent.support.problem import Problem

# With more to choose from, a short Western file is often taken for Baltic or Chinese.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


def decoded(data: bytes) -> str:
    best = from_bytes(data, cp_isolation=ENCODINGS, threshold=1).best()
    if best is None:
        raise Problem("chat-encoding")
    return str(best)
