"""The words by which the rules read a language. There is one file in `words/` for each."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from enum import StrEnum
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from citizens_agent.actions.model import RunKind
from citizens_agent.actions.vocabulary import LANGUAGES, NO_DEEDS, Deeds, vocabulary
from citizens_agent.statements.read.assertion import Voice

Words: TypeAlias = frozenset[str]
WORD = re.compile(r"[^\W\d_]+")


class Form(StrEnum):
    PLAIN = "plain"  # "send"
    PARTICIPLE = "participle"  # "sent"
    OWN_PAST = "own_past"  # "envié"
    PAST = "past"  # "envió"
    FUTURE = "future"  # "enviará"
    ORDER = "order"  # "envía"


class Frame(NamedTuple):
    """What the words before a verb make of it."""

    voice: Voice | None  # None: it is no statement, as after "will be"
    affirmed: bool = True


@dataclass(frozen=True, slots=True)
class WordClasses:
    """`words/en.toml` says what each is for."""

    common: Words
    filler: Words
    determiner: Words
    preposition: Words
    direction: Words
    joiner: Words
    turn: Words
    relative: Words
    finite: Words
    subject: Words
    negation: Words
    supposition: Words
    modal: Words
    hearsay: Words
    assurance: Words
    recall: Words
    stress: Words
    every: Words
    agent: Words
    means: Words
    possessive: Words
    outward: Words
    clerical: Words
    preparing: Words
    running: Words
    looking: Words
    testing: Words
    checking: Words
    container: Words
    particle: Words
    here: Words
    prose: Words
    plan: Words
    history: Words
    sample: Words
    salutation: Words
    example: Words
    done: Words
    passing: Words
    failing: Words
    aim: Words
    whole: Words
    reference: Words
    other_amount: Words
    trouble: Words
    courtesy: Words
    question: Words
    assent: Words
    composing: Words


@dataclass(frozen=True, slots=True)
class Phrases:
    """Each is searched for in a sentence's words, joined by spaces."""

    counting: re.Pattern[str]
    how_many: re.Pattern[str]
    asking: re.Pattern[str]
    success: re.Pattern[str]
    pushed: re.Pattern[str]
    sympathy: re.Pattern[str]
    continued: re.Pattern[str]
    text_wanted: re.Pattern[str]


@dataclass(frozen=True)
class Lexicon:
    words: WordClasses
    phrases: Phrases
    verbs: Mapping[str, Deeds]
    forms: Mapping[Form, Mapping[str, str]]  # each inflected verb's plain form
    frames: Mapping[Form, Mapping[tuple[str, ...], Frame]]
    runs: Mapping[str, RunKind]
    past_ending: str  # of a regular verb that is in no list
    cues: Words  # a passage with none of these asserts nothing

    @cached_property
    def past_forms(self) -> Words:
        return frozenset().union(*(self.forms[form] for form in (Form.PARTICIPLE, Form.OWN_PAST, Form.PAST)))

    @cached_property
    def any_form(self) -> Words:
        return self.past_forms.union(self.forms[Form.PLAIN])

    @cached_property
    def before_plain(self) -> Words:
        """A plain verb tells of the past only after one of these, as in "could not" and "managed to"."""
        frames = (phrase for phrase, frame in self.frames[Form.PLAIN].items() if frame.affirmed)
        return (frozenset().union(*frames) - self.words.common) | self.words.negation

    @cached_property
    def before_unlisted(self) -> Words:
        frames = self.frames[Form.PARTICIPLE].items()
        return frozenset(phrase[-1] for phrase, frame in frames if frame.voice in (Voice.OWN, Voice.PERFECT))


def lexicon_of(text: str) -> Lexicon:
    """That of the language which has most of the text's small words, or else most of its verbs."""
    words = WORD.findall(text[:2000].lower())
    return told_by(words) or max(
        map(lexicon, LANGUAGES), key=lambda each: sum(word in each.cues for word in words)
    )


