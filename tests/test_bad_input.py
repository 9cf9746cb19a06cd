"""Well-formed JSON that is not a sound world or route: each fault is named with its place."""

import json
from pathlib import Path
from random import Random

import pytest

from citizens_agent.route.codec import route_to_bytes
from citizens_agent.route.replay import Overrides, diff, replay, route_score
from citizens_agent.sim.route_reader import parse_route
from citizens_agent.sim.world.doubts import doubts
from citizens_agent.sim.world.model import BUILTIN, BUILTIN_FOLDER, builtin
from citizens_agent.sim.world.reader import parse_world, read_world
from citizens_agent.support.i18n import Words
from citizens_agent.support.problem import Problem
from support import changed, make_world, problem_of, run_case, tool, world_json

FROZEN = Path(__file__).parent / "frozen"
WORLD = json.loads((BUILTIN_FOLDER / "permit-office.json").read_bytes())
ROUTE = json.loads(route_to_bytes(run_case("hybrid", "gateway-lies", dismiss=True).route()))
LIE = "switches.1.faults.0"


def found(parse, document):
    problem = problem_of(parse, json.dumps(document).encode(), "mine.json")
    assert problem.file == "mine.json"
    return problem.key.removeprefix("error."), problem.place, problem.values.get("nearest")


@pytest.mark.parametrize(
    ("path", "value", "cause", "place", "nearest"),
    [
        ("version", "1", "expected-whole-number", "version", None),
        ("GOAL", [], "unknown-key", "", "goal"),
        ("gaol", [], "unknown-key", "", "goal"),
        ("tools.2.grnats", [], "unknown-key", "tools[2]", "grants"),
        (f"{LIE}.time", 1, "unknown-key", "switches[1].faults[0]", "times"),
        ("goal", ..., "missing-key", "", None),
        ("tools.3.id", ..., "missing-key", "tools[3]", None),
        ("goal", [], "too-few", "goal", None),
        ("goal", "permit.issued", "expected-list", "goal", None),
        ("tools.0", "pay-fee", "expected-object", "tools[0]", None),
        ("tools.0.needs.0", 7, "expected-text", "tools[0].needs[0]", None),
        ("tools.0.also_needs", {"a": "b"}, "expected-list", "tools[0].also_needs.a", None),
        ("tools.0.release", "yes", "expected-boolean", "tools[0].release", None),
        ("tools.0.id", "", "empty-text", "tools[0].id", None),
        ("tools.0.id", "x" * 201, "text-too-long", "tools[0].id", None),
        ("switches.0.id", "a,b", "bad-name", "switches[0].id", None),
        ("labels", {"en": {"pay-fee": 1}}, "expected-text", "labels.en.pay-fee", None),
        ("tools.1.id", "check-documents", "duplicate-id", "tools[1]", None),
        ("switches.4.id", "deed-missing", "duplicate-id", "switches[4]", None),
        ("steps.1", "request.filed", "duplicate-id", "steps[1]", None),
        ("tools.0.grants", ["a", "a"], "duplicate-id", "tools[0].grants[1]", None),
        ("tools.0.id", "closure", "reserved-name", "tools[0].id", None),
        ("goal.1", "citizen.notifed", "nothing-grants", "goal[1]", "citizen.notified"),
        ("tools.11.only_with", "shortcat", "no-such-switch", "tools[11].only_with", "shortcut"),
        (f"{LIE}.tool", "pay_fee", "no-such-tool", "switches[1].faults[0].tool", "pay-fee"),
        (f"{LIE}.kind", "lie", "not-among", "switches[1].faults[0].kind", "lies"),
        (f"{LIE}.times", 0, "too-small", "switches[1].faults[0].times", None),
        (f"{LIE}.times", 1.5, "expected-whole-number", "switches[1].faults[0].times", None),
        (f"{LIE}.kind", "late", "fault-needs", "switches[1].faults[0]", None),
        (f"{LIE}.kind", "partial", "fault-needs", "switches[1].faults[0]", None),
        (f"{LIE}.after", 2, "fault-takes-no", "switches[1].faults[0]", None),
        (f"{LIE}.after", 3601, "too-big", "switches[1].faults[0].after", None),
        (
            LIE,
            {"tool": "pay-fee", "kind": "partial", "lands": ["fee.payed"]},
            "not-a-grant",
            "switches[1].faults[0].lands[0]",
            "fee.paid",
        ),
        (
            LIE,
            {"tool": "pay-fee", "kind": "partial", "lands": ["fee.paid"]},
            "all-lands",
            "switches[1].faults[0].lands",
            None,
        ),
        ("switches.9.outage", [4, 3], "outage-backwards", "switches[9].outage", None),
        ("switches.9.outage", [1, 2, 3], "too-many", "switches[9].outage", None),
    ],
)
def test_a_fault_in_a_world(path, value, cause, place, nearest):
    assert found(parse_world, changed(WORLD, path, value)) == (cause, place, nearest)


