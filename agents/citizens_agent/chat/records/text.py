"""Bytes into text."""

from charset_normalizer import from_bytes

from citizens_agent.support.problem import Problem

# In order. Left to choose, the library often takes a short Western file for Baltic or Chinese.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decoded(data: bytes) -> str:
    fitting = list(from_bytes(data, cp_isolation=_ENCODINGS, threshold=100))
    if not fitting:
        raise Problem("chat-encoding")
    return str(min(fitting, key=lambda match: _ENCODINGS.index(match.encoding)))
