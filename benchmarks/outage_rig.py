"""What `outages.py` can switch off: a database, by a lock or a relay, and a webhook. All are on loopback."""

import json
import socket
import sqlite3
import threading
import time
from collections import Counter
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit


class Webhook(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hook"
        self.is_up = True
        self.taken: Counter[str] = Counter()  # the ids of flags
        threading.Thread(target=self.serve_forever, daemon=True).start()


class _Handler(BaseHTTPRequestHandler):
    server: Webhook

    def do_POST(self) -> None:
        with suppress(ValueError, OSError):  # its sender was killed
            post, is_up = json.loads(self.rfile.read(int(self.headers["Content-Length"]))), self.server.is_up
            if is_up and post["kind"] == "flag":
                self.server.taken[post["id"]] += 1
            self.send_response(200 if is_up else 503)
            self.end_headers()

    def log_message(self, *_: object) -> None:
        pass


class Lock:
    """Another program that holds SQLite's write lock."""

    url = None

    def __init__(self, folder: Path) -> None:
        self._connection = sqlite3.connect(folder / "store.sqlite", 30, isolation_level=None)

    def set(self, state: str) -> None:
        self._connection.rollback()
        if state != "up":
            self._connection.execute("begin immediate")


class Relay:
    """It stands before a PostgreSQL server, and is `up`, `frozen` with its sockets open, or `away`."""

    def __init__(self, url: str) -> None:
        parts, self._state = urlsplit(url), "up"
        self._server = (parts.hostname, parts.port or 5432)
        self._socket = socket.create_server(("127.0.0.1", 0))
        login = "".join(parts.netloc.rpartition("@")[:2])
        self.url = parts._replace(netloc=f"{login}127.0.0.1:{self._socket.getsockname()[1]}").geturl()
        threading.Thread(target=self._accept, daemon=True).start()

    def set(self, state: str) -> None:
        self._state = state

    def _accept(self) -> None:
        while True:
            ends = self._socket.accept()[0], socket.create_connection(self._server)
            for source, sink in (ends, ends[::-1]):
                source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                threading.Thread(target=self._pass_on, args=(source, sink), daemon=True).start()

    def _pass_on(self, source: socket.socket, sink: socket.socket) -> None:
        with suppress(OSError):
            while (data := source.recv(65536)) and self._state != "away":
                while self._state == "frozen":
                    time.sleep(0.01)
                sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)
        source.close()
