"""A sentence as segments, which commas and conjunctions divide, and how the earlier bear on the later."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from citizens_agent.statements.read.lexicon import WordClasses
from citizens_agent.statements.read.sentences import OPAQUE

STOPS = frozenset(";:—|→•")  # what follows one owes nothing to what came before
_PAUSES = frozenset(",()")
_LONGEST_LOOK_BACK = 60  # words


@dataclass(frozen=True, slots=True)
class Segment:
    """The words from `start` to before `end`. None of them divides."""

    start: int
    end: int
    divider: str  # the last word or mark before it; empty at the start of the sentence
    scope: int  # where the stretch starts whose conditions and hearsay hold for it
    is_clause: bool  # it has a finite verb of its own, outside a relative clause


def segments_of(words: list[str], classes: WordClasses) -> list[Segment]:
    return list(_segments(words, classes))


def _segments(words: list[str], classes: WordClasses) -> Iterator[Segment]:
    start = scope = 0
    divider = ""
    for at, word in enumerate([*words, ";"]):
        if word in STOPS or word in _PAUSES or word in classes.joiner or _turns(words, at, classes):
            if start < at:
                is_clause = has_finite_verb(words[start:at], classes)
                yield Segment(start, at, divider, max(scope, start - _LONGEST_LOOK_BACK), is_clause)
            if start < at or word not in _PAUSES:
                divider = word
            start = at + 1
            if word in STOPS - {":"} or word in classes.turn:
                scope = start


def _turns(words: list[str], at: int, classes: WordClasses) -> bool:
    """Not the "since" of "has since been sent"."""
    return words[at] in classes.turn and not (words[at] in classes.filler and words[at - 1] in classes.finite)


def has_finite_verb(words: list[str], classes: WordClasses) -> bool:
    """Each relative pronoun takes one finite verb for itself: "those that were open" is no clause."""
    relatives = sum(word in classes.relative for word in words[1:])
    return sum(word in classes.finite for word in words) > relatives


def is_assured(before: list[str], classes: WordClasses) -> bool:
    """Whether these words only lead up to a statement, as "I am glad to say that" and "I can confirm" do."""
    confirms = "confirm" in before and before[0] in ("i", "we") and "to" not in before
    is_sure = confirms and classes.negation.isdisjoint(before) and "will" not in before
    return (is_sure or not classes.assurance.isdisjoint(before)) and classes.hearsay.isdisjoint(before)


def is_unasserted(before: list[str], classes: WordClasses) -> bool:
    """Whether these words, which come before a clause, keep it from being the agent's own claim."""
    for word, after in pairwise([*before, ""]):
        is_mark = word in classes.supposition or word in classes.modal or word in classes.hearsay
        if is_mark and not _is_a_time(word, after, classes):
            return not is_assured(before, classes)
    return False


def _is_a_time(word: str, after: str, classes: WordClasses) -> bool:
    """As "before 9" is, which sets no condition."""
    return word in classes.preposition and after in OPAQUE
