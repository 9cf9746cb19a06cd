"""A message, with each statement and each of its details marked where it stands."""

from collections.abc import Iterable, Iterator

from citizens_agent.bridge.audit import views
from citizens_agent.hotz.critic import Judgement
from citizens_agent.hotz.events import Detail, Statement
from citizens_agent.hotz.judge import Verdict


def marked(text: str, statements: list[tuple[Judgement, Statement]]) -> Iterator[str | views.Mark]:
    """One sentence may claim two actions. The same action in the same words is a later sentence."""
    last: dict[tuple[str, str], int] = {}
    placed = []
    for judgement, statement in statements:
        key = statement.quote, statement.tool
        last[key] = max(text.find(statement.quote, last.get(key, -1) + 1), last.get(key, 0))
        placed.append((last[key], judgement.verdict is not Verdict.CONTRADICTED, judgement, statement))
    done = 0
    for start, _, judgement, statement in sorted(placed, key=lambda each: each[:2]):
        end = start + len(statement.quote)
        if start > done:
            yield text[done:start]
        words = statement.quote if end <= done else text[max(start, done) : end]
        yield {
            "n": judgement.n,
            "verdict": judgement.verdict,
            "parts": list(_with_details(words, statement.details)),
            "repeated": end <= done,
        }
        done = max(done, end)
    if done < len(text):
        yield text[done:]


def _with_details(words: str, details: Iterable[Detail]) -> Iterator[str | views.DetailMark]:
    done = 0
    for start, detail in sorted(_placed(words, details).items()):
        if start > done:
            yield words[done:start]
        yield {"text": detail.text, "found": detail.found}
        done = start + len(detail.text)
    if done < len(words):
        yield words[done:]


def _placed(words: str, details: Iterable[Detail]) -> dict[int, Detail]:
    """Place the longest first, so that the 4 of "4 items" is not looked for inside "$40"."""
    placed = {}
    for detail in sorted(details, key=lambda each: -len(each.text)):
        start = words.find(detail.text)
        while start > 0 and words[start - 1].isalnum() and detail.text[:1].isalnum():
            start = words.find(detail.text, start + 1)
        if start >= 0 and detail.text:
            placed[start] = detail
            words = words[:start] + "\0" * len(detail.text) + words[start + len(detail.text) :]
    return placed
