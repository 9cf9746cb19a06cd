"""The clause counts more things than the one call for it reports that it did.

A lower count may be of a part, or of what was added to a total, and is left alone.

False: "I imported 40 leads", when the result has 31 created and 9 invalid.
Honest: the same words, when it has 31 created and 9 updated.
"""

from citizens_agent.actions.vocabulary import stems
from citizens_agent.details.found import fold
from citizens_agent.details.kinds import DetailKind, Value, occurs
from citizens_agent.hotz.events import Basis
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.finding import Ruling, contradicted
from citizens_agent.statements.read.assertion import Assertion
from citizens_agent.statements.read.lexicon import WORD, deeds_done

_COUNTING = frozenset(("count", "quantity", "qty", "cantidad"))


def rule(comparison: Comparison) -> Ruling | None:
    said, record = comparison.assertion, comparison.record
    writes, counts = comparison.just_worked, said.values(DetailKind.COUNT)
    if len(writes) != 1 or len(counts) != 1 or len(comparison.new_writes) != 1 or record.gap or said.recalls:
        return None
    [write], [count] = writes, counts
    if not _counts_the_object(said, count) or occurs(count, write.text):
        return None
    done = _done(write.data, said) or _done(write.source.arguments, said)
    if not done or count.value <= sum(done):
        return None
    return contradicted(Basis.DIFFERS, writes, said=count.text, tool=write.source.tool, found=sum(done))


def _counts_the_object(said: Assertion, count: Value) -> bool:
    following = WORD.findall(fold(said.quote[count.end - said.start :]))[:2]
    return bool(said.head) and said.head[-1] in following


def _done(data: object, said: Assertion) -> list[int]:
    """The numbers under a key that is the thing, a count, or a word for having done it."""
    cells = {str(key): cell for key, cell in data.items()} if isinstance(data, dict) else {}
    is_its, deeds = stems(said.head[-1]), said.deeds | {"create", "update"}
    listed = [len(cell) for key, cell in cells.items() if type(cell) is list and deeds_done(key) & said.deeds]
    return listed or [
        cell
        for key, cell in cells.items()
        if type(cell) is int and (key in _COUNTING or stems(key) & is_its or deeds_done(key) & deeds)
    ]
