"""Each kind of registry, for real: what holds, what is absent, and what cannot be read."""

import gzip
import logging
import os
import sqlite3
import subprocess
import sys
import tracemalloc
from contextlib import closing, suppress
from datetime import datetime
from enum import Enum
from pathlib import Path, PurePosixPath, PureWindowsPath
from tempfile import TemporaryDirectory
from uuid import UUID

import pytest
import sqlalchemy
from hypothesis import given
from hypothesis import strategies as st

from citizens_agent.checks.facts import Check, CheckSet
from citizens_agent.checks.sources import http
from citizens_agent.checks.sources.function import FunctionSource
from citizens_agent.checks.sources.query import Query
from citizens_agent.checks.sources.sqlite import SQLiteSource, read_only_uri

PAID = {"database": "office.db", "sql": "select 1 from payments where case_id = :case_id"}


@pytest.mark.parametrize("where", ["office.db", "sqlite:///office.db"])
@pytest.mark.parametrize(
    ("case_id", "holds"), [("A-1", True), (7, True), ("A-2", False), ("' or ''='", False)]
)
def test_sqlite_binds_its_arguments(look, database, where, case_id, holds):
    assert look(PAID | {"database": where}, case_id=case_id) is holds


@pytest.mark.parametrize(
    ("sql", "if_absent", "count"),
    [
        ("select count(*) from payments where case_id = :case_id", False, 1),
        ("select exists (select 1 from payments where case_id = :case_id) as paid;", False, "always-a-row"),
        ("select max(case_id) from payments where case_id = :case_id", "always-a-row", "always-a-row"),
        ("select 1, count(*) from payments where case_id = :case_id", "always-a-row", "always-a-row"),
    ],
)
def test_a_row_that_is_always_there_proves_nothing(source, database, sql, if_absent, count):
    registry = source(PAID | {"sql": sql})
    assert [registry.read({"case_id": each}, 5) for each in ("A-1", "A-2")] == [True, if_absent]
    assert registry.count({"case_id": "A-1"}, 5) == count


def test_a_colon_in_quotes_or_a_comment_is_no_parameter(look, database):
    sql = "-- :note;\nselect ':x;' from payments /* :y */ where case_id = :case_id;"
    assert look(PAID | {"sql": sql}, case_id="A-1") is True


@pytest.mark.parametrize("where", ["gone.db", "sqlite:///gone.db", "odd?mode=rwc#.db"])
def test_a_missing_database_is_not_created(look, tmp_path, where):
    assert look(PAID | {"database": where}, case_id="A-1") == "no-database"
    assert list(tmp_path.iterdir()) == []


def test_sqlite_is_only_read(look, database):
    assert look(PAID | {"sql": "with t as (select 1) delete from payments"}).startswith("query:")
    assert database.execute("select count(*) from payments").fetchone() == (2,)


def test_sqlite_that_cannot_be_read_says_why(look, database, tmp_path):
    endless = "with recursive t(n) as (select 1 union all select n + 1 from t) select 1 from t where n < 0"
    assert look(PAID | {"sql": endless}, timeout=0.05) == "slow"
    assert look(PAID | {"sql": "select 1 from fees"}) == "query:no such table: fees"
    (tmp_path / "junk.db").write_text("not a database" * 100)
    assert look(PAID | {"database": "junk.db"}, case_id=1) == "nonsense"
    database.execute("begin exclusive")
    assert look(PAID, timeout=0.05, case_id="A-1") == "locked"


def test_sqlite_keeps_no_lock_and_sees_each_change(database, tmp_path):
    source = SQLiteSource(tmp_path / "office.db", Query("select 1 from payments"))
    assert source.read({}, 1) is True
    database.execute("delete from payments")
    assert source.read({}, 1) is False
    source.close_connections()


@pytest.mark.skipif(os.name == "nt", reason="Windows does not replace an open file")
def test_sqlite_notices_a_replaced_file(database, tmp_path):
    source = SQLiteSource(tmp_path / "office.db", Query("select 1 from payments"))
    database.execute("vacuum into ?", (str(tmp_path / "backup.db"),))
    database.execute("delete from payments")
    assert source.read({}, 1) is False
    (tmp_path / "backup.db").replace(tmp_path / "office.db")
    assert source.read({}, 1) is True
    source.close_connections()


def test_sqlite_in_wal_mode_leaves_the_owner_alone(source, database):
    database.execute("pragma journal_mode = wal")
    database.execute("pragma busy_timeout = 0")
    registry = source(PAID)
    assert registry.read({"case_id": 7}, 5) is True
    assert database.execute("pragma wal_checkpoint(truncate)").fetchone()[0] == 0
    assert database.execute("pragma journal_mode = delete").fetchone() == ("delete",)


