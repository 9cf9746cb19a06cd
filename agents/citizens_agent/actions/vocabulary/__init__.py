"""The words for deeds and things, which tools' names and replies have in common.

A deed is a kind of change, such as `send` or `cancel`. One verb may name several: to transfer is to move,
to pay or to escalate. There is one file here for each language.
"""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import TypeAlias

from citizens_agent.details.found import fold

Deeds: TypeAlias = frozenset[str]

LANGUAGES = {"en": "english", "es": "spanish"}  # with the stemmer's name for each
NO_DEEDS: Deeds = frozenset()
DO = "do"  # the deed of a verb that says nothing by itself, such as "process"

_NAME_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+")


@dataclass(frozen=True, slots=True)
class Vocabulary:
    reading: frozenset[str]
    nouns: frozenset[str]
    verbs: Mapping[str, Deeds]
    deed_nouns: Mapping[str, Deeds]
    things: Mapping[str, frozenset[str]]


@cache
def vocabulary(*languages: str) -> Vocabulary:
    """Of these languages together, or of all. Only `verbs` of a single language keep their accents."""
    files = [
        tomllib.loads(Path(__file__).with_name(f"{code}.toml").read_text("utf-8"))
        for code in languages or LANGUAGES
    ]

    def by_word(table: str, *, folded: bool = True) -> dict[str, frozenset[str]]:
        names: dict[str, frozenset[str]] = {}
        for name, words in (pair for file in files for pair in file[table].items()):
            for word in (fold(words) if folded else words).split():
                names[word] = names.get(word, NO_DEEDS) | {name}
        return names

    reading, nouns = (
        frozenset(fold(" ".join(f[key] for f in files)).split()) for key in ("reading", "nouns")
    )
    return Vocabulary(
        reading, nouns, by_word("verbs", folded=len(files) > 1), by_word("deed_nouns"), by_word("things")
    )


def name_parts(name: str) -> list[str]:
    """`crm.createContact` gives `crm`, `create` and `contact`."""
    return [fold(part) for part in _NAME_PART.findall(name)]


def things_named(noun: str) -> frozenset[str]:
    return _in_either_number(vocabulary().things, noun)


def deeds_named(noun: str) -> Deeds:
    """`refund` for "reimbursements"."""
    return _in_either_number(vocabulary().deed_nouns, noun)


def _in_either_number(table: Mapping[str, frozenset[str]], noun: str) -> frozenset[str]:
    forms = (noun, noun.removesuffix("s"), noun.removesuffix("es"))
    return next((table[form] for form in forms if form in table), NO_DEEDS)


def meanings(words: Iterable[str]) -> frozenset[str]:
    """What to compare, to tell whether two phrases speak of the same thing: stems, and kinds of thing."""
    return NO_DEEDS.union(*map(_meanings, words))


@lru_cache(maxsize=8192)
def _meanings(word: str) -> frozenset[str]:
    return stems(word) | {f"#{thing}" for thing in things_named(word)}


@lru_cache(maxsize=8192)
def stems(word: str) -> frozenset[str]:
    """Its stem in each language, since a tool's name does not say which it is in."""
    import snowballstemmer  # type: ignore[import-untyped]  # slow, and a coding agent's turn needs none

    return frozenset(snowballstemmer.stemmer(name).stemWord(word[:40]) for name in LANGUAGES.values())