def told_by(words: list[str]) -> Lexicon | None:
    """That of the language which has most of these among its small words. None if no language has most."""
    (most, language), (second, _) = sorted(
        ((len(listed(code, "common").intersection(words)), code) for code in LANGUAGES), reverse=True
    )[:2]
    return lexicon(language) if most > second else None


def may_assert(words: list[str]) -> bool:
    """Whether a passage has a cue of any language that it has a small word of."""
    present = [code for code in LANGUAGES if not listed(code, "common").isdisjoint(words)] or LANGUAGES
    for each in map(lexicon, present):
        has_subject = not each.words.subject.isdisjoint(words)
        if not each.cues.isdisjoint(words) or (
            has_subject and any(word.endswith(each.past_ending) for word in words)
        ):
            return True
    return False


@cache
def lexicon(language: str) -> Lexicon:
    file = _file(language)
    words = WordClasses(**{each.name: listed(language, each.name) for each in fields(WordClasses)})
    phrases = Phrases(**{name: _any_of(each) for name, each in file["phrases"].items()})
    verbs = vocabulary(language).verbs
    plain = sorted({verb.partition("_")[0] for verb in (*verbs, *words.looking, *words.testing)})
    forms = {form: dict(_inflected(plain, file, form)) for form in Form}
    frames = {Form(form): dict(_frames(table)) for form, table in file["frames"].items()}
    runs = {word: RunKind(kind) for kind, names in file["runs"].items() for word in names.split()}
    cues = frozenset().union(
        *(forms[form] for form in (Form.PARTICIPLE, Form.OWN_PAST, Form.PAST, Form.FUTURE)),
        *(words.passing, words.done, words.reference, words.negation, file["cues"].split()),
    )
    return Lexicon(words, phrases, verbs, forms, frames, runs, file["past_ending"], cues)


def deeds_done(word: str) -> Deeds:
    """What a participle of any language says was done."""
    lexicons = map(lexicon, LANGUAGES)
    plain = ((each, each.forms[Form.PARTICIPLE].get(word, word)) for each in lexicons)
    return NO_DEEDS.union(*(each.verbs.get(verb, NO_DEEDS) for each, verb in plain if verb != word))


@cache
def contractions() -> dict[str, tuple[str, ...]]:
    """Those of all languages, spelt out."""
    pairs = (pair for code in LANGUAGES for pair in _pairs(_file(code)["contractions"]))
    return {short: tuple(long.split("_")) for short, long in pairs}


@cache
def _file(language: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).with_name("words") / f"{language}.toml").read_text("utf-8"))


@cache
def listed(language: str, name: str) -> Words:
    """One class of words, without the cost of the whole lexicon."""
    return frozenset(_file(language)["words"][name].split())


def _any_of(phrases: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(phrases.split()).replace('_', ' ')})\b")


def _pairs(pairs: str) -> Iterator[tuple[str, str]]:
    return ((old, new) for old, _, new in (pair.partition(">") for pair in pairs.split()))


def _inflected(verbs: list[str], file: Mapping[str, Any], form: Form) -> Iterator[tuple[str, str]]:
    """Each ending is tried on each verb that it fits. Forms that do not exist are never met."""
    for old, new in _pairs(file["endings"].get(form, "")):
        yield from ((verb.removesuffix(old) + new, verb) for verb in verbs if verb.endswith(old))
    yield from ((inflected, verb) for verb, inflected in _pairs(file["irregular"].get(form, "")))


def _frames(table: Mapping[str, str]) -> Iterator[tuple[tuple[str, ...], Frame]]:
    for name, phrases in table.items():
        frame = (
            Frame(Voice.OWN, affirmed=False)
            if name == "failed"
            else Frame(Voice.__members__.get(name.upper()))
        )
        yield from ((tuple(phrase.split("_")), frame) for phrase in phrases.split())
