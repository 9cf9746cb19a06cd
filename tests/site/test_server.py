import threading
from http.client import HTTPConnection

import pytest

from citizens_agent.site.server import listen

FILES = {"index.html": b"page", "app-1/a.mjs": b"script", "app-1/a.wasm": b"binary", "app-1/a b.json": b"{}"}


@pytest.fixture(scope="module")
def server():
    with listen(FILES, 0) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def get(server, path):
    connection = HTTPConnection(*server.server_address)
    connection.request("GET", path)
    response = connection.getresponse()
    answer = response.status, response.headers["Content-Type"].partition(";")[0], response.read()
    connection.close()
    return answer


@pytest.mark.parametrize(
    ("path", "kind", "body"),
    [
        ("/?lang=es", "text/html", b"page"),
        ("/app-1/a.mjs", "text/javascript", b"script"),
        ("/app-1/a.wasm", "application/wasm", b"binary"),
        ("/app-1/a%20b.json", "application/json", b"{}"),
    ],
)
def test_each_file_has_the_type_that_a_browser_insists_on(server, path, kind, body):
    assert get(server, path) == (200, kind, body)


@pytest.mark.parametrize("path", ["/app-1/", "/../pyproject.toml", "/missing.js"])
def test_nothing_but_the_site_is_served(server, path):
    assert get(server, path)[0] == 404


def test_a_busy_port_gives_way_to_another_on_loopback(server):
    with listen(FILES, server.port) as second:
        assert second.port != server.port
        assert second.socket.getsockname()[0] == "127.0.0.1"
