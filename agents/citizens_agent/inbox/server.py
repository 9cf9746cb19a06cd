"""The site's files for anyone on this computer, and the store for whoever has the key.

    GET  /api/view?flags=LIST&flags_before=SEQ&log_before=SEQ&seen=REVISION
    POST /api/stop, /api/resume, /api/flags/ID/REPLY
    POST /api/key, with a ticket in place of the key

The key is after the `#` of the printed address, which no browser sends or puts in a Referer. The page
passes it in a header. A cookie would go to every port of this computer, and with other sites' requests.
"""

import json
import re
from functools import partial
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qsl, unquote

from citizens_agent.hotz.events import Reply, Resume, Stop
from citizens_agent.inbox.inbox import Inbox
from citizens_agent.inbox.keys import Keys
from citizens_agent.inbox.view import LISTS, Json, Selection
from citizens_agent.site.archives import Files
from citizens_agent.site.build import online_only
from citizens_agent.site.server import HOST, Handler, Server, listen
from citizens_agent.support.problem import Problem

_SWITCH: dict[str, Stop | Resume] = {"/api/stop": Stop(), "/api/resume": Resume()}
_ANSWER = re.compile(rf"/api/flags/([^/]+)/({'|'.join(Reply)})")
_RULE = re.compile(r"/api/rules/([a-z-]{1,60})/(on|off)")
_SEQ = re.compile(r"[0-9]{1,18}")
_HEADERS = {
    "Referrer-Policy": "same-origin",
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def open_inbox(files: Files, inbox: Inbox, port: int, keys: Keys | None = None) -> tuple[Server, str]:
    """A server that is listening, and the owner's address."""
    keys = keys or Keys()
    # An offline copy could answer in place of a newer page, and has no use without the server.
    server = listen(online_only(files), port, partial(_Handler, inbox, keys))
    return server, f"{server.url}?view=inbox#key={keys.printed}"


class _Handler(Handler):
    def __init__(self, inbox: Inbox, keys: Keys, *args: Any) -> None:
        self._inbox, self._keys = inbox, keys
        super().__init__(*args)

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        if not path.startswith("/api/"):
            return super().do_GET() if self._is_from_here() else self._send(HTTPStatus.FORBIDDEN)
        if not self._is_owner():
            return self._send(HTTPStatus.FORBIDDEN)
        if path != "/api/view":
            return self._send(HTTPStatus.NOT_FOUND)
        given = dict(parse_qsl(query))
        if (selection := _selection(given)) is None:
            return self._send(HTTPStatus.BAD_REQUEST)
        try:
            view = self._inbox.next_view(selection, given.get("seen", ""))
        except Problem as problem:
            return self._send(HTTPStatus.SERVICE_UNAVAILABLE, problem.as_json())
        return self._send(HTTPStatus.OK, view)

    do_HEAD = do_GET

    def do_POST(self) -> None:
        self.close_connection = True  # no request has a body, so one that comes is not read
        if self.path == "/api/key":
            key = self._is_from_here() and self._keys.exchange(self._given())
            return self._send(HTTPStatus.OK, {"key": key}) if key else self._send(HTTPStatus.FORBIDDEN)
        act = _SWITCH.get(self.path.partition("?")[0])
        if not self._is_owner():
            if act is not None:
                self._inbox.refuse(act)
            return self._send(HTTPStatus.FORBIDDEN)
        try:
            if act is not None:
                self._inbox.switch(act)
            elif found := _ANSWER.fullmatch(self.path):
                self._inbox.answer(unquote(found[1]), Reply(found[2]))
            elif found := _RULE.fullmatch(self.path):
                self._inbox.switch_rule(found[1], on=found[2] == "on")
            else:
                return self._send(HTTPStatus.NOT_FOUND)
        except Problem as problem:
            return self._send(HTTPStatus.CONFLICT, problem.as_json())
        return self._send(HTTPStatus.OK)

    def end_headers(self) -> None:
        for header, value in _HEADERS.items():
            self.send_header(header, value)
        super().end_headers()

    def _is_from_here(self) -> bool:
        """Not from another site's page, nor by another site's name that was made to point here."""
        host, port = self.headers.get("Host"), "" if self.server.port == 80 else f":{self.server.port}"
        own = f"http://{host}"
        return host in (HOST + port, f"localhost{port}") and self.headers.get("Origin", own) == own

    def _is_owner(self) -> bool:
        return self._is_from_here() and self._keys.admits(self._given())

    def _given(self) -> str:
        scheme, _, given = str(self.headers.get("Authorization", "")).partition(" ")
        return given if scheme == "Bearer" else ""

    def _send(self, status: HTTPStatus, value: Json | None = None) -> None:
        data = json.dumps(value, separators=(",", ":"), default=str).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Cache-Control", "no-store")
        if self.close_connection:
            self.send_header("Connection", "close")
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(data)


def _selection(given: dict[str, str]) -> Selection | None:
    flags = given.get("flags", "shown")
    places = {name: given[name] for name in ("flags_before", "log_before") if name in given}
    if flags not in LISTS or not all(map(_SEQ.fullmatch, places.values())):
        return None
    return Selection(flags, **{name: int(seq) for name, seq in places.items()})
