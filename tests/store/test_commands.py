"""`status`, `flags`, `answer`, `stop`, `resume` and `prune`."""

import io
import json
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
from prometheus_client.parser import text_string_to_metric_families

from citizens_agent.hotz.budget import Tally
from citizens_agent.hotz.events import Basis, Reply, Stop
from citizens_agent.route.reader import read_route
from citizens_agent.route.replay import replay
from citizens_agent.store.sqlite import SQLite
from stored_cases import OPENING, Run, budget, lost_write

pytestmark = pytest.mark.slow


@pytest.fixture
def typed(monkeypatch):
    def typed(text, terminal=True):
        keyboard = io.StringIO(text)
        keyboard.isatty = lambda: terminal
        monkeypatch.setattr(sys, "stdin", keyboard)

    return typed


def started(*arguments):
    return subprocess.Popen([sys.executable, "-m", "citizens_agent", *arguments], stdout=subprocess.PIPE)


def test_status_counts_what_was_withheld_and_what_went_unchecked(cli, store, url):
    run = Run(store)
    run.pay(True), run.pay(), run.pay("slow", tool="refund")
    run.feed(Stop())
    run.pay()
    run.end()
    where = ["--store", url] if url else []
    result = cli("status --json", *where)
    wanted = {
        "status": "watching",
        "cases": 1,
        "claims": 4,
        "unchecked": 1,
        "withheld": 1,
        "broken_checks": [],
    }
    assert (result.status, {key: result.json[key] for key in wanted}) == (0, wanted)
    assert result.json["tools"]["pay"] == {"claims": 3, "shown": 1, "withheld": 1, "unchecked": 0}
    assert [day["claims"] for day in result.json["days"].values()] == [4]
    text = cli("status", *where).out
    assert "1 under the rule stopped" in text
    assert "1 × refund: the registry did not answer in time" in text
    assert "hunter2" not in text + result.out
    store.set_broken("paid", "slow")
    result = cli("status --lang es", *where)
    assert (result.status, "paid: el registro no respondió a tiempo" in result.out) == (1, True)


@pytest.mark.parametrize("per_check", [False, True])
def test_status_fails_while_the_agent_is_silenced(cli, connect, per_check):
    store = connect()
    flags = [lost_write(store, replace(OPENING, per_check=per_check))[0] for _ in range(4)]
    assert "0/1" in cli("answer", flags[0], "dismiss").out
    result = cli("status")
    assert (result.status, result.out[:8], "16 more" in result.out) == (1, "Silenced", True)
    assert ("paid: precision" in result.out) == per_check
    assert "Precision: 0/1 (0%). 3 flags have no answer." in result.out
    cli("answer", flags[0], "undo")
    assert cli("status").status == 0


def test_an_empty_store_does_not_pass_for_a_clean_one(cli, connect):
    connect()
    assert "proves nothing" in cli("status").out


@pytest.mark.parametrize("command", ["status", "flags", "answer x uphold", "stop", "prune --older-than 1"])
def test_a_mistyped_store_is_not_made(cli, tmp_path, command):
    (tmp_path / "empty").mkdir()
    for where in (["--store", "missing"], ["--store", "empty"], []):
        assert "no store here" in cli(command, *where).complaint
    assert [path.name for path in tmp_path.rglob("*")] == ["empty"]


def test_a_store_that_was_emptied_does_not_look_healthy(cli, connect, folder):
    connect().close()
    (folder / "store.sqlite").write_bytes(b"")
    assert "the file is empty" in cli("status").complaint


def test_a_database_with_no_store_is_not_given_one(cli, postgres_url, server):
    assert "no store here" in cli("status --store", postgres_url).complaint
    assert server.execute("select 1 from pg_namespace where nspname = 'citizens_agent'").fetchall() == []


def test_the_default_store_is_the_one_here_or_else_the_users(cli, connect, data_folder):
    users, _ = lost_write(connect(at=data_folder))
    assert cli("status --json").json["cases"] == 1
    here, _ = lost_write(connect())
    assert f"add --store {data_folder}" in cli("status").err
    assert [cli("answer", flag, "dismiss").status for flag in (users, here)] == [0, 0]
    assert (budget(connect(at=data_folder)), budget(connect())) == ((1, 0), (1, 0))
    assert "Did you mean" in cli("status --store .").complaint


def test_precision_counts_only_answers_also_in_the_metrics(cli, connect):
    def figures():
        shared = cli("status --json").json["accounts"]["shared"]
        families = text_string_to_metric_families(cli("status --prometheus").out)
        samples = {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}
        assert samples["citizens_agent_flags_shown_total", 'pay "now"'] == 4
        assert samples.get(("citizens_agent_precision", "shared")) == shared["precision"]
        return shared["precision"], shared["unanswered"], samples["citizens_agent_healthy",]

    store = connect()
    run = Run(store, replace(OPENING, lenient=True))
    flags = [run.pay(tool='pay "now"') for _ in range(4)]
    run.end()
    assert figures() == (None, 4, 1)
    store.take_back(flags[0]), store.answer(flags[1], Reply.UPHOLD), store.answer(flags[2], Reply.DISMISS)
    assert figures() == (0.5, 1, 1)
    assert (budget(store), store.record.dismissed) == ((3, 2), {"lacks paid(n=2)"})
    store.answer(flags[2], Reply.UNDO), store.act(Stop())
    assert (figures(), store.record.dismissed) == ((1, 2, 0), set())


