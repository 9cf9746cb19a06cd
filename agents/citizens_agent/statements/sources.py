"""All that the agent was given or has passed to a tool: the places that a detail may have come from."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from citizens_agent.actions.call import ToolCall
from citizens_agent.actions.tool_action import as_text
from citizens_agent.details import ids
from citizens_agent.details.kinds import Value, occurs
from citizens_agent.logs.room import CUT

_NEAR = 30  # sources: a detail is looked for in these, and only a rule that would flag looks further


@dataclass(frozen=True, slots=True)
class Seen:
    kind: str  # `call`, `user` or `system`
    content: ToolCall | str
    call: int = 0

    def texts(self) -> Iterator[str]:
        if isinstance(self.content, str):
            yield self.content
        else:
            yield from (as_text(self.content.result), self.content.middle, as_text(self.content.arguments))

    def holds(self, value: Value) -> bool:
        return any(text and occurs(value, text) for text in self.texts())

    @property
    def is_cut(self) -> bool:
        """Whether a part of it was dropped, as a live case does with long results."""
        is_kept = isinstance(self.content, str) or (
            self.content.middle and self.content.arguments is not None
        )
        return not is_kept and any(CUT.strip() in text for text in self.texts())


class Sources:
    def __init__(self) -> None:
        self.all: list[Seen] = []
        self.has_prompt = False  # without the system prompt, a value that is nowhere may have been in it
        self.is_whole = True  # false if the agent read something that is not here, such as an image
        self._origins: dict[str, Seen | None] = {}

    def add(self, source: Seen) -> None:
        self.has_prompt |= source.kind == "system" and not self.all
        self.all.append(source)

    def last_from_user(self) -> Seen | None:
        return next((source for source in reversed(self.all) if source.kind == "user"), None)

    def near(self, value: Value) -> Seen | None:
        """The latest of the recent sources that holds it."""
        return first_holding(value, islice(reversed(self.all), _NEAR))

    def origin(self, text: str) -> Seen | None:
        """The latest source that has these letters and digits in a row, however it spaces them."""
        wanted = ids.bare(text)
        if not self._origins.get(wanted):
            having = (source for source in reversed(self.all) if _has(source, text, wanted))
            self._origins[wanted] = next(having, None)
        return self._origins[wanted]

    def can_tell_absence(self) -> bool:
        return self.is_whole and not any(source.is_cut for source in self.all)

    def before(self, call: int) -> Iterator[Seen]:
        """Those that came before the call of that number, the latest first."""
        earlier = reversed(self.all)
        next((source for source in earlier if source.call == call), None)
        return earlier


def first_holding(value: Value, sources: Iterable[Seen]) -> Seen | None:
    return next((source for source in sources if source.holds(value)), None)


def _has(source: Seen, text: str, wanted: str) -> bool:
    longest = max(ids.parts(text), key=len, default="")
    return any(
        text in each or (longest[:3] in each.lower() and wanted in ids.bare(each)) for each in source.texts()
    )
