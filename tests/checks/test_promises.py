"""What a call promises: its values, from wherever the checks file says, and the facts that they name."""

import subprocess
import sys
from dataclasses import dataclass
from enum import Enum
from uuid import UUID

import pytest
from pydantic import BaseModel

from citizens_agent.actions.outcome import CallOutcome
from citizens_agent.checks.facts import measure, read
from citizens_agent.checks.load import load_checks
from citizens_agent.checks.trouble import Trouble, trouble_of
from citizens_agent.support.i18n import Words

FACTS = {"ticket": lambda id: id == 7, "tagged": lambda id, tag: True, "refund": lambda order: [1, 2, 3]}
FROM_RESULT = {"promises": ["ticket"], "with": {"id": "result.id"}}
TAGS = {"promises": ["ticket", "tagged"], "with": {"tag": "args.fields.tags"}}


def checks(tool, **more):
    return load_checks({"tools": {"t": tool}, **more}, FACTS)


def promised(tool, arguments, *result, **given):
    promise = checks(tool).promise("t", arguments, given, *result)
    return promise.gap or list(promise.facts)


class Model(BaseModel):
    id: int = 7
    tags: set[str] = {"b", "a"}


@dataclass
class Record:
    id: int = 7
    tags: tuple = (Enum("Tag", {"A": "a"}).A, "b")


def test_a_list_is_short_for_promises():
    assert (
        promised(["ticket"], {"id": 7}) == promised({"promises": ["ticket"]}, {"id": 7}) == ["ticket(id=7)"]
    )


@pytest.mark.parametrize(
    "result",
    [
        {"id": 7},
        '{"id": 7}',
        Model(),
        Record(),
        {"content": [{"type": "text", "text": '{"id": 7}'}]},
        {"content": [{"type": "text", "text": "Done"}], "structuredContent": {"id": 7}},
    ],
    ids=["dict", "JSON", "model", "dataclass", "MCP text", "MCP structured"],
)
def test_a_value_from_the_result(result):
    assert promised(FROM_RESULT, {"id": 1}, result) == ["ticket(id=7)"]


@pytest.mark.parametrize("result", [None, "id", {}, [7], TimeoutError(), {"id": None}], ids=str)
def test_a_result_without_the_value_is_a_gap(result):
    assert promised(FROM_RESULT, {"id": 1}, result) == "not-in-result:id"


def test_before_the_call_only_the_facts_that_need_no_result():
    tool = {"promises": ["ticket", "refund"], "with": {"id": "result.id", "order": "args.result"}}
    before = checks(tool).promise("t", {"result": 1})
    assert (list(before.facts), before.gap, before.needs_result) == (["refund(order=1)"], "", True)
    assert checks(FROM_RESULT).promise("t", {})[:3] == ({}, "", True)


@pytest.mark.parametrize(
    "fields",
    [{"tags": ["a", "b"]}, '{"tags": ["a", "b"]}', Model(), Record()],
    ids=["dict", "JSON", "model", "dataclass"],
)
def test_a_list_gives_one_fact_for_each_item(fields):
    assert promised(TAGS, {"id": 7, "fields": fields}) == [
        "ticket(id=7)",
        'tagged(id=7, tag="a")',
        'tagged(id=7, tag="b")',
    ]


def test_an_optional_list_can_be_given_a_default():
    tool = TAGS | {"with": {"tag": "args.fields.tags || `[]`"}}
    assert promised(tool, {"id": 7, "fields": {}}) == ["ticket(id=7)"]


def test_lists_that_name_no_facts():
    def tags(value, tool=TAGS):
        return promised(tool, {"id": 7, "fields": {"tags": value}})

    assert tags([]) == ["ticket(id=7)"]
    assert tags([], TAGS | {"promises": ["tagged"]}) == "empty-list:tag"
    assert tags(["a", {}]) == "bad-argument:tag"
    assert tags(["a"] * 1001) == "too-many-items"


