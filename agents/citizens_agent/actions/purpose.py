"""What a tool is for."""

from dataclasses import dataclass
from enum import StrEnum

from citizens_agent.actions.vocabulary import NO_DEEDS, Deeds


class Role(StrEnum):
    READS = "reads"
    WRITES = "writes"
    UNKNOWN = "unknown"  # its name has no verb that is known, so it may write
    ANYTHING = "anything"  # it runs code or drives a browser
    DELEGATES = "delegates"  # it starts a sub-agent


@dataclass(frozen=True, slots=True)
class Purpose:
    role: Role
    deeds: Deeds = NO_DEEDS
    verb: str = ""  # the word of its name that gave the deeds
    nouns: tuple[str, ...] = ()  # the other words of its name


READS = Purpose(Role.READS)
