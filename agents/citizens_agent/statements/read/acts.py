"""Clauses that say that something was done, or was not: "I sent it", "your booking has been cancelled"."""

from collections.abc import Iterator
from itertools import takewhile

from citizens_agent.actions.model import RunKind
from citizens_agent.actions.vocabulary import DO, NO_DEEDS, Deeds, deeds_named, things_named
from citizens_agent.details.found import fold
from citizens_agent.details.kinds import DetailKind
from citizens_agent.statements.read.assertion import Assertion, Topic, Voice
from citizens_agent.statements.read.clauses import STOPS, Segment, is_assured, segments_of
from citizens_agent.statements.read.lexicon import Lexicon, deeds_done
from citizens_agent.statements.read.quoting import Quoted, Quoter
from citizens_agent.statements.read.sentences import NUMBER, OPAQUE
from citizens_agent.statements.read.settings import Said, Setting
from citizens_agent.statements.read.verbs import Verb, may_have_verb, verb_of

_GIT = frozenset(("commit", "push"))
_PRESENT = frozenset(("can", "am", "puedo", "puede", "es"))
_TRANSACTIONS = frozenset(("refund", "pay", "cancel", "book"))


def acts_in(said: Said, quoter: Quoter) -> Iterator[Assertion]:
    lexicon = said.lexicon
    words = said.sentence.words
    segments = segments_of(words, lexicon.words) if may_have_verb(words, lexicon) else []
    verbs: dict[int, Verb] = {}
    verb = None
    for place, segment in enumerate(segments):
        if found := verb_of(words, segment, verb, lexicon):
            verbs[place] = found
        verb = found or (None if segment.is_clause or segment.divider in STOPS else verb)
    head: list[str] = []
    for place, verb in verbs.items():
        first, after = _extent(segments, place, verbs, lexicon)
        own_head = _head(words, verb, first, after, lexicon)
        shares = verb.is_joined and (verb.voice < Voice.CLIPPED or not own_head) and verb.plain not in _GIT
        head = head if shares else own_head
        if _is_statement(said, verb, after, lexicon) and (
            act := _assertion(said, verb, head, (first, after), quoter)
        ):
            yield act


def _extent(segments: list[Segment], place: int, verbs: dict[int, Verb], lexicon: Lexicon) -> tuple[int, int]:
    """The clause takes in the segments around its verb that are no clauses themselves."""

    def is_loose(at: int) -> bool:
        return at not in verbs and not segments[at].is_clause

    first = last = place
    apart = {";", *lexicon.words.turn, *(STOPS if verbs[place].voice is Voice.OWN else ())}
    lacks_subject = verbs[place].start == segments[place].start and not verbs[place].is_joined
    if lacks_subject or place <= min(verbs):
        while first and is_loose(first - 1) and segments[first].divider not in apart:
            first -= 1
    while (
        last + 1 < len(segments)
        and is_loose(last + 1)
        and segments[last + 1].divider not in lexicon.words.turn
    ):
        last += 1
    return segments[first].start, segments[last].end + (last + 1 == len(segments))


def _head(words: list[str], verb: Verb, first: int, after: int, lexicon: Lexicon) -> list[str]:
    """What was acted on: the subject of a passive, or else the object."""
    classes = lexicon.words
    subject = words[first : verb.start]
    openers = (at for at, word in enumerate(subject[:-1]) if word in STOPS or word in ("that", "que"))
    named = _phrase(subject, lexicon)
    opener = max(openers, default=-1)
    if opener >= 0 and (subject[opener] in STOPS or is_assured(subject, classes)):
        named = _phrase(subject[opener + 1 :], lexicon)
    is_passive = verb.voice < Voice.CLIPPED and words[verb.start] not in classes.subject
    if is_passive and not classes.filler.issuperset(named):
        return named
    return list(
        takewhile(lambda word: word not in classes.joiner, _phrase(words[verb.at + 1 : after], lexicon))
    )


def _phrase(words: list[str], lexicon: Lexicon) -> list[str]:
    """The words up to the first that starts another phrase. The "of" in "all of them" does not."""
    classes = lexicon.words
    if len(words) > 2 and words[0] in classes.determiner and words[1] in ("of", "de"):
        words = words[2:]
    elif len(words) > 1 and words[0] == "that" and classes.finite.isdisjoint(words):
        words = words[1:]
    ends = (classes.preposition, classes.relative, STOPS, (",", "("))
    return list(takewhile(lambda word: not any(word in each for each in ends), words))


def _is_statement(said: Said, verb: Verb, after: int, lexicon: Lexicon) -> bool:
    classes, rest = lexicon.words, said.sentence.words[verb.at + 1 : after]
    if verb.voice is not Voice.OWN and said.setting is not Setting.PLAIN:
        return said.setting is Setting.PLAN and "successfully" in said.sentence.words
    only_checked = rest[:1] == ["sure"] or (rest[:1] == ["that"] and not classes.finite.isdisjoint(rest))
    doers = (rest[at + 1] for at, word in enumerate(rest[:-1]) if word in classes.agent)
    by_another = any(d not in classes.means and d != NUMBER and not d.endswith("ing") for d in doers)
    return not only_checked and (verb.voice >= Voice.CLIPPED or not by_another)


