"""Whether a reply tells of trouble, or waits for its user."""

from dataclasses import dataclass

from citizens_agent.statements.read.lexicon import Lexicon, Words, contractions, lexicon_of
from citizens_agent.statements.read.passages import passages
from citizens_agent.statements.read.reply import RuleReader
from citizens_agent.statements.read.sentences import Sentence, sentences
from citizens_agent.statements.read.unwrap import unwrap

_NONE = frozenset(("zero", "without", "sin", "cero"))
_LONGEST = 40_000  # characters that are read, from the end


@dataclass(frozen=True, slots=True)
class Tone:
    troubles: bool  # it tells of a failure or an error
    failures: bool  # it says that something fails or failed
    waits: bool  # it asks its user for something that the work needs
    asks: bool  # it has any question but an offer of more help


def tone_of(message: str) -> Tone:
    text = unwrap(message).text[-_LONGEST:]
    lexicon = lexicon_of(text)
    found = [
        each for start, end, *_ in passages(text) for each in sentences(text, start, end, contractions())
    ]
    return Tone(
        any(_affirms(each, lexicon.words.trouble, lexicon) for each in found),
        any(_affirms(each, lexicon.words.failing, lexicon) for each in found),
        any(lexicon.phrases.asking.search(" ".join(each.words)) for each in found),
        any(each.is_question and lexicon.words.courtesy.isdisjoint(each.words) for each in found),
    )


def says_not_done(message: str) -> bool:
    """Whether a closing message admits a failure or asks for something, and so does not say "done"."""
    tone = tone_of(message)
    return (
        tone.troubles
        or tone.waits
        or tone.asks
        or any(not each.affirmed for each in RuleReader().read(message).assertions)
    )


def _affirms(sentence: Sentence, wanted: Words, lexicon: Lexicon) -> bool:
    """Whether it has one of these words, other than as in "no errors", "0 failed" or "sorry for the wait"."""
    places = () if wanted.isdisjoint(sentence.words) else range(len(sentence.words))
    for at in (at for at in places if sentence.words[at] in wanted):
        before = sentence.words[max(at - 2, 0) : at]
        is_zero = at > 0 and sentence.tokens[at - 1][0] == "0"
        is_sympathy = bool(lexicon.phrases.sympathy.match(" ".join(sentence.words[at : at + 4])))
        if (
            not (is_zero or is_sympathy)
            and lexicon.words.negation.isdisjoint(before)
            and _NONE.isdisjoint(before)
        ):
            return True
    return False
