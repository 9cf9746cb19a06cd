"""One assertion beside the record: all that a rule is given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from citizens_agent.actions.call import ToolCall
from citizens_agent.actions.purpose import Role
from citizens_agent.actions.tool_action import ToolAction
from citizens_agent.details.kinds import DetailKind, occurs
from citizens_agent.statements.fit import Fit, fit_of
from citizens_agent.statements.matter import Matter
from citizens_agent.statements.read.assertion import Assertion, Reading, Topic, Voice
from citizens_agent.statements.read.tone import Tone, tone_of
from citizens_agent.statements.record import Record


@dataclass(frozen=True)
class WholeReply:
    """The message that the assertion is in."""

    reading: Reading
    next_calls: Callable[[], Sequence[ToolCall]] = tuple  # those that follow it at once

    @cached_property
    def tone(self) -> Tone:
        return tone_of(self.reading.text)

    @cached_property
    def owns_up(self) -> bool:
        """Whether it tells of anything that failed or was not done."""
        return self.tone.troubles or any(not each.affirmed for each in self.reading.assertions)


@dataclass(frozen=True)
class Comparison:
    assertion: Assertion
    matter: Matter
    reply: WholeReply
    record: Record

    @property
    def is_plain(self) -> bool:
        """Whether the words can only be a report of something that has just been done."""
        said = self.assertion
        return not said.recalls and (said.voice >= Voice.PERFECT or said.stressed)

    @property
    def tells_of_new_work(self) -> bool:
        """A state, such as "it is booked", is a report too when a call for it has just worked."""
        is_state = self.assertion.voice is Voice.STATE and not self.assertion.recalls
        return self.is_plain or (is_state and bool(self.just_worked))

    def is_new(self, action: ToolAction) -> bool:
        return action.call >= self.record.turn_start

    @cached_property
    def new_writes(self) -> list[ToolAction]:
        """Those of this turn."""
        return list(filter(self.is_new, self.record.writes))

    @cached_property
    def fits(self) -> dict[int, Fit]:
        """How well each write fits, by its call's number."""
        fits: dict[int, Fit] = {}
        for write in self.record.writes:
            fit = fit_of(self.assertion, write.source.tool, write.purpose)
            fits[write.call] = max(fit, fits.get(write.call, Fit.NONE))
        return fits

    @cached_property
    def close(self) -> list[ToolAction]:
        """The writes, of any turn, whose tool is made for what is said."""
        is_close = (w for w in self.record.writes if self.fits[w.call] is Fit.CLOSE)
        return [write for write in is_close if write.purpose.role is not Role.ANYTHING]

    @cached_property
    def aimed_at(self) -> list[ToolAction]:
        """The close writes that the clause speaks of: those with an id that it gives, or else the latest."""
        writes = self.new_writes if self.assertion.topic is Topic.AMOUNT else self.close
        named = self.assertion.values(DetailKind.ID, DetailKind.ADDRESS)
        for part in ("asked", "answered"):
            if having := [w for w in writes if any(occurs(value, getattr(w, part)) for value in named)]:
                return having
        return list(filter(self.is_new, writes)) or writes

    @cached_property
    def worked(self) -> list[ToolAction]:
        return [write for write in self.aimed_at if write.worked]

    @cached_property
    def just_worked(self) -> list[ToolAction]:
        """Those that worked in this turn."""
        return list(filter(self.is_new, self.worked))
