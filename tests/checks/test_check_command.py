"""`citizens-agent check`, and the manual's example as a reader would run it."""

import json
import re
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

import jsonschema
import pytest

from citizens_agent import Watch

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/checks.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]
TABLES = """create table tickets (id integer primary key); insert into tickets values (1);
create table tags (ticket_id, tag); create table refunds (order_id)"""


@pytest.fixture
def support(tmp_path):
    (tmp_path / "checks.toml").write_text(EXAMPLE, encoding="utf-8")
    (tmp_path / "outbox").mkdir()
    with closing(sqlite3.connect(tmp_path / "support.db", isolation_level=None)) as connection:
        connection.executescript(TABLES)
        yield connection


@pytest.fixture
def check(cli, tmp_path):
    def check(fact, *more):
        (tmp_path / "one.toml").write_text(f'goal = ["f"]\n[facts.f]\n{fact}')
        return cli("check one.toml", *more)

    return check


def test_the_manual_s_command_prints_what_it_shows(cli, support):
    command, shown = re.search(r"\$ citizens-agent (.*?)\n(.*?)```", MANUAL, re.DOTALL).groups()
    done = cli(command)
    assert (done.status, done.out) == (0, shown)


def test_the_published_schema_takes_both_forms_and_refuses_a_slip():
    schema = jsonschema.Draft202012Validator(json.loads((ROOT / "docs/schemas/checks.json").read_bytes()))
    schema.validate(tomllib.loads(EXAMPLE))
    schema.validate(tomllib.loads((ROOT / "tests/frozen/release-1/checks.toml").read_text()))
    assert not schema.is_valid(tomllib.loads(EXAMPLE.replace("removes", "remove")))


def test_a_renamed_table_is_named_and_exits_with_1(cli, support):
    support.execute("alter table refunds rename to repayments")
    done = cli("check checks.toml")
    assert done.status == 1
    assert "refund: CANNOT BE READ: the query failed (no such table: refunds)" in done.lines
    assert "Ilegibles: 1" in cli("check checks.toml --lang es").out


@pytest.mark.parametrize(
    ("sql", "warning"),
    [
        ("select count(*) from tickets where id = :id", "Warnings: 0"),
        ("select exists (select 1 from tickets where id = :id)", "Warnings: 0"),
        ("select max(id) from tickets where id = :id", "a row whatever it finds"),
        ("select 1 from tickets where id = :id or 1", "even for a made-up value"),
        ("select count(*) from tickets where id = :id having count(*) > 0", "Warnings: 0"),
        ("select 1 where (select count(*) from tickets where id = :id) > 0", "Warnings: 0"),
    ],
)
def test_traps_are_warnings(check, support, sql, warning):
    done = check(f'database = "support.db"\nsql = "{sql}"')
    assert done.status == (1 if "max(" in sql else 0)  # that one cannot be read either
    assert warning in done.out


def test_what_cannot_be_tried_is_said_and_is_no_failure(check, server):
    server.status = 422
    url = f'url = "{server.url}/{{id}}"'
    for done, says in ((check(url), "needs a real id"), (check("lasting = true"), "Python function")):
        assert (done.status, says in done.out, "Not tried: 1" in done.out) == (0, True, True)
    assert check(url, "--set", "id=1").status == 1


def test_slips(check, cli):
    done = check('file = "{name}"\n[facts.spare]\nfile = "b"', "--set", "nmae=1")
    assert "spare is never looked up" in done.out
    assert "No check has the parameter “nmae”" in done.out
    assert "NAME=VALUE" in check('file = "a"', "--set", "id").complaint
    assert check('fiel = "a"').complaint.startswith("one.toml: facts.f: ")
    assert cli("check gone.toml").complaint.startswith("gone.toml: ")


@pytest.mark.parametrize("loses_writes", [False, True])
def test_the_manual_s_five_tools_under_a_watch(support, tmp_path, loses_writes):
    watch = Watch(tmp_path / "checks.toml", grace=0, folder=tmp_path / "kept")
    support.execute("insert into refunds values ('O-1')")

    def write(sql, *values):
        if not loses_writes:
            support.execute(sql, values)

    @watch.tool
    def create_ticket(fields):
        if not fields["tags"]:
            return {"status": "rejected"}
        write("insert into tickets values (7)")
        for tag in fields["tags"]:
            write("insert into tags values (7, ?)", tag)
        return json.dumps({"id": 7, "status": "open"})

    @watch.tool
    def escalate(summary):
        write("insert into tickets values (8)")
        return "Escalated as ticket #8"

    @watch.tool
    def delete_ticket(ticket_id):
        write("delete from tickets where id = ?", ticket_id)

    @watch.tool
    def refund(order_id):
        write("insert into refunds values (?)", order_id)

    @watch.tool
    def send_reply(ticket_id, body):
        (tmp_path / f"outbox/{ticket_id}.txt").write_text("Dear" if loses_writes else body)

    with watch.case() as case:
        create_ticket({"tags": ["billing", "urgent"]})
        escalate("It is on fire")
        delete_ticket(1)
        refund("O-1")
        send_reply(7, "Your new password is hunter2")
        create_ticket({"tags": []})
    verdicts = [judgement.verdict for judgement in sorted(case.judgements)]
    verdict = "Contradicted" if loses_writes else "Supported"
    assert verdicts == [verdict] * 5 + ["Unchecked", verdict]
    assert "hunter2" not in case.route.read_text(encoding="utf-8")
