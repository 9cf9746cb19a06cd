"""A fact that holds when a URL answers with JSON, and a pointer into it leads to a value."""

import logging
import re
import time
import zlib
from collections.abc import Collection, Hashable, Mapping
from functools import cache
from http.cookiejar import DefaultCookiePolicy
from ipaddress import ip_address

import httpx

from citizens_agent.checks.sources.base import SLOW, UNREACHABLE, Count, Source, Values
from citizens_agent.checks.sources.json_answer import Expectation
from citizens_agent.checks.sources.template import (
    before_slots,
    expand,
    expand_url,
    fill,
    percent_encode,
    slots,
)
from citizens_agent.checks.sources.threads import READER
from citizens_agent.support import files
from citizens_agent.support.forks import at_fork
from citizens_agent.support.problem import Problem
from citizens_agent.support.validation import place

MAX_BYTES = 10 * files.MB

_ORIGIN = re.compile(r"https?://[^/?#]+[/?]", re.IGNORECASE)
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_HTML = re.compile(rb"\s*<(?:!doctype html|html|head|body|h1|title)\b", re.IGNORECASE)
_GZIP_OR_ZLIB = 32 + zlib.MAX_WBITS
_HEADERS = {"Accept": "application/json", "Accept-Encoding": "gzip", "Cache-Control": "no-cache"}

# httpx logs each URL that it requests, and ours may hold a secret.
logging.getLogger("httpx").addFilter(lambda record: record.threadName != READER)


class HttpSource(Source):
    """`absent` are statuses that mean no, whatever the answer holds."""

    def __init__(
        self, url: str, headers: Mapping[str, str], expected: Expectation, absent: Collection[int] = ()
    ) -> None:
        super().__init__()
        self._url = expand_url(url, "url")
        self._is_local = _is_loopback(_host(self._url))
        self._headers = {name: _checked_header(name, value) for name, value in headers.items()}
        self._expected, self._absent = expected, absent
        self._in_path = slots(self._url.partition("?")[0])
        self.parameters = tuple(dict.fromkeys((*slots(self._url), *expected.parameters)))
        _client(self._is_local)  # bad settings are told now

    def target(self, values: Values) -> Hashable:
        return fill(self._url, values, percent_encode)

    def look(self, values: Values, timeout: float, counting: bool) -> Count:
        for name in self._in_path:
            if values[name] in ("", ".", ".."):  # encoded or not, these name another resource
                return f"bad-argument:{name}"
        url, deadline = fill(self._url, values, percent_encode), time.monotonic() + timeout
        try:
            with _client(self._is_local).stream(
                "GET", url, headers=self._headers, timeout=timeout
            ) as response:
                body = _body(response, deadline)
        except httpx.TimeoutException:
            return SLOW
        except httpx.TransportError:
            return UNREACHABLE
        if isinstance(body, str):
            return body
        status = response.status_code
        if status in self._absent or status == httpx.codes.GONE:
            return False
        if status == httpx.codes.NOT_FOUND:  # a page of HTML may be a proxy's, which never asked the registry
            return "html-404" if _HTML.match(body) else False
        if status == httpx.codes.NO_CONTENT:
            return self._expected.is_empty
        if status == httpx.codes.ACCEPTED or not response.is_success:
            return f"status:{status}"
        try:
            answer = files.parse_json(_text(body, response.charset_encoding))
        except (Problem, LookupError, UnicodeError):
            return "nonsense"
        return self._expected.count(answer, values, counting, self.warn)


def _body(response: httpx.Response, deadline: float) -> bytes | str:
    """Inflated here, because httpx would inflate each piece whole before it could be measured."""
    zipped = response.headers.get("Content-Encoding", "").lower() in ("gzip", "deflate")
    body, inflater = bytearray(), zlib.decompressobj(_GZIP_OR_ZLIB) if zipped else None
    for piece in response.iter_raw():
        try:
            body += inflater.decompress(piece, MAX_BYTES + 1 - len(body)) if inflater else piece
        except zlib.error:
            return "nonsense"
        if len(body) > MAX_BYTES or response.num_bytes_downloaded > MAX_BYTES:
            return "too-large"
        if time.monotonic() > deadline:
            return SLOW
    return bytes(body)


def _text(body: bytes, declared: str | None) -> str:
    """Many servers declare Latin-1 by default and send UTF-8, so the declaration comes second."""
    try:
        return files.decode(body)
    except Problem:
        return body.decode(declared or "utf-8")


def _host(url: str) -> str:
    """A parameter may stand in the path or the query, never in the host that is sent our headers."""
    fixed = before_slots(url) if slots(url) else f"{url}/"
    try:
        if _ORIGIN.match(fixed) and (host := httpx.URL(fixed).host):
            return host
    except (httpx.InvalidURL, ValueError):
        pass
    raise Problem("bad-url", place="url")


def _is_loopback(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return f".{host}".rstrip(".").endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def _checked_header(name: str, template: str) -> str:
    value = expand(template, place("headers", name)).strip()
    if not (_HEADER_NAME.fullmatch(name) and value.isascii() and value.isprintable()):
        raise Problem("bad-header", place=place("headers", name))
    return value


@cache
def _client(is_local: bool) -> httpx.Client:
    """It keeps no cookie and follows no redirect, so a secret goes only where its check says."""
    try:
        # Given a transport, httpx leaves the environment's proxies aside.
        client = httpx.Client(headers=_HEADERS, transport=httpx.HTTPTransport() if is_local else None)
    except (ImportError, OSError, ValueError, httpx.InvalidURL):
        raise Problem("bad-network-settings", place="url") from None
    client.cookies.jar.set_policy(DefaultCookiePolicy(allowed_domains=()))
    return client


at_fork(after_in_child=_client.cache_clear)  # on a shared socket, a child would get its sibling's answers