def test_lists_are_paired():
    tool = {"promises": ["tagged"], "with": {"id": "result[].id", "tag": "args.tags"}}
    result = [Model(id=1), Model(id=2)]
    assert promised(tool, {"tags": ["a", "b"]}, result) == ['tagged(id=1, tag="a")', 'tagged(id=2, tag="b")']
    assert promised(tool, {"tags": ["a"]}, result) == "uneven-lists"


def test_a_pattern_finds_an_id_in_text():
    tool = {"promises": ["ticket"], "with": {"id": {"pattern": r"#(\d+)"}}}
    for result in ("Opened #7, like #8", {"content": [{"type": "text", "text": "#7"}]}, {"note": "#7"}):
        assert promised(tool, {}, result) == ['ticket(id="7")']
    assert promised(tool, {}, "Opened") == "not-in-result:id"
    tool["with"]["id"]["from"] = "args.urls"
    assert promised(tool, {"urls": ["/#1", "/#2"]}) == ['ticket(id="1")', 'ticket(id="2")']


def test_a_function_gets_the_same_values():
    seen = []
    check_set = load_checks({"tools": {"t": FROM_RESULT}}, {"ticket": lambda id: seen.append(id)})
    read(check_set.promise("t", {}, {}, {"id": UUID(int=1)}).facts.items(), 5)
    assert seen == [str(UUID(int=1))]


def test_a_call_answers_for_its_own_arguments_and_for_the_case_s():
    assert promised(["ticket"], {"id": "B"}, id="A") == ['ticket(id="B")', 'ticket(id="A")']
    assert promised(["ticket"], {}, id="A") == promised(["ticket"], {"id": "A"}, id="A") == ['ticket(id="A")']
    assert promised(["ticket"], {"id": 7}, id="7") == ["ticket(id=7)"]


def test_removes_reads_true_when_the_fact_is_gone_and_adds_is_counted():
    check_set = checks({"removes": ["ticket"], "adds": ["refund"]})
    facts = check_set.promise("t", {"id": 7, "order": 1}, {"id": 8}).facts
    assert measure(facts.items(), 5) == {
        "not ticket(id=7)": False,
        "not ticket(id=8)": True,
        "one more refund(order=1)": 3,
    }
    assert read(facts.items(), 5)["one more refund(order=1)"] is True
    name, fact = check_set.fact("ticket", {"id": 7}, "removes")
    assert (facts[name], fact.subject) == (fact, "ticket(id=7)")


def test_the_goal_learns_only_from_with():
    def goal(tool, **given):
        check_set = checks(tool, goal=["ticket"])
        promise = check_set.goal_promise(given, check_set.promise("t", {"id": 1}, {}, {"id": 7}).learnt)
        return promise.gap or list(promise.facts)

    assert (
        goal(FROM_RESULT)
        == goal({"with": {"id": "result.id"}})
        == goal(FROM_RESULT, id="7")
        == ["ticket(id=7)"]
    )
    assert goal(FROM_RESULT, id=2) == ["ticket(id=2)"]
    assert (
        goal(["ticket"]) == goal({"removes": ["ticket"], "with": {"id": "args.id"}}) == "missing-argument:id"
    )


def test_failed_and_the_prefixes_add_to_the_usual_signs():
    check_set = checks({"failed": "result.status == 'rejected'"}, failure_prefix=["No:", "Fallo"])
    results = [
        '{"status": "rejected"}',
        "Fallo",
        {"ok": False},
        KeyError(),
        {"status": "open"},
        "Error",
        None,
    ]
    reports = [check_set.report("t", {}, result) for result in results]
    assert reports == [CallOutcome.FAILED] * 4 + [CallOutcome.WORKED] * 3


def test_an_mcp_tool_s_long_name_finds_its_check():
    check_set = load_checks({"tools": {"t": [], "mcp__other__t": {"says": ["did it"]}}})
    names = ["t", "mcp__desk__t", "mcp__my__desk__t", "mcp__other__t", "desk__t", "mcp__t"]
    found = [tool and tool.name for tool in map(check_set.tool, names)]
    assert found == ["t", "t", "t", "mcp__other__t", None, None]
    assert check_set.says == {"mcp__other__t": ("did it",)}


