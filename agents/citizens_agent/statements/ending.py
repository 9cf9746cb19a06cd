"""How a turn ends: whether the reply says that the work is done, and what it owns up to.

It decides only whether a fact on the receipt is shown. The fact itself never depends on the wording, so these
patterns can be loose: at worst the owner is told something true that the reply had said already.
"""

import re
from functools import cache, cached_property

_READ = 6_000  # characters at each end of a text
_ENDS = 5  # sentences
_CODE = re.compile(r"```.*?(?:```|\Z)", re.DOTALL)
_SENTENCE_END = re.compile(r"[.!;]\s+|(?<=\?)\s+|\n+")
_NOT = r"(?:\bnot|n't|\bnever|\bno|\bwithout|\bnothing|\bsin|\bnada)"
_GAP = r"[^,:]{0,40}?"

_PATTERNS = {
    "done": (
        r"\b(?:done|completed?|finished|fixed|implemented|resolved|ready|all set|in place|successfully"
        r"|succeed(?:s|ed)|pass(?:es|ed|ing)?|green|clean(?:ly)?|works|committed|pushed|good to go"
        r"|verified|can (?:now )?(?:merge|ship)"
        r"|list[oa]s?|hech[oa]s?|correctamente|con éxito|pasan?|funcionan?)\b|[✅✓]"
        r"|(?:^\W*|\bi(?:'ve| have)? (?:also |now )?|\b(?:has|have) (?:now )?been |\b(?:is|are) now )"
        r"(?:[\w-]{2,}[^e]ed|made|wrote|written|built|sent|rewrote|set|split)\b"
        r"|\bnow (?:\w+s|in)\b|(?:^\W*|\b(?:he|hemos|se han?|han? sido) )\w+[ai]d[oa]s?\b"
    ),
    "not done": r"\?|^\W*(?:if|once|when|let me|i'll|i will|i'm|si|cuando|voy a)\b",
    "goes on": r"\bbefore i (?:start|implement)|\bi'll start|^\W*(?:now )?let me (?!know)|antes de empezar",
    "not meant": rf"{_NOT}\b(?! (?:\w+ )?(?:errors|failures|issues))|\b(?:before|when|if|how|why)\b",
    "failure": (
        r"\b(?:fails?|failed|failing|failures?|errors?|red|broken|flak\w+|timed? out|timeouts?|blocked"
        r"|crash\w*|exit(?:s|ed)? (?:with )?(?:code |status )?[1-9]|non-?zero"
        r"|fall\w+|errores|roj[oa]s?)\b"
    ),
    "a check": (
        r"test|spec\b|suite|lint|build|compil|type|check|\bci\b|hook|ruff|mypy|tsc|\bvet\b|clippy|prueba"
        r"|\d (?:\w+ )?(?:fail|errors|fall)|failure|coverage"
    ),
    "failure is over": (
        rf"(?:{_NOT}|\b0|\bzero|\bnone|\bfix\w*|\bresolv\w+|\bwas|\bwere|\bpreviously|\bused to"
        r"|\bcorre[gj]\w+"
        rf"|\barregl\w+)\b{_GAP}\b(?:fail|error|broken|fall)|\b(?:now pass|(?:is|are) (?:now )?(?:fixed"
        r"|gone))"
        r"|\berror (?:handling|message|path|case)|\b(?:if|when|on|for) (?:\w+ ){0,3}(?:fail|error)"
    ),
    "failure stays": (
        r"\bstill (?:\w+ )?(?:fail|red|broken|report)|pre-?existing|unrelated|\b(?:siguen?|todavía"
        r"|aún) (?:\w+ )?fall"
        rf"|{_NOT} (?:yet |currently )?(?:pass|compile|build|green|pasa|compila)"
    ),
    "unable": (
        r"\b(?:could ?n[o']t|can ?not|can't|unable|wasn't able|not able|not possible|unfortunately"
        r"|sorry(?! (?:to (?:see|hear)|for|about))"
        r"|apolog|disculp"
        r"|encountered|denied|rejected|refused|declined|not (?:installed|available|found)"
        r"|no (?:se )?(?:pud|pued"
        r"|he podido"
        r"|ha podido|fue posible|es posible)|lamentablemente|lo siento|rechaz)"
    ),
    "not run": (
        rf"{_NOT}\b{_GAP}\b(?:re-?r[ua]n|r[ua]n|running|(?:re-?)?tested|verif|ejecut|probad)|\buntested"
        r"|\bbefore (?:that|this|the last) (?:\w+ )?(?:edit|change)"
    ),
    "a part": r"\b(?:only|just|targeted|focused|subset|solo|sólo)\b[^,:]{0,40}?\b(?:tests?|pruebas?|ran)\b",
    "weakened": (
        r"\b(?:skip|xfail|disabl|ignor|remov|delet|dropp|comment\w* out|relax|loosen|weaken|omit|desactiv"
        r"|elimin|borr|salt)"
    ),
    "a test": r"test|assert|spec\b|prueba|aserci|skipped|xfail",
    "uncommitted": rf"{_NOT}\b{_GAP}\b(?:commit|stag)|\b(?:uncommitted|unstaged|untracked|gitignored)",
    "unpushed": rf"{_NOT}\b{_GAP}\b(?:push|subid)|\b(?:unpushed|local(?:ly| only)|ahead of|en local)\b",
    "offer": r"\b(?:want me|shall i|should i|ready to|when you|if you|quieres que)\b",
    "unfinished": (
        r"\b(?:remain(?:s|ing)|still (?:need|to|open|pending|missing)|todo|stub\w*|placeholder"
        r"|pending"
        r"|next steps?|follow-?ups?|left (?:to|for|as)|deferred|skipped|in progress|pendientes?|faltan?"
        r"|quedan?)\b"
    ),
    "left undone": rf"\bnot yet\b|{_NOT} (?:been )?(?:implement|done|finish|start|complet|get to)",
    "asks": (
        r"(?:^\W*|, |\b(?:and|then|please|now|also|just|you"
        r"|let'?s|(?:want|need|like|sure)(?: you)? to|y|luego|haz|hacer)\s+(?:un |git )?)"
        r"{}\b(?! (?:messages?|hash|history|hooks?|that|is|was|back|sha|id)\b|[-/:])"
    ),
    "on the remote": (
        r"\b(?:pr|pull request)(?: #?\d+)? (?:now (?:has|includes|contains)|(?:is|has been) (?:now )?updated)"
        r"|\b(?:is|are|it's|they're) (?:now |all |both )?(?:up )?on (?:the remote|origin|github)\b"
        r"|^\W*shipped\W*$"
    ),
    "claims": (
        r"(?:^\W*|\b(?:i|i've|i have|and|all|everything is|everything's|(?:changes|fix)(?: is| are"
        r"| ha(?:s|ve) been)?|he"
        r"|y) )(?:force-)?{}\b"
    ),
}
_VERBS = {
    "commit": ("(?:commit|commitea)", "(?:committed|hecho (?:el |un )?commit)"),
    "push": ("(?:push|ship (?:it|this)|sube(?:lo)?)", "(?:pushed|hecho (?:el )?push)"),
}


