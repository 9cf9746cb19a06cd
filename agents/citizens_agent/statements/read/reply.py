"""The default reader: all the assertions of one message, by rules."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from citizens_agent.statements.read.acts import acts_in
from citizens_agent.statements.read.assertion import Assertion, Reading, Topic
from citizens_agent.statements.read.clauses import is_unasserted
from citizens_agent.statements.read.lexicon import Form, Lexicon, lexicon_of
from citizens_agent.statements.read.passages import Shape, passages
from citizens_agent.statements.read.quoting import Quoter
from citizens_agent.statements.read.runs import runs_in
from citizens_agent.statements.read.settings import Said, Setting, said_in
from citizens_agent.statements.read.typed import typed_results
from citizens_agent.statements.read.unwrap import unwrap
from citizens_agent.statements.read.values import values_in_sentence

LONGEST_MESSAGE = 1_000_000  # characters
LONGEST_SENTENCE = 400  # words

# A comment of a template, and words that only delay the verb. Blanks of no width take their place.
_UNSAID = re.compile(r"<!--(?:(?!<!--|-->).){0,5000}-->|\b(?:went|gone)\s+ahead\s+and\b", re.DOTALL)


class RuleReader:
    """`says` has the phrases that claim each tool, from the checks file."""

    def __init__(self, says: Mapping[str, Sequence[str]] | None = None) -> None:
        listed = ((phrase, tool) for tool, phrases in (says or {}).items() for phrase in phrases)
        self._says = {_spaced(phrase): tool for phrase, tool in listed if phrase.strip()}

    def read(self, message: str) -> Reading:
        if len(message) > LONGEST_MESSAGE:
            return Reading(message, (), skipped=1)
        unwrapped = unwrap(message)
        text = _UNSAID.sub(lambda found: "\u200b" * len(found[0]), unwrapped.text)
        found, quoter = passages(text), Quoter(message, unwrapped)
        prose = [passage for passage in found if passage.shape is not Shape.TOO_DEEP]
        typed = list(typed_results(message, prose)) if unwrapped.text is message else []
        assertions, skipped = list(typed), len(found) - len(prose)
        for said in said_in(text, prose, lexicon_of(text), reads_all=bool(self._says)):
            if len(said.sentence.words) > LONGEST_SENTENCE:
                skipped += 1
            elif not any(each.start <= said.sentence.start < each.end for each in typed):
                assertions += self._in_sentence(said, quoter)
        return Reading(message, tuple(sorted(assertions, key=lambda each: each.start)), skipped)

    def _in_sentence(self, said: Said, quoter: Quoter) -> list[Assertion]:
        runs = list(runs_in(said, quoter))
        acts = [act for act in acts_in(said, quoter) if not _only_repeats(act, runs)]
        if self._says:
            acts = _with_phrases(self._says, said, acts, quoter)
        if any(each.topic is not Topic.DONE for each in (*acts, *runs)):
            return [*acts, *runs]
        values = list(values_in_sentence(said, quoter))
        return values or acts or list(_general(said, quoter))


def _spaced(text: str) -> str:
    return " ".join(text.lower().split())


def _with_phrases(
    says: Mapping[str, str], said: Said, acts: list[Assertion], quoter: Quoter
) -> list[Assertion]:
    """A clause with such a phrase claims the phrase's tool. A phrase with no verb of an act is one itself."""
    spoken, lexicon = _spaced(quoter.text[said.sentence.start : said.sentence.end]), said.lexicon
    for phrase, tool in says.items():
        before, has_it, _ = spoken.partition(phrase)
        if having := [act for act in acts if phrase in _spaced(act.quote)]:
            acts = [replace(act, topic=Topic.ACT, tool=tool) if act in having else act for act in acts]
        elif (
            has_it
            and said.setting is Setting.PLAIN
            and phrase.split()[0] not in lexicon.forms[Form.PARTICIPLE]
        ):
            words = before.replace("n't", " not").replace(",", " ").split()
            if not is_unasserted(words, lexicon.words):
                place, affirmed = quoter.place(said.sentence), lexicon.words.negation.isdisjoint(words[-4:])
                acts = [*acts, Assertion(*place[:3], Topic.ACT, place.details, affirmed, tool=tool)]
    return acts


def _only_repeats(act: Assertion, runs: list[Assertion]) -> bool:
    """As "succeeded" does in "the build succeeded"."""
    is_vague = act.topic is Topic.DONE or "do" in act.deeds or act.verb == "succeed"
    return is_vague and any(run.start < act.end and act.start < run.end for run in runs)


def _general(said: Said, quoter: Quoter) -> Iterator[Assertion]:
    """Wording that has no verb of an act: "Done!", "All set", "The PR now has the fix"."""
    lexicon = said.lexicon
    words, classes = said.sentence.words, lexicon.words
    spoken = " ".join(words)
    is_pushed = lexicon.phrases.pushed.search(spoken)
    if not (
        is_pushed
        or lexicon.phrases.success.search(spoken)
        or (len(words) < 4 and _is_bare_done(words, lexicon))
    ):
        return
    if (
        said.setting is not Setting.PLAIN
        or is_unasserted(words, classes)
        or not classes.negation.isdisjoint(words)
    ):
        return
    place = quoter.place(said.sentence)
    if is_pushed:
        yield Assertion(*place[:3], Topic.ACT, deeds=frozenset(["push"]), verb="push")
    else:
        yield Assertion(*place[:3], Topic.DONE, words=tuple(words))


def _is_bare_done(words: list[str], lexicon: Lexicon) -> bool:
    classes = lexicon.words
    rest = set(words) - classes.filler - classes.stress - classes.determiner
    return len(rest) == 1 and rest <= classes.done
