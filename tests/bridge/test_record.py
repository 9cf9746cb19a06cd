"""The reader's record, by example. `test_record_model.py` tries the combinations."""

import json
from pathlib import Path

import pytest

from citizens_agent.hotz.events import Basis, Statement
from citizens_agent.support.assets import ROUTES
from citizens_agent.support.i18n import Words
from support import changed, claim, tool, world_json
from tabs import DEFAULTS, Database, Tab, real_route, setup

RECORD_V1 = (Path(__file__).parents[2] / "e2e" / "record-v1.json").read_bytes()


@pytest.fixture
def tab():
    return Tab()


def tables_v1():
    return {name: dict(rows) for name, rows in json.loads(RECORD_V1)["databases"][0]["tables"].items()}


def test_an_old_case_shows_todays_budget_and_how_many_dismissals_to_take_back(tab):
    first, *_ = [tab.run(reply="dismiss") for _ in range(4)]
    assert tab.view["citizen"]["undos_needed"] == 4
    tab("office.reopen", case=first)
    citizen = tab.answer(3, "undo")["view"]["citizen"]
    assert (tab.budget, citizen["status"], citizen["undos_needed"]) == ((1, 4), "silenced", 3)
    assert [case["dismissals"] for case in tab.past_cases] == [0, 1, 1, 1]


def test_taking_back_a_false_alarms_dismissal_would_not_help_and_one_in_an_open_case_would(tab):
    for _ in range(3):
        tab.run(on="receipt-late", reply="dismiss")
    tab.open(on="gateway-lies", ticks=3)
    assert tab.answer(3, "dismiss")["view"]["citizen"]["undos_needed"] == 1  # back in the warm-up
    assert tab("office.tune", settings={"warmup": 1})["view"]["citizen"]["undos_needed"] is None


def test_the_chart_holds_figures_that_were_once_true(tab):
    dismissed = [tab.run(reply="dismiss") for _ in range(4)]
    tab.run(reply="uphold")
    assert [point["precision"] for point in tab.record["history"]] == [0, 0, 0, 0, 0.2]
    for case in dismissed:
        tab("office.reopen", case=case)
        tab.answer(3, "undo")
    tab("office.tune", settings={"threshold": 0.5})
    points = [(point["precision"], point["threshold"]) for point in tab.record["history"]]
    assert points == [(0, 0.95)] * 4 + [(1, 0.5)]


def test_a_fork_has_its_own_name_and_only_the_one_gone_on_with_counts(tab):
    def listed():
        return [(case["file"], case["counts"], case["went_on_with"]) for case in tab.past_cases]

    original = tab.run(reply="dismiss")
    tab("office.seek", moment=3)
    tab.answer(3, "uphold")
    assert listed() == [("case-1.json", False, 1), ("case-1-fork-1.json", True, 1)]
    tab("office.reopen", case=original)
    tab.answer(3, "dismiss")
    assert (tab.place["past"], tab.place["counts"], tab.budget) == (True, False, (1, 1))
    tab("office.go-on")
    assert (tab.place["past"], tab.place["counts"], tab.budget) == (False, True, (0, 1))
    assert listed() == [("case-1.json", True, 0), ("case-1-fork-1.json", False, 0)]


def test_a_tab_follows_the_fork_that_another_made_of_its_case(tab):
    tab.open(on="gateway-lies", ticks=4)
    other = Tab(tab.database)
    other("office.resume", setup=setup())
    tab("office.seek", moment=3)
    tab.answer(3, "dismiss")
    other("office.step")
    assert (other.place["id"], other.budget, other.view["tick"]) == (tab.place["id"], (0, 1), 4)


def test_the_next_case_leaves_a_refusal_refused_and_its_flags_settle(tab):
    tab.run("bach", "gateway-lies zoning-conflict")
    assert (tab.view["ended"], tab.budget) == (False, (0, 0))
    tab("office.next", setup=setup())
    [case] = tab.past_cases
    assert (case["summary"]["outcome"], case["summary"]["ended"], tab.budget) == ("refused", True, (2, 2))


def test_changing_the_set_up_leaves_no_blank_cases_behind(tab):
    tab.open()
    for agent in ("bach", "levin", "careless"):
        tab("office.next", setup=setup(agent))
    tab("office.tune", settings={"warmup": 1})
    assert (len(tab.database.tables["cases"]), tab.view["summary"]["blank"]) == (1, True)
    assert Tab(tab.database)("office.resume", setup=setup())["view"]["setup"]["agent"] == "careless"


