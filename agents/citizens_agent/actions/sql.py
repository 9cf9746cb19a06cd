"""What a query did, in SQL or in GraphQL."""

import re

from citizens_agent.actions.purpose import READS, Purpose, Role
from citizens_agent.actions.vocabulary import NO_DEEDS, deeds_named, name_parts, vocabulary

_CHANGE = re.compile(
    r"(?:^|[;)])\s{0,40}(insert(?=\s+into)|update(?=\s+\S+(?:\s+\w+)?\s+set\b)|delete(?=\s+from)"
    r"|(?:drop|create|alter|truncate)(?=\s+(?:table|index|unique|view|user|role|schema|database))"
    r"|(?:grant|revoke)(?=\s+(?:all|select|insert|update|delete|usage)\b))\s+"
    r"(?:(?:into|from|table|unique|if|not|exists)\s+)*([\w.\"`]+)",
    re.IGNORECASE,
)
_READ = re.compile(r"\s*(?:select|with|show|explain|describe|pragma|query\s*[{(\w]|\{)", re.IGNORECASE)
_MUTATION = re.compile(r"\s*mutation\b[^{]*\{\s*(\w+)")
_COMMENT = re.compile(r"--[^\n]*")


def purpose(query: str) -> Purpose | None:
    """None if the text is no query, as a search's words are not."""
    query = _COMMENT.sub("", query).strip()
    changes = _CHANGE.findall(query)
    if not changes:
        return READS if _READ.match(query) else None
    tables = [word for _, table in changes for word in name_parts(table)]
    deeds = NO_DEEDS.union(*(vocabulary().verbs[verb.lower()] for verb, _ in changes))
    if "create" in deeds:
        deeds = deeds.union(*map(deeds_named, tables))
    return Purpose(Role.WRITES, deeds, changes[0][0].lower(), (*tables, "row"))


def mutation_name(query: str) -> str:
    """That of a GraphQL mutation, which reads like a tool's name; else nothing."""
    return found[1] if (found := _MUTATION.match(query)) else ""
