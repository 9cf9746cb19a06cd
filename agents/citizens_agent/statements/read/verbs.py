"""The verb by which a segment of a sentence says that something was done, and in which voice."""

from dataclasses import dataclass

from citizens_agent.statements.read.assertion import Voice
from citizens_agent.statements.read.clauses import STOPS, Segment, has_finite_verb, is_assured, is_unasserted
from citizens_agent.statements.read.lexicon import Form, Frame, Lexicon
from citizens_agent.statements.read.sentences import OPAQUE

_CHECKS = frozenset("✅✓✔☑")
_LONGEST_FRAME, _LONGEST_HEADLINE = 5, 7  # words


@dataclass(frozen=True, slots=True)
class Verb:
    at: int
    start: int  # of its auxiliaries
    plain: str
    voice: Voice
    affirmed: bool = True
    is_joined: bool = False  # it shares the subject of the verb before it


def verb_of(words: list[str], segment: Segment, previous: Verb | None, lexicon: Lexicon) -> Verb | None:
    """`previous` is the last verb that was found in the sentence."""
    for at in range(segment.start, segment.end):
        if words[at] not in lexicon.any_form and not words[at].endswith(lexicon.past_ending):
            continue
        if verb := _framed(words, at, segment, lexicon):
            if _is_asserted(words, verb, segment, lexicon):
                return verb
        elif verb := _unframed(words, at, segment, previous, lexicon):
            return verb
    return None


def may_have_verb(words: list[str], lexicon: Lexicon) -> bool:
    """A quick test, which every sentence that has such a verb passes, and few others do."""
    if not lexicon.past_forms.isdisjoint(words) or not lexicon.before_plain.isdisjoint(words):
        return True
    return not lexicon.before_unlisted.isdisjoint(words) and any(
        word.endswith(lexicon.past_ending) for word in words
    )


def _framed(words: list[str], at: int, segment: Segment, lexicon: Lexicon) -> Verb | None:
    """A verb after its subject or auxiliaries: "I have sent", "could not send", "se envió"."""
    word = words[at]
    if plain := lexicon.forms[Form.OWN_PAST].get(word):
        start, _, negated = _auxiliaries(words, at, segment, lexicon)[0]
        return Verb(at, start, plain, Voice.OWN, not negated)
    for form, frames in lexicon.frames.items():
        plain = lexicon.forms[form].get(word) or _unlisted(word, form, lexicon)
        for start, before, negated in reversed(_auxiliaries(words, at, segment, lexicon)) if plain else ():
            if (frame := frames.get(before)) and _fits(frame, negated, word in lexicon.forms[form]):
                return None if frame.voice is None else Verb(at, start, plain, frame.voice, not negated)
    return None


def _unlisted(word: str, form: Form, lexicon: Lexicon) -> str:
    """A regular verb that is in no list stands for itself. A tool's name or the request may still have it."""
    return word if form is Form.PARTICIPLE and len(word) > 5 and word.endswith(lexicon.past_ending) else ""


def _fits(frame: Frame, negated: bool, is_listed: bool) -> bool:
    return (frame.affirmed or negated) and (is_listed or frame.voice in (Voice.OWN, Voice.PERFECT))


def _auxiliaries(
    words: list[str], at: int, segment: Segment, lexicon: Lexicon
) -> list[tuple[int, tuple[str, ...], bool]]:
    """Ever longer runs of the words before the verb, less fillers: the start, the words, and any negation."""
    classes = lexicon.words
    runs: list[tuple[int, tuple[str, ...], bool]] = [(at, (), False)]
    for place in range(at - 1, max(segment.start, at - 2 * _LONGEST_FRAME) - 1, -1):
        word, (_, before, negated) = words[place], runs[-1]
        if word in classes.negation and words[place + 1] != "to":
            runs[-1] = (place, before, True)
        elif word not in classes.filler:
            runs.append((place, (word, *before), negated or word in classes.negation))
    return runs


def _is_asserted(words: list[str], verb: Verb, segment: Segment, lexicon: Lexicon) -> bool:
    classes = lexicon.words
    subject, earlier = words[segment.start : verb.start], words[segment.scope : segment.start]
    if subject and subject[-1] in classes.relative and not is_assured(subject, classes):
        return verb.plain in classes.looking  # "the orders that were cancelled", but "what I retrieved"
    if not verb.affirmed:
        return classes.supposition.isdisjoint(subject) and "you" not in subject
    if verb.voice is Voice.OWN:
        is_main = all(word in classes.filler or word in classes.stress for word in subject)
        supposed = "if" in earlier or "si" in earlier
        return not supposed and (
            is_main or not (is_unasserted(subject, classes) or _is_embedded(subject, lexicon))
        )
    return not is_unasserted(earlier + subject, classes) and not _is_embedded(subject, lexicon)