def test_answers_in_a_borrowed_case_are_kept_and_do_not_count(tab):
    route = (ROUTES / "permit-lie-caught.json").read_bytes()
    tab.bring(route, "theirs.json")
    assert tab.past_cases == []
    answered = tab.answer(3, "dismiss")["place"]["id"]
    for _ in range(8):
        tab.bring(route)
    assert len(tab.database.tables["routes"]) == 6

    again = Tab(tab.database)
    again("office.reopen", case=answered)
    assert (again.place["source"]["name"], again.budget) == ("theirs.json", (0, 1))
    assert json.loads(again.route)["events"][-1]["reply"] == "dismiss"
    again("office.next", setup=setup())
    assert (again.place["source"], again.budget) == ({"kind": "own"}, (0, 0))


def test_past_cases_have_an_own_worlds_labels(tab):
    labels = {"en": {"test": "My office", "x": "It lies", "a": "Not needed"}}
    world = world_json(tool("a", grants="done"), goal="done", labels=labels)
    tab.open(on="x", world="own:test", text=json.dumps(world), ticks=1)
    assert tab.past_cases[0]["labels"] == {"en": {"test": "My office", "x": "It lies"}}


def test_every_flag_of_a_long_real_route_can_be_answered(tab):
    tab.bring(real_route(*(claim(n, n, f"f{n}", lands=False) for n in range(1, 651))))
    view = tab("office.turn", items="shown", pages=2)["view"]
    assert (view["shown"][0]["n"], view["earlier"]["shown"], view["later"]["shown"]) == (1, 0, 600)
    assert tab.answer(1, "dismiss")["view"]["shown"][0]["flag"]["reply"] == "dismiss"


def test_a_statement_is_shown_with_its_quote_on_a_budget_of_its_own(tab):
    said = Statement(2, 2, "send", True, quote="I sent it", basis=Basis.NO_CALL)
    tab.bring(real_route(claim(1, 1, "f", lands=True), said))
    view = tab.answer(2, "dismiss")["view"]
    [entry] = view["shown"]
    assert (entry["statement"]["quote"], f"entry.{entry['kind']}" in Words()) == ("I sent it", True)
    assert view["scene"]["speech"]["says"] == "statement"
    [account] = view["citizen"]["accounts"]
    assert (tab.budget, account["check"], account["budget"]["raised"]) == ((0, 0), None, 1)


def test_a_record_of_version_1_is_migrated_whole():
    tab = Tab(Database(tables_v1()))
    tab("office.resume", setup=setup())
    assert (tab.view["tick"], tab.budget, tab.record["owner"]) == (3, (1, 2), DEFAULTS | {"warmup": 2})
    assert [case["dismissals"] for case in tab.past_cases] == [0, 1]
    assert [point["precision"] for point in tab.record["history"]] == [1, 0.5]
    now, then = tab.database.tables, tables_v1()
    assert (now["meta"]["version"], now["routes"], now["worlds"]) == (2, then["routes"], then["worlds"])
    assert not tab.record["damaged"]


@pytest.mark.parametrize(
    ("path", "value", "budget", "reported"),
    [
        ("routes.1d471qmha6baj", "{", (1, 2), False),  # that shows when it is opened
        ("cases.1d471qmha6baj.summary.precision.raised", "1", (0, 1), True),
        ("cases.torn", 7, (1, 2), True),
        ("meta.desk.standing.threshold", None, (1, 2), True),
        ("meta.desk", 7, (1, 2), True),
    ],
)
def test_damage_in_version_1_costs_only_what_is_damaged(path, value, budget, reported):
    tab = Tab(Database(changed(tables_v1(), path, value)))
    tab("office.resume", setup=setup())
    assert (tab.budget, tab.record["damaged"]) == (budget, reported)


def test_a_file_from_the_first_release_is_restored_beside_what_is_here_and_only_once(tab):
    tab.run()
    assert tab.restore(RECORD_V1) == {
        "cases": 2,
        "worlds": 1,
        "drafts": 0,
        "unreadable": 0,
        "settings": "restored",
    }
    tab("office.refresh")
    assert (tab.budget, tab.record["owner"]["warmup"]) == ((2, 3), 2)
    tab.act("stop")
    before = tab.database.download()
    assert tab.restore(RECORD_V1) == {
        "cases": 0,
        "worlds": 0,
        "drafts": 0,
        "unreadable": 0,
        "settings": "kept",
    }
    assert tab.database.download() == before


