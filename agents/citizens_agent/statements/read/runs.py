"""Clauses that say that a run passed: "all 12 tests pass", "lint and typecheck are clean"."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from citizens_agent.actions.model import RunKind
from citizens_agent.details.kinds import DetailKind
from citizens_agent.statements.read.assertion import Assertion, Topic
from citizens_agent.statements.read.clauses import STOPS, is_unasserted
from citizens_agent.statements.read.lexicon import Lexicon
from citizens_agent.statements.read.quoting import Quoter
from citizens_agent.statements.read.sentences import CODE, NAME, NUMBER
from citizens_agent.statements.read.settings import Said, Setting

_FURTHEST = 14  # words from a run's name to the word that says that it passed
_BETWEEN = frozenset(
    (NUMBER, "(", ")", ":", "|", "—", "→", "check", "checks", "checking", "verified", "run", "cases")
)
_ORDINARY = frozenset(("test", "tests", "spec", "specs", "suite", "build", "lint", "types", "tipos"))
_ELSEWHERE = frozenset(("in", "on", "for", "under", "except", "en", "para", "salvo", "excepto"))
_TOWARDS_WORK = frozenset(("up", "through", "out"))  # "clean up", "pass through"


def runs_in(said: Said, quoter: Quoter) -> Iterator[Assertion]:
    lexicon = said.lexicon
    words, classes = said.sentence.words, lexicon.words
    is_reported = said.setting is Setting.PLAIN or words[0] in classes.stress
    if not is_reported or classes.passing.isdisjoint(words):
        return
    words = [_as_a_run(said, at, lexicon) if word == CODE else word for at, word in enumerate(words)]
    taken = 0  # the words before this belong to an earlier clause
    for at, word in enumerate(words):
        if word not in classes.passing or at < taken or _has_object(words, at, lexicon):
            continue
        names, first = _subjects(words, at, taken, lexicon)
        if names and not _is_a_wish(words, first, names[0], lexicon):
            taken = _clause_end(words, at, lexicon)
            if (classes.supposition - {"after"}).isdisjoint(words[at:taken]):
                yield from _assertions(said, words, names, (first, at, taken), quoter)


def _as_a_run(said: Said, at: int, lexicon: Lexicon) -> str:
    """A command stands for the run that it names. A lone `build` may be a function."""
    parts = _code(said, at).replace(":", " ").split()
    is_a_command = len(parts) > 1 or _ORDINARY.isdisjoint(parts)
    return next((part for part in parts[:4] if part in lexicon.runs), CODE) if is_a_command else CODE


def _code(said: Said, at: int) -> str:
    sentence = said.sentence
    return " ".join(sentence.tokens[at][0].strip("`").split()) if sentence.words[at] == CODE else ""


def _is_a_wish(words: list[str], first: int, name: int, lexicon: Lexicon) -> bool:
    """As in "verify that the tests pass" and "to make the tests pass"."""
    earlier = reversed(words[max(first - 3 * _FURTHEST, 0) : first])
    before = list(takewhile(lambda word: word not in STOPS, earlier))[::-1]
    return is_unasserted(before + words[first:name], lexicon.words) or not lexicon.words.aim.isdisjoint(
        before[-3:]
    )


def _has_object(words: list[str], at: int, lexicon: Lexicon) -> bool:
    """As "passes the value" and "a clean build" have."""
    following = words[at + 1] if at + 1 < len(words) else ""
    is_object = (
        following in lexicon.words.determiner or following in (CODE, NAME) or following in lexicon.runs
    )
    return is_object or following in _TOWARDS_WORK


def _subjects(words: list[str], at: int, limit: int, lexicon: Lexicon) -> tuple[list[int], int]:
    """The places of the runs that are said to pass, and where their phrase starts."""
    classes = lexicon.words
    names: list[int] = [at] if words[at] in lexicon.runs else []
    first = at
    for place in range(at - 1, max(limit, at - _FURTHEST) - 1, -1):
        word = words[place]
        if word in lexicon.runs:
            names.insert(0, place)
        elif word in classes.joiner or word == ",":
            if not names or not any(each in lexicon.runs for each in words[max(place - 3, limit) : place]):
                break
        elif names and names[0] != at:
            if not _may_qualify(word, lexicon):
                break
        elif not (
            word in _BETWEEN or word in classes.filler or word in classes.stress or _links(word, lexicon)
        ):
            break
        first = place
    return names, first


def _links(word: str, lexicon: Lexicon) -> bool:
    classes = lexicon.words
    is_auxiliary = word in classes.finite and word not in classes.modal
    return is_auxiliary or word in classes.negation or word in classes.whole or word in ("en", "remain")


def _may_qualify(word: str, lexicon: Lexicon) -> bool:
    classes = lexicon.words
    stops = (STOPS, classes.finite, classes.turn, classes.relative, classes.subject, classes.passing)
    return word not in "()" and not any(word in each for each in stops)


def _clause_end(words: list[str], at: int, lexicon: Lexicon) -> int:
    """It takes in a count in brackets, and a qualification such as "on Linux"."""
    classes, depth = lexicon.words, 0
    for place in range(at + 1, min(at + _FURTHEST, len(words))):
        word = words[place]
        depth += (word == "(") - (word == ")")
        divides = word in STOPS or word == "," or word in classes.joiner or word in classes.turn
        if depth < 0 or (not depth and divides):
            return place
    return min(at + _FURTHEST, len(words))


def _assertions(
    said: Said, words: list[str], names: list[int], extent: tuple[int, int, int], quoter: Quoter
) -> Iterator[Assertion]:
    lexicon, classes = said.lexicon, said.lexicon.words
    first, at, after = extent
    place = quoter.place(said.sentence, first, after)
    commands = {
        lexicon.runs[words[name]]: _code(said, name) for name in sorted(names, key=lambda n: _code(said, n))
    }
    plain = (classes.whole, classes.filler, classes.stress, classes.finite, lexicon.runs, _BETWEEN, {","})
    qualifiers = [word for word in words[first:at] if not any(word in each for each in plain)]
    if (
        after > at + 2 and words[at + 1] in _ELSEWHERE and words[at + 2] != NUMBER
    ):  # "in CI", but not "in 2 s"
        qualifiers += words[at + 2 : after]
    assertion = Assertion(
        *place[:3],
        Topic.RUN,
        affirmed=classes.negation.isdisjoint(words[first:at]),
        head=tuple(qualifiers),
        words=tuple(words[first:after]),
        every=not qualifiers and not classes.every.isdisjoint(words[first:at]),
        recalls=not (classes.recall - classes.whole).isdisjoint(words[first:after]),
    )
    for kind, command in commands.items():
        wanted = (DetailKind.COUNT, DetailKind.PATH) if kind is RunKind.TESTS else ()
        details = tuple(v for v in place.details if v.kind in wanted and v.text not in command)
        yield replace(assertion, run=kind, command=command, details=details)