def test_private_values_stay_out_of_names_and_still_tell_facts_apart():
    def names(check_set, *secrets):
        return {name for s in secrets for name in check_set.promise("t", {"card": s, "new_content": s}).facts}

    document = {"private": ["card"], "tools": {"t": ["f"]}}
    one, other = (load_checks(document, {"f": lambda card, new_content: True}) for _ in range(2))
    assert len(names(one, "hunter2", "hunter3", "hunter2")) == 2
    assert "hunter" not in str(names(one, "hunter2"))
    assert names(one, "hunter2") != names(other, "hunter2")
    other.key = one.key
    assert names(one, "hunter2") == names(other, "hunter2")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"file": "out/{id}", "contains": "{state}"}, {"path": "out/./{id}"}),
        ({"url": "http://127.0.0.1/{id}", "equals": "{state}"}, {"url": "http://127.0.0.1/{id}"}),
        (
            {"database": "a.db", "sql": "select 1 from t where state = :state and id = :id"},
            {"database": "a.db", "sql": 'select 1 from "T" where id = :id'},
        ),
    ],
)
def test_facts_about_one_record_share_a_target(one, other):
    check_set = load_checks({"goal": ["one", "other"], "facts": {"one": one, "other": other}})

    def targets(**values):
        return {fact.target for fact in check_set.goal_promise(values).facts.values()}

    assert len(targets(id=1, state="open") | targets(id="1", state="shut")) == 1
    assert targets(id=1, state="open") != targets(id=2, state="open")


def test_a_fact_may_have_its_own_grace():
    check_set = checks(["ticket", "refund"], facts={"ticket": {"grace": 0}})
    assert [check.grace for check in check_set.checks.values()] == [0, None]


def test_which_readings_need_the_owner():
    readings = {
        Trouble.CHECK: ["query:no such table: t", "status:401", "raised:KeyError", "html-404", "no-program"],
        Trouble.REGISTRY: ["slow", "status:503", "status:429", "error-answer"],
        Trouble.PARAMETER: ["missing-argument:id", "not-in-result:id", "outside"],
        None: [True, False, 3, "status:202", "no-check", "empty-list:tag", "not-in-browser"],
    }
    for trouble, each in readings.items():
        assert {trouble_of(reading) for reading in each} == {trouble}
    assert all(trouble.advice in Words() for trouble in Trouble)


def run(program, folder):
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=folder, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def test_a_check_set_built_in_code_imports_nothing_slow(tmp_path):
    (tmp_path / "note").write_text("x")
    program = """
import sys, pathlib
from citizens_agent.checks.facts import Check, CheckSet, Effect, ToolChecks, read
from citizens_agent.checks.sources.file import FileSource
check = Check("written", FileSource("{path}", "", pathlib.Path.cwd()))
checks = CheckSet([ToolChecks("Write", ((check, Effect.PROMISES),))])
print(read(checks.promise("Write", {"path": "note"}).facts.items(), 5))
print({"pydantic", "httpx", "sqlalchemy", "jmespath", "asyncio", "sqlite3"} & set(sys.modules))
"""
    assert run(program, tmp_path) == ["""{'written(path="note")': True}""", "set()"]


def test_without_threads_sqlite_and_files_are_read_and_the_rest_says_why_not(tmp_path, database):
    program = """
import sys, threading
from citizens_agent.checks.sources import threads
threads.AVAILABLE = False
threading.Thread.start = None
sys.modules.update(httpx=None, sqlalchemy=None)
from citizens_agent.checks.facts import read
from citizens_agent.checks.load import load_checks
sql = "select 1 from payments where case_id = :id"
facts = {
    "sqlite": {"database": "sqlite:///office.db", "sql": sql},
    "file": {"file": "office.db"},
    "server": {"database": "postgresql://127.0.0.1/none", "sql": sql},
    "url": {"url": "${UNSET}/{id}"},
    "command": {"command": ["true", "{id}"]},
}
promise = load_checks({"goal": list(facts), "facts": facts}).goal_promise({"id": 7})
print(*read(promise.facts.items(), 5).values())
"""
    assert run(program, tmp_path) == ["True True not-in-browser not-in-browser not-in-browser"]
