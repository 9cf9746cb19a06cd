"""What a tool does, told from its name and description and, for a generic one, from its arguments."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from citizens_agent.actions import http, sql
from citizens_agent.actions.call import ToolCall
from citizens_agent.actions.purpose import READS, Purpose, Role
from citizens_agent.actions.vocabulary import DO, NO_DEEDS, deeds_named, name_parts, things_named, vocabulary

# A client's own housekeeping, which changes nothing for its user.
_HOUSEKEEPING = frozenset(
    ("todo_write", "todo_read", "task_create", "task_update", "task_list", "task_get", "task_output",
     "task_stop", "bash_output", "kill_shell", "skill", "exit_plan_mode", "enter_plan_mode", "update_plan",
     "write_todos", "todowrite", "task_tracker", "final_answer", "finish", "done", "attempt_completion",
     "report_findings", "report_intent", "enter_worktree", "exit_worktree", "schedule_wakeup", "respond",
     "request_user_input")
)  # fmt: skip
_DELEGATING = frozenset(
    ("task", "agent", "subagent", "spawn_agent", "dispatch_agent", "delegate", "delegate_task", "run_agent",
     "sessions_spawn", "new_task", "call_agent", "ask_agent", "workflow")
)  # fmt: skip
_RUNNING_CODE = frozenset(
    ("python", "ipython", "code", "eval", "repl", "interpreter", "script", "javascript", "click", "browser",
     "computer", "press", "keyboard", "playwright", "puppeteer", "stdin", "macro", "exec")
)  # fmt: skip
_MEANINGLESS = frozenset(
    ("mcp", "tool", "tools", "api", "to", "by", "for", "from", "of", "a", "the", "functions")
)
_LIGHT = frozenset((DO, "create", "add", "send", "submit"))  # "create a refund" is to refund
_OPERATION_KEYS = (
    "action",
    "operation",
    "op",
    "method",
    "verb",
    "command",
    "mode",
    "service",
    "tool",
    "function",
)
_OBJECT_KEYS = ("resource", "object", "object_type", "entity", "entity_id", "table", "collection", "model")


def purpose_of(call: ToolCall, description: str = "") -> Purpose:
    """For a tool that is no shell or file editor."""
    named = tool_purpose(call.tool, description)
    if named.role is Role.ANYTHING or not call.arguments:
        return named
    texts = {key.lower(): value for key, value in call.arguments.items() if isinstance(value, str)}
    if named.role is Role.DELEGATES and "action" not in texts:
        return READS if texts.get("subagent_type", "").lower() in ("explore", "plan") else named
    query = texts.get("sql") or texts.get("query") or texts.get("statement") or ""
    if mutation := sql.mutation_name(query):
        return tool_purpose(mutation)
    stated = sql.purpose(query) or http.purpose(name_parts(call.tool), texts, call.arguments.keys())
    return stated or (named if named.role is Role.READS else _narrowed(named, texts))


@lru_cache(maxsize=4096)
def tool_purpose(name: str, description: str = "") -> Purpose:
    """By its name in any convention: `create_issue`, `jira_create`, `createPage`, `mcp__crm__add_contact`."""
    every, own = name_parts(name), name_parts(re.split(r"__|[./:]", name)[-1])
    if "_".join(every) in _HOUSEKEEPING:
        return READS
    if "_".join(every) in _DELEGATING:
        return Purpose(Role.DELEGATES)
    purpose = _from_words(own, every)
    if purpose.role is Role.UNKNOWN and own != every:
        purpose = wider if (wider := _from_words(every, every)).role is Role.READS else purpose
    if purpose.role is not Role.READS and purpose.deeds <= {DO} and not _RUNNING_CODE.isdisjoint(every):
        return Purpose(Role.ANYTHING)
    return _described(purpose, description) if purpose.role is Role.UNKNOWN else purpose


def _from_words(own: list[str], every: list[str]) -> Purpose:
    """The verb is the first word that cannot be a noun, or else one that can be either."""
    words = vocabulary()
    pairs = [f"{word}_{after}" for word, after in zip(own, [*own[1:], ""], strict=False)]
    spelt = [pair if pair in words.verbs else word for pair, word in zip(pairs, own, strict=True)]
    verbs = [word for word in spelt if word in words.verbs or word in words.reading]
    plain = [verb for verb in verbs if not things_named(verb) and verb not in words.nouns]
    verb = next(iter(plain or [verb for verb in verbs if verb in words.reading] or verbs), "")
    nouns = tuple(word for word in every if word not in _MEANINGLESS and (word != verb or len(own) == 1))
    if not verb or (len(every) == 1 and things_named(verb)):
        return Purpose(Role.UNKNOWN, NO_DEEDS.union(*map(deeds_named, own)), "".join(own[:1]), nouns)
    joined = [after for word, after in pairwise(own) if word in ("and", "or")]
    deeds = NO_DEEDS.union(*(words.verbs.get(word, ()) for word in (verb, *joined)))
    if not deeds:
        return Purpose(Role.READS, nouns=nouns)
    if deeds & _LIGHT:
        deeds = deeds.union(*(deeds_named(word) for word in own if word != verb))
    return Purpose(Role.WRITES, deeds, verb, nouns)


def _described(purpose: Purpose, description: str) -> Purpose:
    """A description starts with its verb, as in "Sends a message"."""
    words, first = vocabulary(), "".join(name_parts(description[:40])[:1])
    verb = first if first in words.verbs else first.removesuffix("s")
    if verb in words.reading or verb == "return":
        return replace(purpose, role=Role.READS)
    if verb in words.verbs:
        return replace(purpose, role=Role.WRITES, deeds=purpose.deeds | words.verbs[verb])
    return purpose


def _narrowed(named: Purpose, texts: Mapping[str, str]) -> Purpose:
    """By the arguments that name an operation or an object, as in `calendar(action="create")`."""
    objects = [word for key in _OBJECT_KEYS for word in name_parts(texts.get(key, "")[:60])]
    named = replace(named, nouns=(*named.nouns, *objects))
    for words in (name_parts(texts[key][:60]) for key in _OPERATION_KEYS if key in texts):
        operation = _from_words(words, [*words, *named.nouns, ""]) if 0 < len(words) <= 4 else named
        if operation.role is Role.WRITES:
            return replace(operation, deeds=operation.deeds | named.deeds)
        if operation.role is Role.READS and (named.role is not Role.WRITES or named.deeds <= {DO}):
            return READS
    return named
