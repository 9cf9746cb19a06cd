"""How much of a conversation's text is kept. All of it is, until a very long one has used up its room."""

from citizens_agent.support.files import MB

MAX_VALUE = 200 * MB  # a document, or one line
CUT = "\n[…]\n"  # stands for the middle of a long text
ROOM = 32_000_000  # characters of long texts, in one conversation
SHORT = 3000  # a text of this length is never cut, and takes no room

_HEAD, _TAIL, _COMMAND_TAIL = 1500, 1500, 6500  # a test runner's summary comes last


class Room:
    def __init__(self) -> None:
        self._left = ROOM

    def takes(self, text: str) -> bool:
        """Whether the whole text fits. If it does, the room is that much smaller."""
        if len(text) <= SHORT + len(CUT):
            return True
        if len(text) > self._left:
            return False
        self._left -= len(text)
        return True


def ends_and_middle(text: str, *, of_command: bool = False) -> tuple[str, str]:
    """The two ends of a text, joined by `CUT`, and its middle, which overlaps them so as to split no id."""
    tail = _COMMAND_TAIL if of_command else _TAIL
    if len(text) <= _HEAD + tail + len(CUT):
        return text, ""
    return text[:_HEAD] + CUT + text[-tail:], text[_HEAD - 200 : 200 - tail]
