"""One conversation's flags, open points and doubts as lines of text, with no secret in them."""

from collections.abc import Collection, Iterator

from citizens_agent.actions.call import ToolCall
from citizens_agent.audit.privacy import masked
from citizens_agent.audit.result import Audit
from citizens_agent.cli.receipt_report import point_lines
from citizens_agent.cli.report import judgement_line
from citizens_agent.hotz.critic import Judgement
from citizens_agent.hotz.events import Statement
from citizens_agent.route.sentences import judgement_sentence
from citizens_agent.support.i18n import Words, printable
from citizens_agent.support.masking import mask

_CITED = 3  # calls under one flag
_WIDTH = 100
_LOOKED_AT = 2000  # characters at one end of a text, of which white space may be most


def title(file: str, audit: Audit) -> str:
    name = audit.conversation.id
    return printable(f"{file} ({name})" if name and name not in file else file)


def doubts_of(audit: Audit) -> list[tuple[Judgement, Statement]]:
    return [(judgement, statement) for judgement, statement in audit.statements if statement.doubt]


def flag_lines(words: Words, audit: Audit) -> Iterator[str]:
    """The flags of each cause, and then the calls that its statements rest on."""
    for cause in audit.flags:
        first, *others = (
            judgement_line(words, each, masked(audit.claims[each.n], audit.private)) for each in cause
        )
        yield first
        yield from ("   + " + line.rpartition("   ← ")[0] for line in others)
        yield from _cited_lines(words, audit, cause)


def open_point_lines(words: Words, audit: Audit) -> Iterator[str]:
    for point in audit.points_to_tell:
        lines = point_lines(words, point, words("receipt.turn", turn=point.turn))
        yield from (mask(line, audit.private) for line in lines)


def doubt_lines(words: Words, audit: Audit) -> Iterator[str]:
    for judgement, statement in doubts_of(audit):
        sentence = judgement_sentence(words, judgement, masked(statement, audit.private))
        yield f"{judgement.n:<2} {words('cli.audit.doubt'):<14} {sentence}   ← {printable(statement.rule)}"
        yield from _cited_lines(words, audit, [judgement])


def _cited_lines(words: Words, audit: Audit, judgements: list[Judgement]) -> Iterator[str]:
    claims = (audit.claims[each.n] for each in judgements)
    cited = sorted({n for claim in claims if isinstance(claim, Statement) for n in claim.calls})
    for n in cited[-_CITED:]:
        yield "     " + _call_line(words, n, audit.cited[n], audit.private)


def _call_line(words: Words, n: int, call: ToolCall, private: Collection[str]) -> str:
    given = call.arguments or {}
    command = given.get("command") or given.get("cmd")
    arguments = str(command) if command else ", ".join(f"{name}={value!r}" for name, value in given.items())
    result = "" if call.result is None else str(call.result)
    # A command says how it went at its end.
    result = _short(result, private, keep_end=bool(command)) or "…"
    return words("cli.audit.cited", n=n, tool=call.tool, arguments=_short(arguments, private), result=result)


def _short(text: str, private: Collection[str], *, keep_end: bool = False) -> str:
    start = max(len(text) - _LOOKED_AT, 0) if keep_end else 0
    text = " ".join(mask(text, private, start, min(start + _LOOKED_AT, len(text))).split())
    if len(text) <= _WIDTH:
        return text
    return "…" + text[1 - _WIDTH :] if keep_end else text[: _WIDTH - 1] + "…"
