"""A real webhook on loopback, which can be down."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SECRET_PATH = "/hook/s3cr3t-of-the-chat"


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body, status = self.rfile.read(int(self.headers["Content-Length"])), self.server.status
        with suppress(ValueError, OSError):  # its sender was killed
            (self.server.posts if status == 200 else self.server.refused).append(json.loads(body))
            self.send_response(status)
            self.send_header("Content-Length", "0")
            self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def listening():
    """A server with a `url`, the `status` that it answers with, and the `posts` that it took or `refused`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.status, server.posts, server.refused = 200, [], []
        server.url = f"http://127.0.0.1:{server.server_port}{SECRET_PATH}"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()
