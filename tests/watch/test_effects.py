"""What real tools promise: values from the result, removals, added rows, and whose values count."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from citizens_agent import Watch

CHECKS = {
    "tools": {
        "create": {"promises": ["ticket"], "with": {"id": "result.id"}},
        "tag": ["tagged"],
        "delete": {"removes": ["ticket"]},
        "refund": {"adds": ["refund"]},
    },
    "facts": {
        "ticket": {"database": "office.db", "sql": "select 1 from tickets where id = :id", "lasting": True},
        "tagged": {
            "database": "office.db",
            "sql": "select 1 from tags where id = :id and tag = :tag",
            "lasting": True,
        },
        "refund": {"database": "office.db", "sql": "select 1 from refunds where id = :id"},
    },
}


@pytest.fixture
def support(desk, database, tmp_path, monkeypatch):
    """A watch, and `do(tool, sql, **arguments)`, a call that runs that SQL and returns `result`."""
    monkeypatch.chdir(tmp_path)
    database.executescript(
        "create table tickets (id); create table tags (id, tag); create table refunds (id)"
    )

    def support(goal=(), grace=0):
        watch = Watch(
            CHECKS | {"goal": list(goal)}, grace=grace, folder=desk.folder, on_flag=desk.shown.append
        )

        def do(tool, sql="", result="Done", **arguments):
            return watch.call(tool, arguments, lambda: database.executescript(sql) and result)

        return watch, do

    return support


def test_an_id_from_the_result_is_checked_and_learnt_for_the_goal(desk, support):
    watch, do = support(goal=["ticket"])
    with watch.case() as case:
        do("create", "insert into tickets values (1)", {"id": 1})
        do("create", result={"error": "rejected"})
        do("create", result={"id": 2})
    assert desk.verdicts(case) == ["Supported", "Unchecked not-in-result:id", "Contradicted", "Contradicted"]
    assert not case.judgements[0].already_held
    assert [flag.cause for flag in case.flags] == [None, case.flags[0]]


@pytest.mark.parametrize("shared", [False, True])
@pytest.mark.parametrize(
    ("made", "deleted", "verdict", "facts"),
    [
        ([1, 2], [2], "Supported", ("ticket(id=1)",)),
        ([1, 2], [1], "Supported", ("ticket(id=2)",)),
        ([[1, 2]], [2], "Supported", ("ticket(id=1)",)),
        ([1, 2], [1, 2], "Contradicted", ("ticket(id=2)",)),
    ],
)
def test_the_goal_is_about_a_record_that_was_not_deleted_again(
    support, shared, made, deleted, verdict, facts
):
    watch, do = support(goal=["ticket"])
    with watch.case() as case:
        if shared:
            case.share()
        for ids in made:
            do("create", "insert into tickets values (1), (2)", {"id": ids})
        for each in deleted:
            do("delete", f"delete from tickets where id = {each}", id=each)
    closure = next(j for j in case.judgements if j.closure)
    assert (closure.verdict, closure.cites + closure.missing) == (verdict, facts)


@pytest.mark.parametrize("elsewhere", [False, True])
def test_what_a_later_call_deletes_was_not_undone(desk, support, elsewhere):
    watch, do = support()
    with watch.case() as case:
        do("create", "insert into tickets values (1)", {"id": 1})
        do("tag", "insert into tags values (1, 'a')", id=1, tag="a")
        with watch.case() if elsewhere else threading.Lock():
            do("delete", "delete from tickets; delete from tags", id=1)
            case.recorder._runner.poll(sweep=True)
        do("create", result={"id": 1})
    assert [flag.judgement.n for flag in desk.shown] == [len(desk.verdicts(case))]


def test_a_removal_is_held_to_the_registry(desk, support):
    watch, do = support()
    do("create", "insert into tickets values (1)")
    with watch.case() as case:
        do("delete", id=1)
        do("delete", id=99)
    assert desk.verdicts(case) == ["Contradicted", "Unchecked held-before"]
    assert case.judgements[1].already_held
    assert str(desk.shown[0]) == "Claim 1: delete reported success, but the registry still holds ticket(id=1)"


@pytest.mark.parametrize("grace", [0, 0.1])
@pytest.mark.parametrize("lost", [0, 1, 2])
def test_each_refund_must_add_a_row(desk, support, grace, lost):
    watch, do = support(grace=grace)
    with watch.case() as case:
        for n in range(3):
            do("refund", "" if n == lost else "insert into refunds values (7)", id=7)
    assert desk.verdicts(case) == ["Contradicted" if n == lost else "Supported" for n in range(3)]


def test_a_call_answers_for_its_own_arguments_and_for_its_case(desk):
    watch = desk.watch()
    pay = watch.tool(desk.pay)
    with watch.case(case_id="A") as case:
        pay("C")
        pay("A")
        pay("B", lands=False)
    assert [j.missing for j in case.judgements] == [('paid(case_id="A")',), (), ('paid(case_id="B")',)]


def test_a_task_from_outside_the_case_does_not_join_it(desk, caplog):
    watch = desk.watch()

    async def main():
        opened = asyncio.Event()

        async def stranger():
            await opened.wait()
            return await watch.acall("pay", {"case_id": "B"}, lambda: asyncio.sleep(0, "Paid"))

        task = asyncio.create_task(stranger())
        async with watch.case(case_id="A") as case:
            opened.set()
            assert await task == "Paid"
        return case

    assert asyncio.run(main()).judgements == []
    assert "pay was called on a thread or task that belongs to no case" in caplog.text


def test_a_thread_that_may_be_a_stranger_answers_only_for_its_own_arguments(desk):
    watch = desk.watch()
    with watch.case(case_id="A") as case, ThreadPoolExecutor(1) as pool:
        pool.submit(watch.tool(desk.pay), "B").result()
    assert desk.verdicts(case) == ["Supported"]


def test_a_timeout_whose_write_lands_within_the_grace_is_flagged(desk):
    watch = desk.watch(grace=30)
    with watch.case() as case:
        watch.tool(desk.pay)(1, lands=False, report="Error: timed out")
        assert case.judgements == []
        desk.paid.add(1)
    assert desk.verdicts(case) == ["Contradicted"]


def test_a_fact_s_own_grace_outranks_the_watch_s(desk):
    checks = {"tools": {"pay": ["paid"]}, "facts": {"paid": {"grace": 30}}}
    watch = Watch(checks, facts={"paid": lambda case_id: case_id in desk.paid}, grace=0, folder=desk.folder)
    with watch.case() as case:
        watch.tool(desk.pay)(1, lands=False)
        desk.paid.add(1)
    assert desk.verdicts(case) == ["Supported"]


def test_with_the_defaults_a_slow_write_is_no_false_alarm(desk):
    watch = Watch(
        {"tools": {"pay": ["paid"]}}, facts={"paid": lambda case_id: case_id in desk.paid}, folder=desk.folder
    )
    with watch.case() as case:
        watch.tool(desk.pay)(1, lands=False)
        threading.Timer(0.2, desk.paid.add, (1,)).start()
    assert desk.verdicts(case) == ["Supported"]


def test_a_result_that_asks_for_input_is_not_yet_a_claim(desk):
    watch = desk.watch()
    with watch.case() as case:
        watch.tool(desk.pay)(1, lands=False, report={"resultType": "input_required", "inputRequests": {}})
        watch.tool(desk.pay)(1)
    assert desk.verdicts(case) == ["Supported"]


def test_a_half_landed_failure_names_what_is_missing(desk):
    facts = {"a": lambda: "a" in desk.paid, "b": lambda: False}
    watch = Watch({"tools": {"pay": ["a", "b"]}}, facts=facts, folder=desk.folder, on_flag=desk.shown.append)
    with watch.case():
        watch.tool(desk.pay)("a", report="Error: broke off")
    assert str(desk.shown[0]).endswith("the registry now holds a, and lacks b")


def test_a_call_answers_for_its_arguments_as_they_were_before_it(desk):
    tool = {"promises": ["tagged"], "with": {"id": "result.id", "tag": "args.fields.tags"}}
    facts = {"tagged": lambda project, id, tag: (project, tag) == ("web", "a")}
    watch = Watch({"tools": {"create": tool}}, facts=facts, folder=desk.folder, grace=0)
    arguments = {"project": "web", "fields": {"tags": ["a", "b"]}}

    def create():
        arguments["fields"]["tags"].clear()
        arguments["project"] = "other"
        return {"id": 7}

    with watch.case() as case:
        watch.call("create", arguments, create)
    assert [j.missing for j in case.judgements] == [('tagged(project="web", id=7, tag="b")',)]


def test_a_value_that_is_not_a_number_is_no_lie(desk):
    watch = desk.watch()
    with watch.case() as case:
        watch.tool(desk.pay)(float("nan"), lands=False)
    assert desk.verdicts(case) == ["Unchecked bad-argument:case_id"]
