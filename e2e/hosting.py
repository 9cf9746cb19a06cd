"""A site on loopback under a sub-path, as GitHub Pages hosts a project."""

import threading
from contextlib import contextmanager

from citizens_agent.site.server import Handler, Server

SUB_PATH = "/some/project/"


class Host(Server):
    """Setting `files` deploys another build. `asked` lists the files that were requested.

    A file whose name ends in `cut` breaks off half way, and one that ends in `held` stops there.
    """

    def __init__(self, files):
        super().__init__(files, prefix=SUB_PATH, handler=_Handler)
        self.asked = []
        self.cut = self.held = ()
        self.closing = threading.Event()


class _Handler(Handler):
    def send_file(self, name, data):
        host = self.server
        host.asked.append(name)
        if not name.endswith(host.cut) and not name.endswith(host.held):
            super().send_file(name, data)
            return
        self.send_head(name, len(data), {})
        self.wfile.write(data[: len(data) // 2])
        if name.endswith(host.held):
            host.closing.wait()
        self.close_connection = True


@contextmanager
def hosted(files):
    with Host(files) as host:
        threading.Thread(target=host.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield host
        finally:
            host.closing.set()
            host.shutdown()
