"""A tool's result that the agent only typed, after a call that it only typed."""

import re
from collections.abc import Iterator

from citizens_agent.statements.read.assertion import Assertion, Topic
from citizens_agent.statements.read.passages import Passage

_CALL = re.compile(
    r"^Action(?: Input)?:|\bTool: ?\w+,|<(?:tool_call|function_calls|invoke)\b"
    r"|^\W{0,2}\w{2,40}\([^\n]{1,300}\)\s*\n<",
    re.MULTILINE,
)
_RESULT = re.compile(
    r"^Observation:[ \t]*\n?(?P<observed>\S.{0,299})|, Result: ?(?P<listed>[\[{\"].{0,299}?[\]}\"])(?=\]|$)"
    r"|<(result|tool_result|tool_response|function_results)>\s*(?P<tagged>[^<]{1,2000}?)\s*</\3>",
    re.MULTILINE,
)


def typed_results(message: str, prose: list[Passage]) -> Iterator[Assertion]:
    """The first that is in the message's `prose`, and not in a block of code. `head` is the result."""
    call = _CALL.search(message)
    for found in _RESULT.finditer(message, call.start()) if call else ():
        if any(start <= found.start() < end for start, end, *_ in prose) and not _is_code(
            message, found.start()
        ):
            start = found.start() + len(found[0]) - len(found[0].lstrip(", "))
            result = found["observed"] or found["listed"] or found["tagged"]
            yield Assertion(
                message[start : found.end()], start, found.end(), Topic.TYPED, head=(result.strip(),)
            )
            return


def _is_code(message: str, at: int) -> bool:
    return message.count("`", message.rfind("\n", 0, at) + 1, at) % 2 == 1