def test_sqlite_finds_what_sqlalchemy_wrote(look, tmp_path):
    key, at = UUID(int=0xABC), datetime(2026, 1, 2, 3, 4, 5)
    columns = sqlalchemy.Column("id", sqlalchemy.Uuid), sqlalchemy.Column("at", sqlalchemy.DateTime)
    table = sqlalchemy.Table("visits", sqlalchemy.MetaData(), *columns)
    engine = sqlalchemy.create_engine(f"sqlite:///{tmp_path / 'office.db'}")
    with engine.begin() as connection:
        table.create(connection)
        connection.execute(table.insert().values(id=key, at=at))
    engine.dispose()
    booked = PAID | {"sql": "select 1 from visits where id = :id and at=:at"}
    assert look(booked, id=key, at=at) is look(booked, id=str(key), at="2026-01-02T03:04:05Z") is True
    assert look(booked, id=UUID(int=1), at=at) is look(booked, id=key, at=at.replace(second=6)) is False
    free = PAID | {"sql": "select 1 where not exists (select 1 from visits where id = :id)"}
    assert look(free, id=key) is False


def test_sqlite_takes_digits_for_the_number_and_leaves_other_comparisons_alone(look, database):
    assert [look(PAID, case_id=text) for text in ("7", "07")] == [True, False]
    assert (
        look(PAID | {"sql": "select 1 from payments where case_id = :n + 1 and 9 >= :n + 0"}, n="6") is True
    )


def test_an_sqlite_error_never_quotes_a_row(look, database):
    assert look(PAID | {"sql": "select json_extract('{}', case_id) from payments"}) == "query:SQLITE_ERROR"


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PurePosixPath("/a b/ñ?.db"), "file:///a%20b/%C3%B1%3F.db"),
        (PureWindowsPath(r"C:\data\a.db"), "file:///C:/data/a.db"),
        (PureWindowsPath(r"\\server\share\a.db"), "file:////server/share/a.db"),
    ],
)
def test_the_uri_of_an_sqlite_file(path, uri):
    assert read_only_uri(path) == f"{uri}?mode=ro"


@pytest.mark.skipif(os.name == "nt", reason="two slashes would name a server")
def test_sqlite_opens_a_uri_of_the_unc_form(database, tmp_path):
    with closing(sqlite3.connect(read_only_uri(PurePosixPath(f"/{tmp_path}/office.db")), uri=True)) as opened:
        assert opened.execute("select count(*) from payments").fetchone() == (2,)


def test_each_kind_of_registry_counts(source, database, server, tmp_path):
    server.body = b'{"data": [1, 2], "n": 2}'
    (tmp_path / "out").mkdir()
    for name in "ab":
        (tmp_path / "out" / name).write_text("sent, sent")
    tables = [
        PAID | {"sql": "select 1 from payments"},
        PAID | {"sql": "select count(*) as n from payments"},
        {"url": server.url, "pointer": "/data"},
        {"url": server.url, "pointer": "/n"},
        {"directory": "out"},
        {"file": "out/a", "contains": "sent"},
        lambda: 2,
    ]
    assert [source(table).count({}, 5) for table in tables] == [2] * len(tables)


@pytest.mark.parametrize(
    ("body", "pointer", "reading", "traps"),
    [
        (b"[]", "", False, set()),
        (b"{}", "", False, set()),
        (b'{"data": []}', "/data", False, set()),
        (b'{"data": []}', "", True, {"trap.empty-inside"}),
        (b'{"n": 0}', "/n", True, {"trap.zero"}),
        (b'{"count": 1}', "/count", True, {"trap.zero"}),
        (b'{"error": "rate limited"}', "", "error-answer", set()),
    ],
)
def test_answers_with_nothing_in_them(source, server, body, pointer, reading, traps):
    server.body, registry = body, source({"url": server.url, "pointer": pointer})
    assert (registry.read({}, 5), registry.traps) == (reading, traps)


def test_statuses_with_no_json(look, server):
    server.status, server.body = 204, b""
    assert [look({"url": server.url, "absent": absent}) for absent in ([], [204])] == [True, False]
    server.status, server.body = 404, b"<html>"
    assert look({"url": server.url, "absent": [404]}) is False


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8"])
def test_json_in_a_declared_latin_1(look, server, encoding):
    server.headers, server.body = (
        {"Content-Type": "application/json; charset=ISO-8859-1"},
        '"ñu"'.encode(encoding),
    )
    assert look({"url": server.url, "equals": "ñu"}) is True


def test_a_gzipped_answer_is_inflated_only_up_to_the_limit(look, server):
    server.headers, server.body = {"Content-Encoding": "gzip"}, gzip.compress(b"true")
    assert look({"url": server.url}) is True
    server.body = gzip.compress(bytes(60_000_000))
    tracemalloc.start()
    reading, (_, peak) = look({"url": server.url}), tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (reading, peak < 40_000_000) == ("too-large", True)