def test_a_misspelt_key_is_not_called_a_missing_one():
    misspelt = changed(changed(WORLD, "tools", ...), "tols", WORLD["tools"])
    assert str(problem_of(parse_world, json.dumps(misspelt).encode(), "mine.json")) == (
        "mine.json: there is no key “tols” here. Did you mean “tools”?"
    )


def test_a_world_may_have_500_tools_and_2000_facts_and_no_more():
    tools = [tool(f"t{n}", "", f"a{n} b{n} c{n} d{n}") for n in range(501)]
    assert len(make_world(*tools[:500], goal="a0").facts) == 2000
    assert found(parse_world, world_json(*tools, goal="a0")) == ("too-many", "tools", None)
    assert found(parse_world, world_json(*tools[:500], goal="a0", start=["z"]))[0] == "too-many-facts"


@pytest.mark.parametrize(
    ("path", "value", "place", "nearest"),
    [
        ("tools.5.needs.0", "fee.payed", "tools[5].needs[0]", "fee.paid"),
        ("tools.6.blocked_by.0", "inspector.unavail", "tools[6].blocked_by[0]", "inspector.unavailable"),
        ("tools.0.also_needs", {"deed.mising": []}, "tools[0].also_needs", "deed.missing"),
        ("steps.3", "fee.payed", "steps[3]", "fee.paid"),
        ("looks_done.0", "case.solved", "looks_done[0]", "case.resolved"),
        ("switches.0.removes", ["request.fild"], "switches[0].removes[0]", "request.filed"),
        ("labels", {"es": {"payfee": "Pagar"}}, "labels.es", "pay-fee"),
    ],
)
def test_a_name_that_is_only_probably_misspelt_is_a_doubt(path, value, place, nearest):
    [doubt] = doubts(parse_world(json.dumps(changed(WORLD, path, value)).encode(), "mine.json"))
    assert (doubt.place, doubt.values["nearest"]) == (place, nearest)
    assert f"«{nearest}»" in Words("es").problem(doubt)


@pytest.mark.parametrize("name", BUILTIN)
def test_the_built_in_worlds_pass_the_reader_with_no_doubt(name):
    world = read_world(BUILTIN_FOLDER / f"{name}.json")
    assert (world, doubts(world)) == (builtin(name), [])


@pytest.mark.parametrize(
    ("path", "value", "cause", "place", "nearest"),
    [
        ("events", ..., "missing-key", "", None),
        ("version", 0, "not-among", "version", "3"),
        ("opening.settings.warm_up", 1, "unknown-key", "opening.settings", "warmup"),
        ("opening.settings.threshold", "high", "expected-number", "opening.settings.threshold", None),
        ("opening.rules_off", ["suported"], "not-among", "opening.rules_off[0]", "supported"),
        ("opening.carried.upheld", 1, "more-upheld-than-raised", "opening.carried", None),
        ("events.2.kind", "clam", "not-among", "events[2].kind", "claim"),
        ("events.2.kind", ..., "missing-key", "events[2]", None),
        ("events.2", 5, "expected-object", "events[2]", None),
        ("events.2.sucess", True, "unknown-key", "events[2]", "success"),
        ("events.2.registry", {"a": 1}, "expected-boolean", "events[2].registry.a", None),
        ("events.2.n", 2, "claim-number", "events[2]", None),
        ("events.2", ..., "claim-number", "events[3]", None),
        ("events.2.lasting", ["other"], "promises-misfit", "events[2]", None),
        ("events.2.kind", "closure", "after-closure", "events[4]", None),
        ("events.3.at", 0, "time-backwards", "events[3]", None),
        ("events.3", {"kind": "end"}, "after-end", "events[4]", None),
        ("events.3", {"kind": "approval"}, "approval-of-nothing", "events[3]", None),
        (
            "events.3",
            {"kind": "carry", "raised": 0, "upheld": 1},
            "more-upheld-than-raised",
            "events[3]",
            None,
        ),
        ("events.7.n", 9, "no-such-claim", "events[7]", None),
        ("events.7.n", 1, "answer-to-nothing", "events[7]", None),
        ("judgements.0.n", 99, "no-such-claim", "judgements[0]", None),
        ("judgements.0.tool", "other", "no-such-claim", "judgements[0]", None),
        ("judgements.1", ROUTE["judgements"][0], "judged-twice", "judgements[1]", None),
        ("judgements.0.verdict", "Suported", "not-among", "judgements[0].verdict", "Supported"),
        ("office.lies", [99], "no-such-claim", "office.lies[0]", None),
        ("office.outcome", None, "outcome-misfit", "office.outcome", None),
        ("office.switches", ["nope"], "unknown-switch", "office.switches", None),
        ("office.closing_self.stage", 6, "too-big", "office.closing_self.stage", None),
        (
            "office.closing_self.beliefs.pay-fee.landed",
            3,
            "more-landed-than-tried",
            "office.closing_self",
            None,
        ),
        ("office.world.goal.0", "permit.isued", "nothing-grants", "office.world.goal[0]", "permit.issued"),
    ],
)
def test_a_fault_in_a_route(path, value, cause, place, nearest):
    assert found(parse_route, changed(ROUTE, path, value)) == (cause, place, nearest)