def _is_embedded(subject: list[str], lexicon: Lexicon) -> bool:
    """As in "the point is that it was sent", or "the order you said was cancelled"."""
    classes = lexicon.words
    if is_assured(subject, classes):
        return False
    return any(word in classes.finite for word in subject) and (
        has_finite_verb(subject, classes) or subject[0] in classes.subject or subject[1:2] == ["is"]
    )


def _unframed(
    words: list[str], at: int, segment: Segment, previous: Verb | None, lexicon: Lexicon
) -> Verb | None:
    """A participle with no auxiliary: "and sent it", "Sent the email" or "Email sent"."""
    classes = lexicon.words
    plain = lexicon.forms[Form.PARTICIPLE].get(words[at])
    if not plain or at - segment.start > _LONGEST_HEADLINE or words[at] in classes.preposition:
        return None
    before = [
        word
        for word in words[segment.start : at]
        if word not in classes.filler and word not in classes.stress
    ]
    after = words[at + 1 : segment.end]
    has_object = bool(after) and (after[0] in classes.determiner or after[0] in OPAQUE)
    if (
        segment.is_clause
        and (before or not after or after[0] not in classes.determiner)
        and before != ["have"]
    ):
        return None
    if (
        not previous
        and has_object
        and segment.divider in classes.joiner
        and _is_of_self(words[segment.scope : at], lexicon)
    ):
        previous = Verb(at, at, plain, Voice.OWN)
    if previous and before in ([], ["have"]) and _continues(segment, after, lexicon):
        return Verb(at, at, plain, previous.voice, previous.affirmed, is_joined=True)
    if is_unasserted(words[segment.scope : at], classes) or _is_plain_form(
        words, at, before, segment, lexicon
    ):
        return None
    stressed = not classes.stress.isdisjoint(words[segment.start : segment.end])
    if words[segment.end : segment.end + 1] == [":"] and not (has_object or stressed):
        return None  # a label, such as "Updated total:"
    voice = (
        _voice_of_headline(before, after, segment, lexicon)
        if before
        else _voice_of_opening(words[at], after, segment, lexicon)
    )
    if voice is None:
        return None
    return Verb(
        at, at, plain, max(voice, Voice.PERFECT) if stressed else voice, classes.negation.isdisjoint(before)
    )


def _is_of_self(earlier: list[str], lexicon: Lexicon) -> bool:
    """Whether a verb after these words has the agent as its subject: "I found them and deleted them"."""
    classes = lexicon.words
    others = (classes.subject, classes.relative, classes.negation, classes.modal, classes.supposition)
    is_simple = not any(word in each for word in earlier[1:] for each in others)
    return earlier[:1] == ["i"] and is_simple and classes.finite.isdisjoint(set(earlier) - {"have"})


def _is_plain_form(words: list[str], at: int, before: list[str], segment: Segment, lexicon: Lexicon) -> bool:
    """Some participles are spelt like an order or a noun, as in "Set the date" and "a luggage set"."""
    if lexicon.forms[Form.PARTICIPLE][words[at]] != words[at] or words[segment.start] in _CHECKS:
        return False
    return not before or not (words[at] in lexicon.words.done or at + 1 < segment.end)


def _continues(segment: Segment, after: list[str], lexicon: Lexicon) -> bool:
    """After a comma, "scheduled for Friday" only describes."""
    classes = lexicon.words
    describes = bool(after) and after[0] in classes.preposition
    return segment.divider in classes.joiner or (segment.divider == "," and not describes)


def _voice_of_opening(verb: str, after: list[str], segment: Segment, lexicon: Lexicon) -> Voice | None:
    classes = lexicon.words
    describes = bool(after) and after[0] in classes.preposition and verb not in classes.done
    if segment.divider not in ("", *STOPS) and segment.divider not in classes.turn:
        return (
            Voice.STATE
            if segment.divider == "(" or (describes and segment.divider in classes.joiner)
            else None
        )
    is_value = segment.divider in (":", "|", "—") and not after  # "Status: cancelled"
    return Voice.STATE if is_value or describes else Voice.CLIPPED


def _voice_of_headline(
    before: list[str], after: list[str], segment: Segment, lexicon: Lexicon
) -> Voice | None:
    classes, participles = lexicon.words, lexicon.forms[Form.PARTICIPLE]
    if (
        segment.divider not in ("", *STOPS)
        or before[0] in classes.preposition
        or (before[-1],) in lexicon.frames[Form.PARTICIPLE]
    ):
        return None
    has_verb = before[0] in participles and before[0] not in classes.reference
    is_order = before[0] in lexicon.verbs and not classes.determiner.isdisjoint(before[1:2])
    if has_verb or is_order or any(word in classes.subject or word in classes.relative for word in before):
        return None
    if not after or after[0] in classes.stress:
        return Voice.PERFECT
    if after[0] not in classes.preposition or before[0] in classes.negation:
        return None
    is_bare = len(before) <= 2 and before[0] not in classes.determiner and before[0] not in OPAQUE
    return (
        Voice.PERFECT
        if is_bare and after[0] in classes.direction and not before[-1].endswith("s")
        else Voice.STATE
    )
