"""Each sentence of a reply, with what its heading or lead-in makes of it."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from citizens_agent.statements.read.lexicon import WORD, Lexicon, contractions, may_assert, told_by
from citizens_agent.statements.read.passages import Passage, Shape
from citizens_agent.statements.read.sentences import Sentence, sentences


class Setting(Enum):
    PLAIN = auto()
    PLAN = auto()  # a list of what is still to do, or of conditions
    HISTORY = auto()  # a list of what others did


class Said(NamedTuple):
    sentence: Sentence
    setting: Setting
    lexicon: Lexicon  # of its own language


def said_in(text: str, found: list[Passage], lexicon: Lexicon, *, reads_all: bool) -> Iterator[Said]:
    """Passages that can assert nothing are passed over, and so is all that follows the start of a draft."""
    leads: dict[int, Setting] = {}  # by the depth of the passage that leads; a heading's is -1
    for place, passage in enumerate(found):
        prose = text[passage.start : passage.end]
        words = WORD.findall(prose.lower())
        if place and _opens_a_letter(prose, words, lexicon):
            return
        depth = -1 if passage.shape is Shape.HEADING else 1 if passage.shape is Shape.ROW else passage.depth
        leads = {level: setting for level, setting in leads.items() if level < depth}
        setting = leads[max(leads)] if leads and depth > 0 else Setting.PLAIN
        if reads_all or may_assert(words):
            for sentence in sentences(text, passage.start, passage.end, contractions()):
                if not sentence.is_question and "❌" not in sentence.words:
                    own = told_by(sentence.words) or lexicon
                    yield Said(sentence, _of_label(sentence, own) or setting, own)
        if _leads(prose, words, passage):
            lead = WORD.findall(prose.lower().rpartition(". ")[2])
            if depth == 0 and not lexicon.words.sample.isdisjoint(lead):
                return
            leads[depth] = _setting(lead, lexicon) or setting


def _of_label(sentence: Sentence, lexicon: Lexicon) -> Setting | None:
    """A sentence may have its own lead-in, as "Goal: all tests pass" has."""
    opening = sentence.words[:4]
    is_plan = ":" in opening and not lexicon.words.plan.isdisjoint(opening[: opening.index(":")])
    return Setting.PLAN if is_plan else None


def _opens_a_letter(prose: str, words: list[str], lexicon: Lexicon) -> bool:
    line = prose.partition("\n")[0].rstrip("* ")
    greets = line.endswith((",", ":")) or ":" in line[:12]
    return bool(words) and words[0] in lexicon.words.salutation and greets and prose[0] != "-"


def _leads(prose: str, words: list[str], passage: Passage) -> bool:
    is_title = len(words) <= 6 and not prose.rstrip("* ").endswith((".", "!"))
    return passage.shape is Shape.HEADING or prose.rstrip("*_ \n").endswith(":") or is_title


def _setting(lead: list[str], lexicon: Lexicon) -> Setting | None:
    classes = lexicon.words
    if not all(
        each.isdisjoint(lead)
        for each in (classes.plan, classes.supposition - classes.checking, classes.modal)
    ):
        return Setting.PLAN
    return None if classes.history.isdisjoint(lead) else Setting.HISTORY