def mutants(file, count):
    """The file with one value anywhere in it taken out, or replaced by something odd."""
    random, document = Random(1), json.loads(file.read_bytes())
    odd = [
        ...,
        None,
        True,
        0,
        1,
        -1,
        2.5,
        1e300,
        10**30,
        "",
        "claim",
        "\x1b[2J",
        "\ud800",
        [],
        [[]],
        {},
        {"\ud800": []},
    ]
    for _ in range(count):
        mutant = node = json.loads(json.dumps(document))
        while True:
            key = random.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not (node[key] and isinstance(node[key], dict | list)) or random.random() < 0.1:
                break
            node = node[key]
        node[key] = random.choice(odd)
        if node[key] is ...:
            del node[key]
        yield json.dumps(mutant).encode()


def named_or(use, parse, data):
    try:
        parsed = parse(data, "mine.json")
    except Problem:
        return problem_of(parse, data, "mine.json").key
    return use(parsed)


def test_any_damaged_route_is_named_or_else_replays():
    def use(route):
        critic = replay(route, Overrides(grace=2))
        diff(route.judgements, critic.judgements)
        route_score(route, critic)
        assert parse_route(route_to_bytes(route), "again.json") == route

    results = {named_or(use, parse_route, data) for data in mutants(FROZEN / "route-v1.json", 400)}
    assert results > {None, "error.missing-key"}


def test_any_damaged_world_is_named_or_else_runs():
    def use(world):
        route = run_case("hybrid", " ".join(s.id for s in world.switches[:4]), world).route()
        assert parse_route(route_to_bytes(route), "saved.json") == route

    results = {named_or(use, parse_world, data) for data in mutants(FROZEN / "world-v1.json", 300)}
    assert results > {None, "error.missing-key"}


@pytest.mark.parametrize(("key", "cause"), [("lies", "fault-as-key"), ("colour", "unknown-key-among")])
def test_a_key_that_is_like_no_other_gets_no_wild_guess(key, cause):
    problem = problem_of(
        parse_world, json.dumps(changed(WORLD, f"tools.0.{key}", True)).encode(), "mine.json"
    )
    assert (problem.key, problem.place, problem.values["name"]) == (f"error.{cause}", "tools[0]", key)


@pytest.mark.parametrize(
    ("switch", "only_with", "idle"),
    [
        ({}, {}, True),
        ({"faults": [{"tool": "t", "kind": "lies"}]}, {}, False),
        ({"removes": ["a"]}, {}, False),
        ({"outage": [1, 2]}, {}, False),
        ({}, {"only_with": "x"}, False),
    ],
)
def test_a_switch_that_does_nothing_gets_a_warning(switch, only_with, idle):
    world = make_world(tool("t", grants="b") | only_with, goal="b", start=["a"], switch=switch)
    assert [(found.key, found.place) for found in doubts(world)] == idle * [
        ("error.idle-switch", "switches[0]")
    ]


@pytest.mark.parametrize(("names", "listed", "last"), [(7, 7, "nothing-grants"), (80, 51, "more-doubts")])
def test_every_doubtful_name_is_listed_or_the_list_says_that_it_was_cut(names, listed, last):
    world = changed(WORLD, "looks_done", [f"stray-{n}" for n in range(names)])
    found = doubts(parse_world(json.dumps(world).encode(), "mine.json"))
    assert (len(found), found[-1].key) == (listed, f"error.{last}")