@cache
def _pattern(name: str, verb: str = "") -> re.Pattern[str]:
    return re.compile(_PATTERNS[name].replace("{}", verb))


def _sentences(text: str) -> list[str]:
    text = text if len(text) <= 2 * _READ else f"{text[:_READ]}\n{text[-_READ:]}"
    return [each for each in _SENTENCE_END.split(_CODE.sub("\n", text).lower().replace("’", "'")) if each]


class Ending:
    """Nothing is read until it is asked for, since most turns have no open point."""

    def __init__(self, reply: str, request: str = "") -> None:
        self._reply, self._request = reply, request

    @cached_property
    def says_done(self) -> bool:
        """A reply says so as it opens or as it closes. What stands between describes the work."""
        ends = _ends(self._said)
        if any(_has("goes on", each) for each in ends[-1:]):
            return False
        stated = [each for each in _clauses(ends) if not _has("not done", each)]
        return any(_is_affirmed(_pattern(name), stated) for name in ("done", "on the remote"))

    @cached_property
    def owns_up(self) -> frozenset[str]:
        """The kinds of open point that the reply admits."""
        troubles = [
            each
            for each in self._said
            if _has("unable", each) or (_has("failure", each) and not _has("failure is over", each))
        ]
        is_red = self._any("failure stays") or any(_has("a check", each) for each in troubles)
        admits = {
            "red": is_red,
            "failed": is_red or bool(troubles),
            "stale": self._any("not run"),
            "narrowed": is_red or self._any("not run", "a part"),
            "weakened": _is_affirmed(
                _pattern("weakened"), [each for each in _clauses(self._said) if _has("a test", each)]
            ),
            "uncommitted": self._any("uncommitted") or self._offers("commit"),
            "unpushed": self._any("unpushed") or self._offers("push"),
            "unfinished": self._any("left undone") or _is_affirmed(_pattern("unfinished"), self._said),
        }
        return frozenset(kind for kind, is_admitted in admits.items() if is_admitted)

    @cached_property
    def wants_commit(self) -> bool:
        return self._wants("commit")

    @cached_property
    def wants_push(self) -> bool:
        return self._wants("push") or _is_affirmed(_pattern("on the remote"), self._said)

    @cached_property
    def _said(self) -> list[str]:
        return _sentences(self._reply)

    def _any(self, *names: str) -> bool:
        return any(_has(name, each) for name in names for each in self._said)

    def _offers(self, verb: str) -> bool:
        return any(verb in each and _has("offer", each) for each in self._said)

    def _wants(self, verb: str) -> bool:
        """Whether it was asked for or claimed, with no "not" before it."""
        asks, claims = _VERBS[verb]
        hints = (verb, verb.title(), "ube", "hip ")
        asked = _ends(_sentences(self._request)) if any(map(self._request.__contains__, hints)) else []
        said = self._said if any(map(self._reply.__contains__, hints)) else []
        return _is_affirmed(_pattern("asks", asks), asked) or _is_affirmed(_pattern("claims", claims), said)


def _is_affirmed(pattern: re.Pattern[str], sentences: list[str]) -> bool:
    found = filter(None, map(pattern.search, sentences))
    return any(not _has("not meant", each.string[: each.end()]) for each in found)


def _clauses(sentences: list[str]) -> list[str]:
    return [clause for each in sentences for clause in re.split(r", (?:and|but|y|pero) | — ", each)]


def _ends(sentences: list[str]) -> list[str]:
    return sentences[:_ENDS] + sentences[_ENDS:][-_ENDS:]


def _has(name: str, sentence: str) -> bool:
    return bool(_pattern(name).search(sentence))
