"""The proxy for a Streamable HTTP server: a thread and a connection for each request, on loopback only."""

import re
import signal
import socket
import threading
from collections.abc import Callable, Hashable
from contextlib import closing, suppress
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

from citizens_agent.connect.proxy.messages import Message, messages_in, table
from citizens_agent.connect.proxy.session import LOG, ProxySession, Watcher
from citizens_agent.connect.proxy.stdio import start
from citizens_agent.connect.proxy.upstream import OF_ONE_HOP, SESSION, Headers, Upstream, chunks
from citizens_agent.support import files
from citizens_agent.support.problem import Problem

MAX_BYTES = 100 * files.MB

_LOOPBACK = r"(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?"
_CONNECT_TIMEOUT = 30


class _Client:
    """A session, and the headers that let a fact be read back in its name."""

    def __init__(self, watcher: Watcher, upstream: Upstream) -> None:
        self.watcher = watcher
        self.headers: Headers = []
        self._upstream, self.session = upstream, ProxySession(watcher, self._exchange)

    def _exchange(self, request: Message, timeout: float) -> Message | str:
        properties = self.session.properties_of(table(request, "params").get("name"))
        return self._upstream.exchange(request, timeout, self.headers, properties)


class Listener(ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = not hasattr(socket, "SO_EXCLUSIVEADDRUSE")  # Windows would share a port in use
    request_queue_size = 128

    def __init__(self, watcher: Watcher, upstream: Upstream, port: int) -> None:
        self.watcher, self.upstream = watcher, upstream
        self._clients: dict[Hashable, _Client] = {}
        self._spare = [watcher]  # each keeps the store open, so one that is free again is used again
        self._endings: list[threading.Thread] = []
        self._lock = threading.RLock()
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError:
            raise Problem("proxy-port", port=str(port)) from None
        self.url = f"http://127.0.0.1:{self.server_address[1]}/mcp"

    def run(self, on_ready: Callable[[], object]) -> None:
        """Until a signal. It raises nothing, which could land in the middle of ending a case."""
        usual = {
            number: signal.signal(number, lambda *_: start(self.shutdown))
            for number in (signal.SIGTERM, signal.SIGINT)
        }
        on_ready()
        with self:
            self.serve_forever()
        for number, handler in usual.items():  # a second one does not wait for grace
            signal.signal(number, handler)
        with self._lock:
            for key in list(self._clients):
                self.forget(key)
            endings = self._endings
        for ending in endings:
            ending.join()

    def client(self, key: Hashable) -> _Client:
        with self._lock:
            if key not in self._clients:
                watcher = self.watcher
                if watcher.read_backs:
                    watcher = self._spare.pop() if self._spare else Watcher(watcher.setup)
                self._clients[key] = _Client(watcher, self.upstream)
            self._clients[key].session.note_use()
            return self._clients[key]

    def known(self, key: Hashable) -> _Client | None:
        return self._clients.get(key)

    def forget(self, key: Hashable) -> None:
        """Its case ends on a thread of its own, since it may have grace to wait out."""
        with self._lock:
            if client := self._clients.pop(key, None):
                self._endings = [
                    *filter(threading.Thread.is_alive, self._endings),
                    start(lambda: self._end(client)),
                ]

    def _end(self, client: _Client) -> None:
        client.session.end_case()
        if client.watcher.read_backs:
            self._spare.append(client.watcher)

    def service_actions(self) -> None:
        with self._lock:
            for key in [key for key, client in list(self._clients.items()) if client.session.is_idle]:
                self.forget(key)


class _Handler(BaseHTTPRequestHandler):
    server: Listener
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def relay(self) -> None:
        self.close_connection = True
        origin, host = self.headers.get("Origin", "http://localhost"), self.headers.get("Host", "")
        if not (re.fullmatch(f"https?://{_LOOPBACK}", origin) and re.fullmatch(_LOOPBACK, host, re.I)):
            self.send_error(HTTPStatus.FORBIDDEN)
        elif self.path.startswith("/.well-known/"):
            self.send_error(HTTPStatus.NOT_FOUND)
        else:
            try:
                body = self._body()
            except (ValueError, OSError):
                self.send_error(HTTPStatus.BAD_REQUEST)
            else:
                self._watched(body)

    do_POST = do_GET = do_DELETE = do_OPTIONS = relay

    def handle(self) -> None:
        with suppress(OSError):  # the client has left
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Standard error is for flags and notices."""

    def _body(self) -> bytes:
        body = bytearray()

        def read(size: int) -> int:
            if not 0 <= size <= MAX_BYTES - len(body):
                raise ValueError
            body.extend(self.rfile.read(size))
            return size

        if "chunked" in self.headers.get("Transfer-Encoding", "").lower():
            while read(int(self.rfile.readline(1024).partition(b";")[0], 16)):
                self.rfile.readline(2)
            self.rfile.readline(1024)
        else:
            read(int(self.headers.get("Content-Length", 0)))
        return bytes(body)

    def _watched(self, body: bytes) -> None:
        server, sent = self.server, messages_in(body)
        session_id = self.headers.get(SESSION)
        self._key = session_id, self.headers.get("Authorization")
        self._scope = None if session_id else object()
        if any(
            str(message.get("method")).startswith(("tools/", "tasks/", "notifications/c")) for message in sent
        ):
            with server.watcher.guard():
                client = server.client(self._key)
                client.headers = self.headers.items()
                client.session.from_client(sent, self._scope)
        elif self.command == "DELETE" and server.watcher.read_backs and (known := server.known(self._key)):
            known.session.end_case()  # what is still to be judged needs the session
        status = self._forward(body)
        # In a session, a stream that broke may be resumed, and the reply come there.
        if (not session_id or status >= HTTPStatus.MULTIPLE_CHOICES) and (known := server.known(self._key)):
            known.session.unanswered(sent, self._scope)
        if session_id and (status == HTTPStatus.NOT_FOUND or (self.command == "DELETE" and status < 300)):
            server.forget(self._key)

    def _forward(self, body: bytes) -> int:
        status, upstream, left = 0, self.server.upstream, threading.Event()
        query = self.path.partition("?")[2]
        with (
            suppress(OSError, HTTPException, ValueError),
            closing(upstream.send(self.command, self.headers.items(), body, _CONNECT_TIMEOUT, query)) as link,
        ):
            to_server = link.sock
            to_server.settimeout(None)
            start(lambda: self._pass_on_disconnect(to_server, left))
            with link.getresponse() as response:
                status = response.status
                self._deliver(response)
        if not status and not left.is_set():
            LOG.warning("%s", self.server.watcher.setup.words("cli.proxy.unreachable", server=upstream.name))
            with suppress(OSError):
                self.send_error(HTTPStatus.BAD_GATEWAY)
        return status or HTTPStatus.BAD_GATEWAY

    def _pass_on_disconnect(self, to_server: socket.socket, left: threading.Event) -> None:
        """Since 2026-07-28 that is how a client cancels."""
        with suppress(OSError):
            while self.connection.recv(1024):
                pass
        left.set()
        with suppress(OSError):
            to_server.shutdown(socket.SHUT_RDWR)

    def _deliver(self, response: HTTPResponse) -> None:
        self.send_response_only(response.status, response.reason)
        for name, value in response.getheaders():
            if name.lower() not in OF_ONE_HOP:
                self.send_header(name, value)
        if response.chunked:
            self.send_header("Transfer-Encoding", "chunked")
        self.send_header("Connection", "close")
        self.end_headers()
        for chunk, messages in chunks(response):
            self._show(messages)
            self.wfile.write(b"%x\r\n%b\r\n" % (len(chunk), chunk) if response.chunked else chunk)
        if response.chunked:
            self.wfile.write(b"0\r\n\r\n")

    def _show(self, messages: list[Message]) -> None:
        if client := self.server.known(self._key):
            client.session.from_server(messages, self._scope)
