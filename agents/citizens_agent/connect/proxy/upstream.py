"""A Streamable HTTP server, as the proxy reaches it.

It uses http.client, which adds no header of its own and lets another thread cut a connection off.
"""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from contextlib import closing
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from typing import TypeAlias
from urllib.parse import urlsplit

from citizens_agent.checks.sources.base import SLOW, UNREACHABLE
from citizens_agent.checks.sources.template import as_text
from citizens_agent.connect.proxy.messages import (
    SERVER_GONE,
    VERSION_KEY,
    EventStream,
    Message,
    encoded,
    messages_in,
    table,
)
from citizens_agent.support.problem import Problem

Headers: TypeAlias = list[tuple[str, str]]

SESSION = "Mcp-Session-Id"
OF_ONE_HOP = frozenset(
    ("connection", "keep-alive", "proxy-authenticate", "proxy-authorization", "te", "trailer",
     "transfer-encoding", "upgrade")
)  # fmt: skip
_NOT_FORWARDED = OF_ONE_HOP | {"host", "content-length", "accept-encoding", "expect"}
_OF_ONE_REQUEST = ("mcp-method", "mcp-name", "mcp-param-", "last-event-id", "accept", "content-")
_TOKEN = r"[0-9A-Za-z!#$%&'*+.^_`|~-]+"
_CHUNK = 1 << 16


class Upstream:
    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
            self._host, self._port = parts.hostname or "", parts.port
        except ValueError:
            raise Problem("server-url", place="--url") from None
        is_plain = re.fullmatch("[!-~]+", url) and "@" not in parts.netloc
        if parts.scheme not in ("http", "https") or not self._host or not is_plain:
            raise Problem("server-url", place="--url")
        self._kind = HTTPSConnection if parts.scheme == "https" else HTTPConnection
        self._port = self._port or self._kind.default_port
        self._path, self._query, self.name = parts.path or "/", parts.query, parts.netloc

    def send(
        self, method: str, headers: Headers, body: bytes, timeout: float, query: str = ""
    ) -> HTTPConnection:
        connection = self._kind(self._host, self._port, timeout=timeout)
        query = "&".join(filter(None, (self._query, query)))
        try:
            # It asks for no compression, so that the reply can be read on its way.
            connection.putrequest(method, f"{self._path}?{query}" if query else self._path)
            for name, value in headers:
                if name.lower() not in _NOT_FORWARDED:
                    connection.putheader(name, value)
            if body or method == "POST":
                connection.putheader("Content-Length", str(len(body)))
            connection.endheaders(body)
        except BaseException:
            connection.close()
            raise
        return connection

    def exchange(
        self, request: Message, timeout: float, headers: Headers, properties: Message | None = None
    ) -> Message | str:
        """A request of our own, under a client's headers. A session that it opens is added to them.

        `properties` are the schemas of the arguments of the tool that it calls.
        """
        sent = _for(request, headers, properties or {})
        try:
            with (
                closing(self.send("POST", sent, encoded(request), timeout)) as connection,
                connection.getresponse() as response,
            ):
                if request["method"] == "initialize" and (session := response.getheader(SESSION)):
                    headers.append((SESSION, session))
                for _, messages in chunks(response):
                    for message in messages:
                        if "method" not in message and message.get("id") == request.get("id"):
                            return message
                if response.status == 404 and any(name.lower() == SESSION.lower() for name, _ in headers):
                    return SERVER_GONE
                return "nonsense" if response.status == 200 else f"status:{response.status}"
        except TimeoutError:
            return SLOW
        except (OSError, HTTPException):
            return UNREACHABLE


def chunks(response: HTTPResponse) -> Iterator[tuple[bytes, list[Message]]]:
    """The body as it arrives, each part with the messages that it completes."""
    if response.headers.get_content_type() == "text/event-stream":
        events = EventStream()
        while chunk := response.read1(_CHUNK):
            yield chunk, events.feed(chunk)
    elif body := response.read():
        yield body, messages_in(body)


def _for(request: Message, headers: Iterable[tuple[str, str]], properties: Message) -> Headers:
    params = table(request, "params")
    own = {"Accept": "application/json, text/event-stream", "Content-Type": "application/json"}
    if version := table(params, "_meta").get(VERSION_KEY):
        own |= {"MCP-Protocol-Version": version, "Mcp-Method": request["method"]}
        if name := params.get("name"):
            own["Mcp-Name"] = _header_value(name)
        own.update(_mirrored(table(params, "arguments"), properties))
    dropped = (*_OF_ONE_REQUEST, *map(str.lower, own))
    return [*(header for header in headers if not header[0].lower().startswith(dropped)), *own.items()]


def _mirrored(arguments: Message, properties: Message) -> Iterator[tuple[str, str]]:
    """A server refuses a call unless each argument that it marks with `x-mcp-header` is in a header too."""
    for name, value in arguments.items():
        schema = table(properties, name)
        header = schema.get("x-mcp-header")
        if isinstance(value, dict):
            yield from _mirrored(value, table(schema, "properties"))
        elif (
            isinstance(header, str) and re.fullmatch(_TOKEN, header) and isinstance(value, str | int | float)
        ):
            yield f"Mcp-Param-{header}", _header_value(as_text(value))


def _header_value(text: str) -> str:
    is_plain = re.fullmatch("[!-~]+", text) and not text.startswith("=?base64?")
    return text if is_plain else f"=?base64?{b64encode(text.encode(errors='replace')).decode()}?="
