"""A passage as sentences, and each sentence as words with their places."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

# What stands for a stretch that is not read word by word.
CODE, QUOTED, NAME, NUMBER = "<code>", "<quoted>", "<name>", "<number>"
OPAQUE = frozenset((CODE, QUOTED, NAME, NUMBER))

_TOKEN = re.compile(
    r"(?P<code>``[^`]{1,500}``|`[^`]{1,500}`)"
    r"|(?P<quoted>(?<![\w\"])\"[^\"]{1,600}\"|“[^“”]{1,600}”|«[^«»]{1,600}»|(?<![\w'])'[^']{1,300}'(?!\w)"
    r"|‘[^‘’]{1,300}’|~~[^~]{1,600}~~)"
    r"|(?P<word>[^\W\d_]+(?:['’-][^\W\d_]+)*)(?![\w@]|[./\\-]\w|://|\\_)"
    r"|(?P<number>[$€£]?\d+(?:[.,:/]\d+)*)(?![\w@]|[-.]\w)"
    r"|(?P<name>(?<=\])\([^\s()]{1,500}\)|https?://[^\s)]*[^\s).,;*]|[#~./]*[^\W_](?:[\w@./\\+-]*[^\W_])?)"
    r"|(?P<mark>\[[ xX]\]|--|(?<=\s)-(?=\s)|[.!?,;:()|&—–→✅✓✔☑❌✗✘•¿])"
)
_STANDS_FOR = {"code": CODE, "quoted": QUOTED, "name": NAME, "number": NUMBER}
_MARKS = {"[x]": "✓", "[X]": "✓", "[ ]": "❌", "✗": "❌", "✘": "❌", "--": "—", "-": "—", "–": "—"}
_SHORT_FORMS = frozenset(("mr", "mrs", "ms", "dr", "sr", "sra", "st", "vs", "approx", "ej", "e.g", "i.e"))
_LABEL = re.compile(r"[*_]{0,2}[A-ZÁÉÍÓÚ][\w'’/#()-]{0,30}(?: [\w'’/#()-]{1,30}){0,4}[*_]{0,2}:(?!\d|//)")
_OPENERS = frozenset("•✅✓✔☑❌")


class Word(NamedTuple):
    text: str  # in lower case
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Sentence:
    """`start` and `end` take in its full stop and the marks of emphasis around it."""

    words: list[str]
    places: list[Word]
    start: int
    end: int
    is_question: bool

    def span(self, first: int, after: int) -> tuple[int, int]:
        """Where the words from `first` to before `after` are in the text."""
        start = self.start if first == 0 else self.places[first].start
        return start, self.end if after >= len(self.words) else self.places[after - 1].end


def sentences(
    text: str, start: int, end: int, contractions: Mapping[str, tuple[str, ...]]
) -> Iterator[Sentence]:
    """Those of `text[start:end]`. A line that is only wrapped ends no sentence."""
    words: list[Word] = []
    for token in _TOKEN.finditer(text, start, end):
        if words and _starts_anew(text, words, token):
            yield _sentence(text, words, words[-1].end)
            words = []
        if token[0] in ".!?" and not (token[0] == "." and _is_shortened(text, words)):
            if words:
                yield _sentence(text, words, token.end())
            words = []
        else:
            words += _words(token, contractions)
    if words:
        yield _sentence(text, words, words[-1].end)


def _words(token: re.Match[str], contractions: Mapping[str, tuple[str, ...]]) -> list[Word]:
    if token.lastgroup == "mark":
        return [Word(_MARKS.get(token[0], token[0]), *token.span())]
    word = token[0].lower().replace("’", "'")
    if token.lastgroup != "word" and word not in _SHORT_FORMS:
        return [Word(_STANDS_FOR[token.lastgroup or ""], *token.span())]
    return [Word(each, *token.span()) for each in contractions.get(word, (word,))]


def _is_shortened(text: str, words: list[Word]) -> bool:
    return bool(words) and words[-1].text in _SHORT_FORMS and text[words[-1].end] == "."


def _starts_anew(text: str, words: list[Word], token: re.Match[str]) -> bool:
    """After a full stop inside quotation marks, or at a line that is a field or has a bullet of its own."""
    last, is_capital = words[-1], token[0][0].isupper()
    if last.text == QUOTED and is_capital and text[last.end - 2] in ".!?":
        return True
    newline = text.rfind("\n", last.end, token.start())
    if newline < 0:
        return False
    if token[0] in _OPENERS or _LABEL.match(text, token.start()) or text.endswith("  ", 0, newline):
        return True
    return is_capital and (last.text == ":" or (len(words) < 12 and bool(_LABEL.match(text, words[0].start))))


def _sentence(text: str, words: list[Word], end: int) -> Sentence:
    start = words[0].start
    is_question = text[end - 1] == "?" or any(word.text == "¿" for word in words)
    while start and text[start - 1] in "*_[¡":
        start -= 1
    while text[end : end + 1] in ("*", "_"):
        end += 1
    return Sentence([word.text for word in words], words, start, end, is_question)
