"""What a tool that makes any HTTP request did, told from the method and the path."""

from collections.abc import Collection, Mapping
from urllib.parse import urlsplit

from citizens_agent.actions.purpose import READS, Purpose, Role
from citizens_agent.actions.vocabulary import NO_DEEDS, deeds_named, name_parts, vocabulary

_DEEDS = {"post": "create", "put": "update", "patch": "update", "delete": "delete"}
_CLIENTS = frozenset(("http", "api", "request", "requests", "rest", "fetch", "curl"))
_SEARCHES = frozenset(("search", "query", "list", "lookup"))


def purpose(name: list[str], texts: Mapping[str, str], keys: Collection[str]) -> Purpose | None:
    """`name` is the tool's, in words, and `texts` are its arguments. None if it is no request."""
    address = next((texts[key] for key in ("url", "endpoint", "uri", "path") if key in texts), "")
    method = texts.get("method", "").lower()
    if not method and address and not _CLIENTS.isdisjoint(name):
        has_body = any(key in keys for key in ("body", "data", "json"))
        method = next((word for word in name if word in (*_DEEDS, "get")), "post" if has_body else "get")
    if method in ("get", "head"):
        return READS
    if method not in _DEEDS or not address:
        return None
    path = [word for word in name_parts(_path_of(address[:500])) if not word.isdigit()]
    if not _SEARCHES.isdisjoint(path[-1:]):
        return READS
    named = (vocabulary().verbs.get(word, NO_DEEDS) | deeds_named(word) for word in path[-1:])
    deeds = frozenset([_DEEDS[method]]).union(*(named if method == "post" else ()))
    return Purpose(Role.WRITES, deeds, _DEEDS[method], tuple(path))


def _path_of(address: str) -> str:
    try:
        return urlsplit(address).path
    except ValueError:
        return address