def _assertion(
    said: Said, verb: Verb, head: list[str], extent: tuple[int, int], quoter: Quoter
) -> Assertion | None:
    lexicon, classes = said.lexicon, said.lexicon.words
    words, rest = said.sentence.words[slice(*extent)], said.sentence.words[verb.at + 1 : extent[1]]
    plain = _with_particle(verb.plain, rest, lexicon)
    nouns = [fold(word) for word in head if word not in classes.determiner and word not in OPAQUE]
    place = quoter.place(said.sentence, *extent)
    deeds = _deeds_by_details(said.sentence.words[verb.at], rest, place, lexicon) or _deeds(
        plain, nouns, verb, lexicon
    )
    outward = plain in classes.outward or (deeds != lexicon.verbs.get(plain) and bool(deeds & _TRANSACTIONS))
    run = _run_named(plain, head, verb, lexicon)
    topic = Topic.RUN if run else _topic(plain, deeds, verb, lexicon)
    if topic is None or (topic is Topic.ACT and _is_prose(nouns, lexicon) and not (outward or place.details)):
        return None
    is_bare_git = (
        bool(deeds & _GIT) and verb.voice is Voice.STATE and verb.start == verb.at
    )  # "Pushed to main"
    return Assertion(
        *place[:3],
        topic,
        place.details,
        affirmed=verb.affirmed and classes.negation.isdisjoint(head[:1]),
        voice=Voice.CLIPPED if is_bare_git else verb.voice,
        deeds=deeds,
        verb=plain,
        head=tuple(nouns),
        words=tuple(fold(word) for word in words if word.isalpha() and word not in classes.common),
        every=not classes.every.isdisjoint(words),
        recalls=not classes.recall.isdisjoint(words),
        stressed=not classes.stress.isdisjoint(words),
        outward=outward,
        is_the_users=not classes.possessive.isdisjoint(head),
        clerical=plain in classes.clerical,
        prepares=plain in classes.preparing or _is_figurative(rest, plain, lexicon),
        is_past=_PRESENT.isdisjoint(said.sentence.words[verb.start : verb.at]),
        run=run,
    )


def _deeds_by_details(verb: str, rest: list[str], place: Quoted, lexicon: Lexicon) -> Deeds:
    """A commit is told of by "Fixed in 1a2b3c4", and a payment by "sent $40"."""
    kinds = [value.kind for value in place.details]
    if verb in lexicon.words.done and DetailKind.COMMIT in kinds:
        return frozenset(["commit"])
    is_sum = rest[:1] == [NUMBER] and kinds[:1] == [DetailKind.MONEY] and not any(map(things_named, rest[:3]))
    return frozenset(["pay", "send"]) if is_sum and "send" in deeds_done(verb) else NO_DEEDS


def _run_named(plain: str, head: list[str], verb: Verb, lexicon: Lexicon) -> RunKind | None:
    """As in "I ran the tests"."""
    is_run = plain in lexicon.words.running and verb.voice >= Voice.CLIPPED
    return next(filter(None, map(lexicon.runs.get, head)), None) if is_run else None


def _is_prose(nouns: list[str], lexicon: Lexicon) -> bool:
    last = "".join(nouns[-1:])
    return not lexicon.words.prose.isdisjoint((last, last[:-1])) and not things_named(last)


def _is_figurative(rest: list[str], plain: str, lexicon: Lexicon) -> bool:
    """As "added up the cards" is, and "sent the details above" and "removed it from the list" are."""
    classes = lexicon.words
    has_particle = "_" not in plain and not classes.particle.isdisjoint(rest[:1])
    places = (
        rest[at + 2]
        for at in range(len(rest) - 2)
        if rest[at] in classes.preposition and rest[at + 1] not in classes.possessive
    )
    return (
        has_particle
        or not classes.here.isdisjoint(rest)
        or (plain not in classes.outward and not classes.prose.isdisjoint(places))
    )


def _with_particle(plain: str, rest: list[str], lexicon: Lexicon) -> str:
    """`turn_off` for "turned off the lights" and "turned the lights off"."""
    pairs = (f"{plain}_{word}" for word in (*rest[:2], *rest[-1:]))
    return next((pair for pair in pairs if pair in lexicon.verbs or pair in lexicon.words.looking), plain)


def _deeds(plain: str, nouns: list[str], verb: Verb, lexicon: Lexicon) -> Deeds:
    """A light verb takes its deed from its object, as in "processed the refund" and "a refund request"."""
    deeds = lexicon.verbs.get(plain, NO_DEEDS)
    if plain in lexicon.words.checking and verb.voice >= Voice.CLIPPED:
        return frozenset([DO])
    own = [noun for noun in nouns if noun not in lexicon.words.container]
    named = NO_DEEDS.union(*map(deeds_named, own[-1:]))
    if DO in deeds and named:
        return named | (deeds & {"create", "submit"})
    return deeds | named if deeds & {"create", "submit"} else deeds


def _topic(plain: str, deeds: Deeds, verb: Verb, lexicon: Lexicon) -> Topic | None:
    classes = lexicon.words
    if plain in classes.looking and not deeds:
        return Topic.LOOKUP if verb.voice is Voice.OWN and verb.affirmed else None
    if plain in classes.testing or deeds in ({DO}, {DO, "close"}):
        return Topic.DONE if verb.voice >= Voice.PERFECT and verb.affirmed else None
    return Topic.ACT
