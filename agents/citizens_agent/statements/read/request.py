"""What the user asked for. It tells an act that takes a call from one that a reply can do by itself."""

from dataclasses import dataclass

from citizens_agent.actions.vocabulary import LANGUAGES, NO_DEEDS, Deeds, deeds_named
from citizens_agent.details.found import fold
from citizens_agent.statements.read.lexicon import WORD, Form, Lexicon, contractions, lexicon_of, listed
from citizens_agent.statements.read.sentences import Sentence, sentences

_LONGEST = 4000  # characters: the order is at the start of a long message, or at its end


@dataclass(frozen=True, slots=True)
class Request:
    ordered: Deeds = NO_DEEDS
    offered: Deeds = NO_DEEDS  # all that it names in any way, which a yes to it would ask for
    told: Deeds = NO_DEEDS  # what the user says was done
    words: frozenset[str] = frozenset()  # folded
    only_asks: bool = False
    wants_text: bool = False
    asks_how_many: bool = False
    assents: bool = False
    continues: bool = False  # it takes up an earlier conversation


def read_request(message: str) -> Request:
    text = (
        message if len(message) <= _LONGEST else f"{message[: _LONGEST // 2]}.\n{message[-_LONGEST // 2 :]}"
    )
    lexicon = lexicon_of(text)
    found = list(sentences(text, 0, len(text), contractions()))
    classes, participles = lexicon.words, lexicon.forms[Form.PARTICIPLE]
    words = [word for sentence in found for word in sentence.words]
    ordered = NO_DEEDS.union(*(_ordered(sentence, lexicon) for sentence in found))
    told = (
        lexicon.verbs.get(participles[word], NO_DEEDS)
        for word in words
        if participles.get(word, word) != word
    )
    spoken = " ".join(words)
    return Request(
        ordered,
        NO_DEEDS.union(*(deeds_named(fold(word)) | lexicon.verbs.get(word, NO_DEEDS) for word in words)),
        NO_DEEDS.union(*told),
        frozenset(WORD.findall(fold(text))),
        only_asks=not ordered
        and any(each.is_question or each.words[0] in classes.question for each in found),
        wants_text=any(not listed(code, "composing").isdisjoint(words) for code in LANGUAGES)
        or bool(lexicon.phrases.text_wanted.search(spoken)),
        asks_how_many=bool(lexicon.phrases.how_many.search(spoken)),
        continues=bool(lexicon.phrases.continued.search(spoken)),
        assents=not classes.assent.isdisjoint(words[:3]),
    )


def _tells(sentence: Sentence, lexicon: Lexicon) -> bool:
    """Whether the user only says what they did themselves, as in "I rebooted and reset it"."""
    words = [word for word in sentence.words if word not in lexicon.words.filler and word != "have"]
    is_past = (
        words[0] in ("i", "we", "he", "hemos") and words[1] in lexicon.past_forms if len(words) > 1 else False
    )
    return is_past and lexicon.words.modal.isdisjoint(words)


def _ordered(sentence: Sentence, lexicon: Lexicon) -> Deeds:
    """The deeds of its plain verbs, and of nouns such as "a refund", unless it only asks or forbids."""
    classes, words = lexicon.words, [word for word in sentence.words if word != "¿"]
    if (words and words[0] in classes.question and sentence.is_question) or _tells(sentence, lexicon):
        return NO_DEEDS
    deeds, orders = NO_DEEDS, lexicon.forms[Form.ORDER]
    for at, word in enumerate(words):
        before = words[max(at - 3, 0) : at]
        if not classes.negation.isdisjoint(before):
            continue
        if before and before[-1] in classes.determiner and before[-1] not in classes.subject:
            deeds |= deeds_named(fold(word)) if before[-1] in ("a", "an", "un", "una") else NO_DEEDS
        elif plain := orders.get(word) or orders.get(fold(word)):
            pairs = (lexicon.verbs.get(f"{plain}_{after}", NO_DEEDS) for after in words[at + 1 : at + 3])
            deeds = deeds.union(lexicon.verbs.get(plain, NO_DEEDS), *pairs)
    return deeds