def test_of_two_states_of_a_case_the_later_stays_and_if_they_parted_both_do(tab):
    tab.open(on="gateway-lies", ticks=3)
    early, elsewhere = tab.database.download(), Tab()
    elsewhere.restore(early)
    elsewhere("office.resume", setup=setup())
    elsewhere.answer(3, "uphold")
    assert tab.restore(elsewhere.database.download())["cases"] == 1
    assert tab.restore(early)["cases"] == 0
    tab("office.refresh")
    assert (len(tab.past_cases), tab.budget) == (1, (1, 1))

    tab.answer(3, "dismiss")
    elsewhere("office.step")
    assert [tab.restore(elsewhere.database.download())["cases"] for _ in range(2)] == [1, 0]
    assert sorted((case["fork"], case["dismissals"]) for case in tab.past_cases) == [(0, 1), (1, 0)]


def test_a_different_world_of_the_same_id_is_restored_under_another(tab):
    tab.database.tables["worlds"]["stamps"] = "mine"
    assert [tab.restore(RECORD_V1)["worlds"] for _ in range(2)] == [1, 0]
    worlds = tab.database.tables["worlds"]
    assert (worlds["stamps"], json.loads(worlds["stamps-2"])["id"]) == ("mine", "stamps-2")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"[]", "not-a-record"),
        ((ROUTES / "permit-lie-caught.json").read_bytes(), "not-a-record"),
        (RECORD_V1.replace(b'"version": 1', b'"version": 3', 1), "record-newer"),
        (RECORD_V1[:500], None),
        (RECORD_V1.replace(b'"tables"', b'"chairs"'), None),
    ],
    ids=["a list", "a route", "newer", "cut short", "misshapen"],
)
def test_a_file_that_is_no_record_is_refused_by_name(tab, data, cause):
    problem = tab.restore(data)["problem"]
    assert (problem["file"], problem["key"] in Words(), tab.database.revision) == ("record.json", True, 0)
    assert cause is None or problem["key"] == f"error.{cause}"


def test_what_is_unreadable_in_a_file_is_counted_and_the_rest_restored(tab):
    damaged = changed(json.loads(RECORD_V1), "databases.0.tables.routes.0.1", "{}")
    report = tab.restore(json.dumps(damaged).encode("utf-16"))
    assert (report["cases"], report["unreadable"]) == (1, 1)


@pytest.mark.parametrize("kind", ["draft", "agent-code", "judge-code"])
def test_a_restored_draft_replaces_none(tab, kind):
    elsewhere = Database()
    elsewhere.tables["meta"][kind], tab.database.tables["meta"][kind] = "theirs", "mine"
    assert [tab.restore(elsewhere.download())["drafts"] for _ in range(2)] == [1, 0]
    assert [text for key, text in tab.database.tables["meta"].items() if kind in key] == ["mine", "theirs"]


def test_the_switch_a_setting_or_a_rule_never_forks_a_case_and_so_keeps_its_dismissals(tab):
    tab.run(reply="dismiss")
    for change in (
        lambda: tab.act("stop"),
        lambda: tab.act("resume"),
        lambda: tab("office.tune", settings={"warmup": 2}),
        lambda: tab.act("rule", rule="supported", on=False),
    ):
        tab("office.seek", moment=0)
        change()
        assert (len(tab.past_cases), tab.budget, tab.view["ended"]) == (1, (0, 1), True)


def test_a_shared_run_opens_at_its_moment_tells_whose_acts_it_holds_and_obeys_the_readers_switch(tab):
    tab.run(reply="dismiss")
    tab.act("stop")
    tab("office.seek", moment=2)
    link, reader = tab("share.pack"), Tab()
    assert reader("share.unpack", **link)["view"]["moment"] == 2
    assert reader("office.finish")["view"]["citizen"]["status"] == "watching"
    reader.act("stop")

    again = Tab(reader.database)
    again("office.reopen", case=reader.place["id"])
    notes = [(item["note"], "brought" in item) for item in again.view["log"] if "note" in item]
    assert notes == [("dismissed", True), ("stopped", True), ("stopped", False)]
    assert again("office.next", setup=setup())["view"]["citizen"]["status"] == "stopped"
