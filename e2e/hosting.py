"""A site on loopback under a sub-path, as GitHub Pages hosts a project."""

import threading
from contextlib import contextmanager

from citizens_agent.site.server import Handler, Server

SUB_PATH = "/some/project/"


@contextmanager
def hosted(files, handler=Handler, prefix=SUB_PATH):
    """Yields the server. Its `url` is the site's, and setting its `files` deploys another build."""
    with Server(files, prefix=prefix, handler=handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