def test_status_finds_damage_in_any_page(cli, connect, folder):
    store = connect()
    lost_write(store)
    store.close()
    path = folder / "store.sqlite"
    whole = path.read_bytes()
    for start in range(0, len(whole), 4096):
        path.write_bytes(whole[:start] + b"\xa5" * 4096 + whole[start + 4096 :])
        assert "damaged" in cli("status").complaint


def test_flags_lists_each_cause_once_and_keeps_text_as_text(cli, connect):
    store = connect()
    run = Run(store)
    run.case.label({"trace": "\x1b[2J\nforged"})
    call = run.pay(fact="paid")
    said, closure = run.say("All \x1b[31mpaid", calls=(1,), basis=Basis.CALLED), run.close("paid")
    run.feed(Stop())
    hidden = run.pay()
    run.end()
    store.answer(call, Reply.UPHOLD)
    listed = cli("flags --json").json
    assert [(flag["id"], flag["shown"], flag["answer"], flag["cause"]) for flag in listed] == [
        (call, True, "uphold", call),
        (said, True, None, call),
        (closure, True, None, call),
        (hidden, False, None, hidden),
    ]
    assert (listed[0]["case"], listed[0]["tool"], "lacks paid" in listed[0]["text"]) == (
        run.case.id,
        "pay",
        True,
    )
    result = cli("flags")
    assert [line.split()[0] for line in result.lines if line[0] != " "] == [call, hidden]
    assert all(line.isprintable() for line in result.lines)
    assert "trace=\\x1b[2J\\nforged" in result.out
    assert [flag["id"] for flag in cli("flags --open --json").json] == [said, closure, hidden]


def test_follow_prints_new_flags(connect, folder):
    store = connect()
    old, _ = lost_write(store)
    with started("flags", "--follow", "--json", "--store", folder) as process:
        try:
            assert json.loads(process.stdout.readline())["id"] == old
            new, _ = lost_write(store)
            assert json.loads(process.stdout.readline())["id"] == new
        finally:
            process.kill()


def test_an_answer_by_route_prints_the_folders_budget(cli, store, url, tmp_path):
    (_, route), _ = lost_write(store), lost_write(store)
    where = ["--store", url] if url else []
    assert "Precision: 0/1" in cli("answer", route, 1, "dismiss", *where).out
    assert "You can answer: 1" in cli("answer", route, 2, "dismiss", *where).complaint
    assert (budget(store), replay(read_route(route)).tally) == ((2, 1), Tally(1, 0))
    if url:
        assert "store is at postgresql://127.0.0.1" in cli("answer", route, 1, "uphold").complaint
    stranger = shutil.copy(route, route.with_name("stranger.json"))
    assert "in the route only" in cli("answer", stranger, 1, "uphold", *where).err


def test_answers_at_once_to_a_route_outside_any_store_are_all_kept(connect, tmp_path):
    run = Run(connect())
    run.pay(), run.pay(), run.pay()
    route = shutil.copy(run.end(), tmp_path / "alone.json")
    for process in [started("answer", route, n, "dismiss") for n in "123"]:
        process.communicate()
    assert (replay(read_route(route)).tally, list(tmp_path.glob("*.lock"))) == (Tally(3, 0), [])


def test_the_off_switch_needs_a_terminal_and_a_confirmation(cli, connect, typed):
    connect()
    typed("y\n", terminal=False)
    assert "needs a terminal" in cli("stop").complaint
    typed("\n")
    assert cli("stop").status == 1
    result = cli("status")
    assert (result.status, "2 attempts to stop or resume it were refused" in result.out) == (0, True)
    typed("y\n")
    assert (cli("stop").status, cli("status").status) == (0, 1)
    typed("y\n", terminal=False)
    assert (cli("resume").status, cli("status --json").json["status"]) == (2, "stopped")
    typed("Sí\n")
    assert (cli("resume --lang es").status, cli("status").status) == (0, 0)


def test_a_stop_holds_even_if_the_database_cannot_be_opened(cli, connect, typed, monkeypatch):
    connect()
    typed("y\n")
    with monkeypatch.context() as full_disk:
        full_disk.setattr(
            SQLite, "_begin", lambda *_: (_ for _ in ()).throw(SQLite._errors("disk I/O error"))
        )
        result = cli("stop")
    assert (result.status, "disk I/O error" in result.err, connect().record.stopped) == (0, True, True)


def test_prune(cli, connect):
    _, route = lost_write(connect())
    assert "--older-than is missing" in cli("prune").complaint
    assert "Deleted 0 cases" in cli("prune --older-than 1").out
    assert (cli("prune --older-than 0 --dry-run").out, route.exists()) == (
        "This would delete 1 case with 1 flag.\n",
        True,
    )
    assert ("Deleted 1 case" in cli("prune --older-than 0").out, route.exists()) == (True, False)
    assert cli("status --json").json["accounts"]["shared"]["raised"] == 1
