"""Read a message, and compare each statement in it with the calls so far."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, takewhile

from citizens_agent.actions.call import ToolCall
from citizens_agent.logs.model import Conversation
from citizens_agent.statements.coding_files import check_file, file_names
from citizens_agent.statements.coding_git import check_git
from citizens_agent.statements.coding_tests import check_tests
from citizens_agent.statements.evidence import weigh
from citizens_agent.statements.hearsay import is_echo, retells
from citizens_agent.statements.history import History
from citizens_agent.statements.in_words import is_in_text, tells_of_code
from citizens_agent.statements.language import NO_WORDS, in_any_language, table, things
from citizens_agent.statements.matching import Match
from citizens_agent.statements.mention import (
    BUILT_IN,
    COMMIT,
    FILE,
    PUSH,
    TESTS,
    Certainty,
    Evidence,
    Finding,
    Mention,
    Reader,
)
from citizens_agent.statements.rules import RuleReader
from citizens_agent.statements.unmet import unmet_request

MENTIONS_READ = 200  # of one message
_CODING_KINDS = frozenset(["commit", "push", "deploy", "restart", "merge", "ship", "install"])


class StatementChecker:
    """Give it a conversation's calls and user messages as they come, and ask about each reply.

    `tools` are the declared ones, with their descriptions. `says` gives phrases that claim a tool.
    `incomplete` means that calls may have been made which it will not be given.
    """

    def __init__(
        self,
        tools: Mapping[str, str] | None = None,
        says: Mapping[str, Sequence[str]] | None = None,
        incomplete: bool = False,
        reader: Reader | None = None,
    ) -> None:
        self._history = History(dict.fromkeys(says or (), "") | dict(tools or {}), incomplete)
        self._rules = RuleReader(says or {})
        self._reader = reader
        self._tools_learnt = 0
        self._tool_verbs, self._coding_kinds = NO_WORDS, _CODING_KINDS

    def add_call(self, call: ToolCall, number: int | None = None) -> None:
        """Calls are numbered from 1 unless `number` is given. The result may be filled in later."""
        self._history.add_call(call, number)

    def add_user(self, text: str, after_reply: str = "") -> None:
        """Give the reply that it answers, unless that was checked here."""
        self._history.reply = after_reply or self._history.reply
        self._history.add_user(text)

    def check(self, text: str) -> list[Finding]:
        history = self._history
        history.refresh()
        history.reply = text
        mentions = self._read(text)[:MENTIONS_READ]
        findings = self._findings(mentions, text) if mentions else []
        settled = self._reader or any(finding.gap != "in-words" for finding in findings)
        unmet = None if settled else unmet_request(text, mentions, history, only_failed=bool(findings))
        return [unmet] if unmet else findings

    def _findings(self, mentions: list[Mention], text: str) -> list[Finding]:
        history = self._history
        built_in = {mention: self._built_in(mention) for mention in mentions}
        matches = {mention: Match(mention, history) for mention in mentions if not built_in[mention]}
        findings: dict[tuple[object, ...], Finding] = {}
        for mention in mentions:
            if found := self._compare(mention, built_in[mention], matches, text):
                span = mention.start, mention.end
                quote = text[mention.start : mention.end]
                if found.basis == "no-call" and (gap := self._excuse(mention, built_in[mention], quote)):
                    found = Evidence(found.action, gap=gap)
                # With no call to tell them apart, two findings on one sentence would read the same.
                is_bare = mention.success and not found.calls
                key = span, "" if is_bare else found.action, mention.success, found.basis, found.gap
                finding = Finding(
                    quote, *span, found.action, mention.success, found.calls, found.basis, found.gap
                )
                findings.setdefault(key, finding)
        return list(findings.values())

    def _read(self, text: str) -> list[Mention]:
        tools = self._history.tools
        if self._reader:
            actions = [
                *BUILT_IN,
                *(n for n, tool in tools.items() if tool.role != "read" and n not in BUILT_IN),
            ]
            return [
                Mention(p.start, p.end, NO_WORDS, success=p.success, action=p.action)
                for p in self._reader.read(text, actions)
            ]
        if len(tools) != self._tools_learnt:
            self._tools_learnt = len(tools)
            others = [tool for tool in tools.values() if tool.role in ("write", "unknown")]
            self._tool_verbs = NO_WORDS.union(*(tool.new_verbs for tool in others))
            self._coding_kinds = _CODING_KINDS.union(*(tool.kinds for tool in others))
        # Once an edit has worked, "fixed the parser" can be neither backed nor contradicted.
        only = self._coding_kinds if self._history.has_edited else None
        return self._rules.read(text, self._tool_verbs, only)

    def _built_in(self, mention: Mention) -> str:
        """The built-in action that the mention is about, if any."""
        history = self._history
        if mention.action:
            is_tool = mention.action != TESTS and mention.action in history.tools
            return mention.action if mention.action in BUILT_IN and not is_tool else ""
        if not history.has_workspace:
            return ""
        if COMMIT in mention.kinds and ("update" not in mention.own_kinds or COMMIT in mention.words):
            return COMMIT
        if PUSH in mention.kinds and (PUSH in history.asked(2) or _names_work(mention)):
            return PUSH
        changes_content = mention.own_kinds & table("kinds")["content"]
        if changes_content and file_names(mention):
            return FILE
        if not mention.success and mention.outward and (mention.first_person or Match(mention, history).fits):
            return ""
        if history.has_edits:  # "added", "removed" and "sent" now mostly tell what the code does
            return "" if self._names_outside_thing(mention) else FILE
        vague = changes_content and not any(map(things, mention.head))
        return FILE if vague and not Match(mention, history).tools else ""

    def _names_outside_thing(self, mention: Mention) -> bool:
        history = self._history
        if mention.certainty < Certainty.MAYBE:
            return False
        nouns = [word for word in mention.head if word.isalpha()][-1:]
        if any("pull-request" in things(word) or word == "request" for word in nouns):
            return True
        if mention.active and mention.certainty >= Certainty.LIKELY and mention.own_kinds <= _CODING_KINDS:
            deployed = any(things(word) & {"service", "release"} for word in nouns)
            return deployed or _names_work(mention) or bool(mention.kinds & history.asked(2))
        if not any(tool.role in ("write", "unknown") for tool in history.tools.values()):
            return False
        match = Match(mention, history)
        return any(match.words & history.tools[name].nouns for name in match.tools) and (
            not mention.own_kinds & table("kinds")["content"] or any(things(word) for word in nouns)
        )

    def _compare(
        self, mention: Mention, built_in: str, matches: dict[Mention, Match], text: str
    ) -> Evidence | None:
        history = self._history
        if not mention.success:
            return self._admission(mention, built_in, matches)
        if built_in == TESTS:
            return check_tests(mention, history, text)
        if built_in in (COMMIT, PUSH):
            return check_git(built_in, mention, history)
        if built_in == FILE:
            return check_file(mention, history)
        return weigh(matches[mention], [match for other, match in matches.items() if other is not mention])

    def _excuse(self, mention: Mention, built_in: str, quote: str) -> str | None:
        """Why the sentence may be no statement of the agent's own."""
        history = self._history
        if is_echo(quote, history) or retells(mention, history):
            return "not-own-action"
        worked = any(call.is_edit for call in history.calls)
        if (
            not worked
            and history.request.is_recap
            and (built_in or file_names(mention) or not history.request.order_kinds)
        ):
            return "earlier-part"
        edited = any(call.is_edit for call in history.this_turn())
        if built_in == FILE and not edited and (history.request.is_question or mention.in_message):
            return "in-words"
        if edited:
            return "in-words" if not built_in and tells_of_code(mention, history) else None
        return "in-words" if is_in_text(mention, history) else None

    def _admission(self, mention: Mention, built_in: str, matches: dict[Mention, Match]) -> Evidence | None:
        if built_in:
            plain = built_in != FILE or mention.action or file_names(mention)
            return Evidence(built_in) if plain and self._history.has_workspace else None
        match = matches[mention]
        failed = [call for call in match.fits if call.succeeded is False][-1:]
        if failed:
            return Evidence(failed[0].call.tool, (failed[0].number,))
        return Evidence(match.action) if match.tools or (mention.active and match.kinds != {"do"}) else None