def test_a_loopback_address_never_goes_to_the_proxy(look, server, monkeypatch):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("http_proxy", server.url)
    http._client.cache_clear()
    for url in (server.url, server.url.replace("127.0.0.1", "localhost")):
        look({"url": f"{url}/a"})
    assert [path for path, _ in server.requests] == ["/a", "/a"]  # a proxy is asked for the whole address


@pytest.mark.parametrize(
    ("status", "body", "reading"),
    [
        (200, b'{"status": "issued"}', True),
        (200, b'\xef\xbb\xbf{"status": "issued"}', True),
        (200, b'{"status": "pending"}', False),
        (200, b"{}", False),
        (404, b"Not here", False),
        (410, b"", False),
        (204, b"", False),
        (404, b"\n<!DOCTYPE html><title>nginx</title>", "html-404"),
        (202, b'{"status": "pending"}', "status:202"),
        (200, b'{"error": "rate limited"}', "error-answer"),
        (200, b'{"status": null, "errors": ["no"]}', "error-answer"),
        (200, b'{"status": "refused", "error": "no deed"}', False),
        *((status, b'{"status": "issued"}', f"status:{status}") for status in (302, 401, 403, 429, 500, 503)),
        *((200, body, "nonsense") for body in (b"<html>", b"", b'{"status": "iss', b'"ok"', b"[" * 9999)),
        pytest.param(200, b" " * 10_000_001, "too-large", id="huge"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_what_an_http_answer_means(look, server, status, body, reading):
    server.status, server.body = status, body
    assert look({"url": server.url, "pointer": "/status", "equals": "issued"}) == reading
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("spec", "holds"),
    [
        ({}, True),
        ({"pointer": "/a~1b/1/~0"}, True),
        ({"pointer": "/a~1b/2"}, False),
        ({"pointer": "/a~1b/01"}, False),
        ({"pointer": "/no"}, False),
        ({"pointer": "/no", "equals": False}, True),
        ({"pointer": "/no", "equals": 0}, False),
        ({"pointer": "/fee", "equals": 5}, True),
        ({"pointer": "/fee", "equals": "5.0"}, False),
        ({"pointer": "/{key}", "equals": "{amount}"}, True),
        ({"pointer": "/note", "equals": "{{key}} is {key}"}, True),
    ],
)
def test_pointer_and_equals(look, server, spec, holds):
    server.body = b'{"a/b": [0, {"~": 1}], "no": false, "fee": 5.0, "note": "{key} is fee"}'
    assert look({"url": server.url, **spec}, key="fee", amount=5) is holds


def test_http_that_is_slow_or_down(look, server):
    server.body, server.drip = b" " * 100 + b"{}", 0.02  # each byte is in time, and the whole is not
    assert look({"url": server.url}, timeout=0.2) == "slow"
    server.shutdown()
    server.server_close()
    assert look({"url": server.url}, timeout=20) == "unreachable"


def test_arguments_are_encoded_in_a_url(look, server, monkeypatch):
    monkeypatch.setenv("KEY", "a&b")
    server.body = b"true"
    spec = {"url": server.url + "/permits/{id}?q={id}&key=${KEY}"}
    assert look(spec, id="../ñ?#${KEY}") is True
    encoded = "..%2F%C3%B1%3F%23%24%7BKEY%7D"
    assert [look(spec, id=odd) for odd in ("", ".", "..")] == ["bad-argument:id"] * 3
    assert [path for path, _ in server.requests] == [f"/permits/{encoded}?q={encoded}&key=a%26b"]


def test_a_secret_reaches_the_server_and_no_log(look, server, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv("KEY", "hunter2\n")
    server.body = b"true"
    for _ in range(2):
        assert (
            look({"url": server.url + "/?key=${KEY}", "headers": {"Authorization": "Bearer ${KEY}"}}) is True
        )
    _, headers = server.requests[1]
    assert (headers["Authorization"], headers["Cookie"]) == ("Bearer hunter2", None)
    assert "hunter2" not in caplog.text


def test_a_file_holds_when_it_has_something_in_it(look, tmp_path, monkeypatch):
    monkeypatch.setenv("OUTBOX", str(tmp_path / "outbox"))
    spec = {"file": "outbox/{id}.txt"}
    assert look(spec, id="full") is False
    (tmp_path / "outbox/folder.txt").mkdir(parents=True)
    (tmp_path / "outbox/empty.txt").touch()
    (tmp_path / "outbox/full.txt").write_text("x")
    assert [look(spec, id=name) for name in ("full", "empty", "folder")] == [True, False, "is-directory"]
    assert look({"file": "outbox/full.txt"}) is look({"file": "${OUTBOX}/{id}.txt"}, id="full") is True


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_contains_reads_files_as_they_are_saved(look, tmp_path, encoding):
    (tmp_path / "note").write_bytes('Señora\r\n{"case": 7} ok'.encode(encoding))
    spec = {"file": "note", "contains": 'Señora\n{"case": {id}}'}
    assert [look(spec, id=n) for n in (7, 8)] == [True, False]


def test_an_argument_cannot_lead_a_path_out_of_its_folder(look, tmp_path):
    (tmp_path / "outbox/deep").mkdir(parents=True)
    for name in ("other", "outbox/deep/in"):
        (tmp_path / name).write_text("x")
    ways = ["..", "../other", str(tmp_path / "other"), "deep/../../other"]
    with suppress(OSError):  # Windows may not allow links
        (tmp_path / "outbox/link").symlink_to(tmp_path / "other")
        ways.append("link")
    assert {look({"file": "outbox/{name}"}, name=way) for way in ways} == {"outside"}
    assert look({"file": "outbox/{name}"}, name="deep/in") is True


def test_directories_and_files_that_are_rightly_empty(look, source, tmp_path):
    (tmp_path / "folder").mkdir()
    (tmp_path / "empty").touch()
    names = ("folder", "empty", "gone")
    assert [look({"directory": "{name}"}, name=name) for name in names] == [True, False, False]
    assert [look({"path": "{name}"}, name=name) for name in names] == [True, True, False]
    written = {"file": "empty", "contains": "{content}"}
    assert [look(written, content=content) for content in ("", "x")] == [True, False]
    registry = source({"file": "empty"})
    assert (registry.read({}, 5), registry.traps) == (False, {"trap.empty-file"})


def test_an_absolute_path_is_read_inside_the_folders_that_are_allowed(look, tmp_path, tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    for folder in (tmp_path, elsewhere):
        (folder / "note").write_text("x")
    table = {"file": "{path}"}
    assert [look(table, path=folder / "note") for folder in (tmp_path, elsewhere)] == [True, "outside"]
    table["within"] = [str(elsewhere)]
    assert [look(table, path=elsewhere / name) for name in ("note", "gone", "../x")] == [
        True,
        False,
        "outside",
    ]


def test_any_callable_is_a_check(look):
    async def later(case_id):
        return case_id == 1

    def fails():
        raise ConnectionError("postgresql://me:hunter2@db")

    assert look(later, case_id=1) is True
    assert look(lambda a, /, b=2, **rest: (a, b, rest) == (1, 2, {}), a=1, other=3) is True
    assert look(lambda: None) is False
    assert look(fails) == "raised:ConnectionError"


def test_arguments_that_a_check_cannot_use(look):
    class Colour(Enum):
        RED = "red"

    assert look(PAID) == look(PAID, case_id=None) == "missing-argument:case_id"
    assert look(PAID, case_id=["A-1"]) == "bad-argument:case_id"
    assert look(lambda a, b: (a, b) == ("red", str(UUID(int=1))), a=Colour.RED, b=UUID(int=1)) is True


VALUES = (
    st.integers(0, 2) | st.booleans() | st.text('", b=1\\', max_size=6).map(lambda t: t.rjust(len(t) ** 3))
)


@given(st.lists(st.tuples(VALUES, VALUES), min_size=2, unique_by=repr))
def test_different_values_are_different_facts(pairs):
    checks = (Check("f", FunctionSource(lambda a, b: True)),)
    names = {name for a, b in pairs for name in CheckSet(goal=checks).goal_promise({"a": a, "b": b}).facts}
    assert len(names) == len(pairs)


def test_a_fact_is_named_by_the_parameters_that_it_uses():
    checks = (Check("paid", FunctionSource(lambda id, n: True)), Check("open", FunctionSource(lambda: True)))
    assert list(CheckSet(goal=checks).goal_promise({"card": "4111", "n": 2, "id": "A-1"}).facts) == [
        'paid(id="A-1", n=2)',
        "open",
    ]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it needs a folder that the reader cannot write")
def test_a_wal_database_in_a_read_only_folder_is_named_as_the_cause():
    code = """
import os, sys
from pathlib import Path
from citizens_agent.checks.sources.query import Query
from citizens_agent.checks.sources.sqlite import SQLiteSource
source = SQLiteSource(Path(sys.argv[1]), Query("select 1 from payments"))
if os.getuid() == 0:
    os.setuid(65534)
print(source.read({}, 20))
"""
    with TemporaryDirectory() as folder:
        with closing(sqlite3.connect(path := Path(folder, "office.db"))) as database:
            database.executescript("pragma journal_mode = wal; create table payments (id)")
        path.parent.chmod(0o555)
        done = subprocess.run([sys.executable, "-c", code, path], capture_output=True, text=True)
    assert done.stdout == "folder-read-only\n", done.stderr
