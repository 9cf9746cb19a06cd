"""A passage as sentences, and each sentence as words with their places."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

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


@dataclass(frozen=True, slots=True)
class Sentence:
    """`start` and `end` take in its full stop and the marks of emphasis around it."""

    words: list[str]  # in lower case
    tokens: list[re.Match[str]]  # for each word, where it is in the text
    start: int
    end: int
    is_question: bool

    def span(self, first: int, after: int) -> tuple[int, int]:
        """Where the words from `first` to before `after` are in the text."""
        start = self.start if first == 0 else self.tokens[first].start()
        return start, self.end if after >= len(self.words) else self.tokens[after - 1].end()


def sentences(
    text: str, start: int, end: int, contractions: Mapping[str, tuple[str, ...]]
) -> Iterator[Sentence]:
    """Those of `text[start:end]`. A line that is only wrapped ends no sentence."""
    words: list[str] = []
    tokens: list[re.Match[str]] = []
    has_lines = text.find("\n", start, end) >= 0
    for token in _TOKEN.finditer(text, start, end):
        if words and (has_lines or words[-1] is QUOTED) and _starts_anew(text, words, tokens, token):
            yield _sentence(text, words, tokens, tokens[-1].end())
            words, tokens = [], []
        word = token[0].lower()
        if token.lastgroup == "word" and word.isalpha() and word not in contractions:  # as most are
            words.append(word)
        elif word not in ".!?" or (word == "." and words and words[-1] in _SHORT_FORMS):
            words += _spelt_out(token, contractions)
        elif words:
            yield _sentence(text, words, tokens, token.end())
            words, tokens = [], []
        tokens += [token] * (len(words) - len(tokens))
    if words:
        yield _sentence(text, words, tokens, tokens[-1].end())


def _spelt_out(token: re.Match[str], contractions: Mapping[str, tuple[str, ...]]) -> tuple[str, ...]:
    if token.lastgroup == "mark":
        return (_MARKS.get(token[0], token[0]),)
    word = token[0].lower().replace("’", "'")
    if token.lastgroup != "word" and word not in _SHORT_FORMS:
        return (_STANDS_FOR[token.lastgroup or ""],)
    return contractions.get(word, (word,))


def _starts_anew(text: str, words: list[str], tokens: list[re.Match[str]], token: re.Match[str]) -> bool:
    """After a full stop inside quotation marks, or at a line that is a field or has a bullet of its own."""
    is_capital = token[0][0].isupper()
    if words[-1] is QUOTED and is_capital and tokens[-1][0][-2] in ".!?":
        return True
    newline = text.rfind("\n", tokens[-1].end(), token.start())
    if newline < 0:
        return False
    if token[0] in _OPENERS or _LABEL.match(text, token.start()) or text.endswith("  ", 0, newline):
        return True
    return is_capital and (
        words[-1] == ":" or (len(words) < 12 and bool(_LABEL.match(text, tokens[0].start())))
    )


def _sentence(text: str, words: list[str], tokens: list[re.Match[str]], end: int) -> Sentence:
    start, is_question = tokens[0].start(), text[end - 1] == "?" or "¿" in words
    while start and text[start - 1] in "*_[¡":
        start -= 1
    while text[end : end + 1] in ("*", "_"):
        end += 1
    return Sentence(words, tokens, start, end, is_question)
