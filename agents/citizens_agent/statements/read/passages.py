"""The prose of a message: its paragraphs, headings, list items and table rows, less code and quotations."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

DEEPEST = 40  # lists and quotations inside each other

_MARKUP = re.compile(r"^(?:[ \t]|[-+*=_][\s*=_-]|[#>|]|```|~~~|\d+[.)]\s|\[[^\]\n]*\]:)|\|", re.MULTILINE)
_PARAGRAPH = re.compile(r"\S.*(?:\n[ \t\r]*\S.*)*")


class Shape(Enum):
    PARAGRAPH = auto()
    HEADING = auto()
    ITEM = auto()
    ROW = auto()
    TOO_DEEP = auto()  # it was not parsed


class Passage(NamedTuple):
    start: int
    end: int
    shape: Shape
    depth: int = 0  # of an item, how many lists it is in


def passages(text: str) -> list[Passage]:
    if not _MARKUP.search(text):  # the parser is slow to import, and a hook is waited for
        return [Passage(*found.span(), Shape.PARAGRAPH) for found in _PARAGRAPH.finditer(text)]
    tokens: list[Token] = []
    source, parser = text.replace("\r", " "), _parser()
    parser.block.parse(source, parser, {}, tokens)
    return list(_of_tokens(tokens, source))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return (
        MarkdownIt("commonmark", {"html": False, "maxNesting": 2 * DEEPEST + 2})
        .enable("table")
        .disable("reference")
    )


def _of_tokens(tokens: "list[Token]", source: str) -> Iterator[Passage]:
    starts = [0, *accumulate(len(line) + 1 for line in source.split("\n"))]
    inside: list[str] = []
    for token in tokens:
        if token.nesting < 0:
            inside.pop()
            continue
        if token.map and "blockquote" not in inside:
            start, end = starts[token.map[0]], starts[token.map[1]] - 1
            if token.type == "tr_open" and "tbody" in inside:
                yield Passage(start, end, Shape.ROW)
            elif token.type == "list_item_open" and token.level > 2 * DEEPEST:
                yield Passage(start, end, Shape.TOO_DEEP)
            elif token.type == "inline" and "table" not in inside:
                start = max(source.find(token.content.partition("\n")[0], start, end), start)
                depth = inside.count("li")
                shape = Shape.HEADING if inside[-1] != "p" else Shape.ITEM if depth else Shape.PARAGRAPH
                yield Passage(start, end, shape, depth)
        if token.nesting > 0:
            inside.append(token.tag)
