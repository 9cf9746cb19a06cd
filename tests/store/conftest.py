from urllib.parse import quote

import pytest

from citizens_agent import Watch
from citizens_agent.store import Store
from listener import listening
from postgres_server import PASSWORD, postgres_server
from stored_cases import LEDGER


@pytest.fixture(scope="session")
def server():
    with postgres_server() as connection:
        yield connection


@pytest.fixture
def postgres_url(server):
    """Of a database with no store in it."""
    server.execute("drop schema if exists citizens_agent cascade")
    return f"postgresql://clerk:{quote(PASSWORD, safe='')}@127.0.0.1:{server.info.port}/postgres"


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request):
    return request.getfixturevalue("postgres_url") if request.param == "postgresql" else None


@pytest.fixture
def folder(tmp_path):
    return tmp_path / ".citizens-agent"


@pytest.fixture
def connect(folder):
    """Each store that it opens stands for a process of its own."""
    opened = []

    def connect(url=None, at=folder):
        opened.append(Store(at, url))
        return opened[-1]

    yield connect
    for store in opened:
        store.buffer.abandon()
        store.close()


@pytest.fixture
def store(connect, url):
    return connect(url)


@pytest.fixture
def start(folder):
    """Each watch that it starts stands for a process of its own. Use `stored_cases.pay` with it."""
    watches = []

    def start(url=None, **settings):
        facts = {"paid": lambda n: n in LEDGER}
        watches.append(
            Watch({"tools": {"pay": ["paid"]}}, facts=facts, folder=folder, store=url, grace=0, **settings)
        )
        return watches[-1]

    yield start
    LEDGER.clear()
    for watch in watches:
        watch.finish()
        watch._state.store.close()


@pytest.fixture
def listener():
    with listening() as server:
        yield server