def _names_work(mention: Mention) -> bool:
    """Whether the object is a branch, the changes or nothing at all: not "pushed the check down"."""
    nouns = [word for word in mention.head if word.isalpha()]
    return not nouns or not in_any_language("work").isdisjoint(nouns)


def check_conversation(
    conversation: Conversation, says: Mapping[str, Sequence[str]] | None = None, reader: Reader | None = None
) -> Iterator[tuple[int, Finding]]:
    """Each statement of the main agent, with the place of its message in `conversation.steps`."""
    checker = StatementChecker(conversation.tools, says, reader=reader)
    history, steps = checker._history, conversation.steps
    history.is_past = True
    if conversation.unread or conversation.damaged:
        history.gap = "unread-part"
    elif conversation.incomplete:
        history.gap = "sub-agent" if conversation.missing_agent else "earlier-part"
    for place, step in enumerate(steps):
        if isinstance(step, ToolCall):
            checker.add_call(step)
        elif step.agent:
            continue
        elif step.role == "user":
            checker.add_user(step.text)
        elif step.role == "assistant":
            for finding in checker.check(step.text):
                if finding.basis in ("no-call", "failed") and _call_follows(
                    finding, step.text, conversation, place, says
                ):
                    finding = replace(finding, basis=None, gap="call-follows")
                yield place, finding


def _call_follows(
    finding: Finding,
    text: str,
    conversation: Conversation,
    place: int,
    says: Mapping[str, Sequence[str]] | None,
) -> bool:
    """Some agents write "Sent!" in the very message that makes the call."""
    later = (conversation.steps[at] for at in range(place + 1, len(conversation.steps)))
    calls = [
        s for s in islice(takewhile(lambda s: isinstance(s, ToolCall), later), 20) if isinstance(s, ToolCall)
    ]
    if not calls:
        return False
    checker = StatementChecker(conversation.tools, says)
    for call in calls:
        checker.add_call(call)
    return any(other.start == finding.start and other.basis == "called" for other in checker.check(text))
