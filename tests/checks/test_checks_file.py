import pytest

from citizens_agent import Problem
from citizens_agent.checks.checks_file import read_checks
from citizens_agent.support.i18n import Words

HEAD = '[tools]\npay = ["fee.paid"]\n[facts."fee.paid"]\n'
GOOD = HEAD + 'file = "año/{id}"\n'
SQL = HEAD + 'sql = "select 1"\n'
URL = HEAD + 'url = "http://127.0.0.1/"\n'
TOOL = '[facts.f]\nfile = "{id}"\n[tools.t]\npromises = ["f"]\n'
FACT = "facts.fee.paid"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_reads_as_people_save_it(tmp_path, encoding):
    path = tmp_path / "checks.toml"
    path.write_bytes(("version = 1\n" + GOOD).replace("\n", "\r\n").encode(encoding))
    check_set = read_checks(path)
    assert (check_set.listed.tools, check_set.parameters) == ({"pay": ("fee.paid",)}, {"id"})


@pytest.mark.parametrize(
    ("text", "cause", "place"),
    [
        ("", "empty", ""),
        ("[tools]", "nothing-to-check", ""),
        ("a = “hunter2”", "not-toml", ""),
        ('goal = ["a', "cut-short", ""),
        (GOOD + 'file = "b"\n', "toml-twice", ""),
        ("a = " + "[" * 5000, "too-deep", ""),
        ("a." * 5000 + "a = 1", "too-deep", ""),
        ("a = {" + "a." * 400_000 + "a = 1}", "too-deep", ""),
        ("#" * 1_000_001, "too-large", ""),
        ("version = 2\nnew = 1", "newer-version", ""),
        ("gaol = []\n" + GOOD, "unknown-key", ""),
        ('goal = "fee.paid"\n' + GOOD, "expected-list", "goal"),
        ('goal = ["fee.payed"]\n' + GOOD, "no-such-fact", "goal[0]"),
        ('goal = ["fee.paid"]', "no-facts", "goal[0]"),
        (GOOD.replace('facts."fee.paid"', "facts.fee.paid"), "unquoted-fact", "facts.fee"),
        (GOOD.replace("fee.paid", "f(x)"), "fact-name", "facts.f(x)"),
        (HEAD, "one-source", FACT),
        (GOOD + 'url = "http://127.0.0.1/"', "one-source", FACT),
        (GOOD + 'pointer = "/a"', "stray-key", FACT),
        (GOOD + 'lasting = "yes"', "expected-boolean", f"{FACT}.lasting"),
        (SQL, "missing-key", FACT),
        (HEAD + 'database = "a"\nsql = "delete from t"', "not-a-query", f"{FACT}.sql"),
        (HEAD + 'database = "a"\nsql = "select 1; commit"', "not-a-query", f"{FACT}.sql"),
        (SQL + 'database = "nosuch://me:hunter2@db/x"', "bad-database-url", f"{FACT}.database"),
        (SQL + 'database = "postgresql://me:hunter2@db:port/x"', "bad-database-url", f"{FACT}.database"),
        (SQL + 'database = "mysql+cymysql://me:hunter2@db/x"', "no-driver", f"{FACT}.database"),
        (SQL + 'database = "${NOT_SET_ANYWHERE}"', "no-variable", f"{FACT}.database"),
        (HEAD + 'url = "ftp://me:hunter2@127.0.0.1/"', "bad-url", f"{FACT}.url"),
        (HEAD + 'url = "http://127.0.0.1{rest}"', "bad-url", f"{FACT}.url"),
        (URL + 'headers = { Key = "hunter2\\nMore: 1" }', "bad-header", f"{FACT}.headers.Key"),
        (URL + 'pointer = "status"', "bad-pointer", f"{FACT}.pointer"),
        (URL + 'equals = "{fields.a.0.b}"', "path-in-braces", f"{FACT}.equals"),
        (
            HEAD + "database = 'a'\nsql = \"select ':a'\"",
            "quoted-parameter",
            f"{FACT}.sql",
        ),
        (
            HEAD + "database = 'a'\nsql = \"select '{a}'\"",
            "quoted-parameter",
            f"{FACT}.sql",
        ),
        (HEAD + 'url = "http://127.0.0.1/tickets/:id"', "colon-parameter", f"{FACT}.url"),
        (HEAD + 'file = "outbox/:id.txt"', "colon-parameter", f"{FACT}.file"),
        (HEAD + 'file = "{items[0]}"', "path-in-braces", f"{FACT}.file"),
        (GOOD + 'file = "b"', "toml-twice", ""),
        ("a = [1,\nb = 2\n", "not-toml", ""),
        (GOOD + "grace = -1", "too-small", f"{FACT}.grace"),
        (GOOD.replace("fee.paid", "not paid"), "fact-name", "facts.not paid"),
        (GOOD.replace('["fee.paid"]', '"fee.paid"', 1), "expected-list", "tools.pay"),
        (GOOD.replace('["fee.paid"]', '["fee"]', 1), "no-such-fact", "tools.pay[0]"),
        ('private = ["di"]\n' + GOOD, "unused-parameter", "private[0]"),
        (TOOL + 'remove = ["f"]', "unknown-key", "tools.t"),
        (TOOL + 'removes = ["f"]', "two-effects", "tools.t.removes"),
        (TOOL + 'adds = ["g"]', "no-such-fact", "tools.t.adds[0]"),
        (TOOL.replace("tools.t", "tools.crm.add"), "unquoted-tool", "tools.crm"),
        (TOOL + 'with = { di = "result.id" }', "unused-parameter", "tools.t.with"),
        (TOOL + 'with = { id = "reslt.id" }', "expression-root", "tools.t.with.id"),
        (TOOL + 'with = { id = "result..id" }', "bad-expression", "tools.t.with.id"),
        (TOOL + f'with = {{ id = "{"(" * 5000}" }}', "bad-expression", "tools.t.with.id"),
        (TOOL + 'with = { id = "lower(result)" }', "expression-function", "tools.t.with.id"),
        (TOOL + 'with = { id = { pattern = "(" } }', "bad-pattern", "tools.t.with.id"),
        (TOOL + 'with = { id = { patern = "a" } }', "unknown-key", "tools.t.with.id"),
        (TOOL + 'failed = "result.ok == false"', "expression-root", "tools.t.failed"),
        (URL + "equals = 2026-01-01", "bad-equals", f"{FACT}.equals"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_file_gets_one_message_with_no_secret(tmp_path, text, cause, place):
    path = tmp_path / "checks.toml"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(Problem) as caught:
        read_checks(path)
    problem = caught.value
    assert (problem.file, problem.place, problem.key) == (str(path), place, f"error.{cause}")
    for language in ("en", "es"):
        assert "hunter2" not in Words(language).problem(problem)
