"""The office's commands, as the page sends them."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citizens_agent.bridge.prerendered import record
from citizens_agent.hotz.rules import RULES
from citizens_agent.route.replay import diff, replay
from citizens_agent.sim.agents.factory import AGENTS
from citizens_agent.sim.route_reader import parse_route
from citizens_agent.sim.world.model import BUILTIN, builtin
from citizens_agent.support.assets import ROUTES
from citizens_agent.support.i18n import Words
from support import tool, world_json
from tabs import Tab, setup


@pytest.fixture
def tab():
    return Tab()


def test_a_case_opens_on_the_sum_of_the_others_and_follows_them(tab):
    *_, last = [tab.run(reply=reply) for reply in ("uphold", "uphold", "uphold", "dismiss")]
    view = tab.open(on="gateway-lies", ticks=2)["view"]
    assert view["citizen"]["budget"] == {"raised": 4, "upheld": 3, "precision": 0.75}
    assert (view["citizen"]["status"], view["citizen"]["upholds_needed"]) == ("silenced", 16)

    other = Tab(tab.database)
    other("office.reopen", case=last)
    other.answer(3, "uphold")
    view = tab("office.step")["view"]
    assert [entry["n"] for entry in view["shown"]] == [3]
    assert view["log"][-1]["note"] == "carried"


def test_looking_at_the_past_changes_nothing_and_acting_there_forks(
    tab,
):
    tab.open("bach", "gateway-lies zoning-conflict")
    waiting = tab("office.finish")["view"]
    assert (waiting["outcome"], waiting["can_step"], waiting["ended"]) == ("refused", False, False)
    assert tab("office.decide", approve=False)["view"]["ended"]

    stored = tab.database.revision
    past = tab("office.seek", moment=waiting["moment"])
    assert tab.database.revision == stored
    assert past["view"]["refusal"] == {"tool": "issue-permit", "stage": 3, "held": 5, "of": 7}
    assert past["view"]["summary"]["ended"]

    assert tab("office.decide", approve=True)["forked"]
    assert tab("office.finish")["view"]["goal_met"]


def test_an_answer_to_a_flag_that_is_not_there_does_nothing(
    tab,
):
    before = tab.open(ticks=2)["view"]
    assert tab("office.act", event={"kind": "answer", "n": 2, "reply": "dismiss"})["view"] == before


def test_a_remembered_self_model_stays_in_its_world_and_yields_to_a_chosen_stage(
    tab,
):
    def reopened(remember=True, **changes):
        tab.open("bach", "patch-lies", "service", ticks=9)
        chosen = setup("bach", **{"world": "service"} | changes)
        view = tab("office.next", setup=chosen, remember=remember)["view"]
        model = view["inside"]["self_model"]
        return model["stage"], model["errors"]

    assert reopened() == (4, ["apply-patch"])
    assert reopened(stage=1) == (1, ["apply-patch"])
    assert reopened(world="herd") == (3, [])
    assert reopened(remember=False) == (3, [])


def test_a_case_whose_agent_now_acts_otherwise_is_shown_as_recorded(
    tab,
):
    answer = tab.open("careless", "shortcut", ticks=1)
    view = tab.bring(tab.route.replace('"careless"', '"levin"').encode())["view"]
    assert (view["live"], view["inside"]) == (False, None)
    assert view["shown"] == answer["view"]["shown"]
    tab("office.seek", moment=0)
    assert tab.answer(1, "dismiss")["problem"]["key"] == "error.cannot-fork"


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:300],
        lambda text: "null",
        lambda text: text.replace('"version": 1', '"version": 99', 1),
        lambda text: text.replace('"kind": "claim"', '"kind": "clam"'),
        lambda text: text.replace('"warmup": 4', '"warmup": "4"'),
    ],
)
def test_a_damaged_stored_case_is_refused_and_the_open_one_stays(tab, damage):
    old, routes = tab.run(), tab.database.tables["routes"]
    routes[old] = damage(routes[old])
    tab.open(ticks=3)
    assert tab("office.reopen", case=old)["problem"]["key"] == "error.stored-case"
    assert tab("office.step")["view"]["tick"] == 4


def test_desks_stand_by_depth_and_a_call_between_them_goes_to_the_next(
    tab,
):
    view = tab.open(ticks=4)["view"]
    assert [desk["depth"] for desk in view["world"]["desks"]] == [0, 1, 2, 2, 3, 4, 5]
    assert view["scene"]["speech"]["tool"] == "schedule-inspection"
    assert view["scene"]["file"] == "inspection.done"

    cycle = world_json(tool("a", "y", "x"), tool("b", "x", "y"), goal="x y")
    view = tab.open(world="own:test", text=json.dumps(cycle), ticks=1)["view"]
    assert (view["world"]["paths"], view["outcome"]) == ([[0, 1]], "handed-off")


@pytest.mark.parametrize("path", sorted(ROUTES.glob("*.json")), ids=lambda path: path.stem)
def test_every_shipped_route_has_words_for_each_of_its_moments_and_survives_a_link(tab, path):
    words = Words()
    whole = tab("office.example", text=path.read_text("utf-8"), name=path.name)
    assert tab.route.encode() == path.read_bytes()
    for moment in range(whole["view"]["moment"] + 1):
        view = tab("office.seek", moment=moment)["view"]
        keys = [
            f"says.{view['scene']['speech']['says']}",
            *(f"line.{line['look']}" for line in view["scene"]["lines"]),
            *(f"entry.{item['kind']}" for item in view["shown"] + view["log"] if "kind" in item),
        ]
        assert [key for key in keys if key not in words] == []
    assert tab("share.unpack", **tab("share.pack"))["view"] == whole["view"]
    assert tab.route.encode() == path.read_bytes()


def test_a_link_that_is_cut_short_is_refused(
    tab,
):
    tab.open(ticks=3)
    run = tab("share.pack")["run"]
    assert {tab("share.unpack", run=text)["problem"]["key"] for text in (run[:-9], "ñ", "")} == {
        "error.bad-link"
    }


def test_the_prerendered_views_are_what_the_page_computes():
    for views in json.loads(record())["cases"]:
        tab = Tab()
        live = [tab("office.open", setup=views[0]["setup"])["view"]]
        live += [tab("office.step")["view"] for _ in views[1:]]
        assert live == views


CLICKS = st.one_of(
    st.sampled_from(["step", "step", "step", "finish", "office-stop"]).map(lambda do: (do, {})),
    st.builds(lambda approve: ("decide", {"approve": approve}), st.booleans()),
    st.sampled_from(["stop", "resume"]).map(lambda kind: (kind, {})),
    st.builds(lambda moment: ("seek", {"moment": moment}), st.integers(0, 8)),
    st.one_of(
        st.fixed_dictionaries(
            {"kind": st.just("rule"), "rule": st.sampled_from(list(RULES)), "on": st.booleans()}
        ),
        st.fixed_dictionaries(
            {
                "kind": st.just("answer"),
                "n": st.integers(2, 4),
                "reply": st.sampled_from(["uphold", "dismiss", "undo"]),
            }
        ),
    ).map(lambda event: ("act", {"event": event})),
)


@settings(max_examples=80)
@given(st.data(), st.sampled_from(BUILTIN), st.sampled_from(list(AGENTS)), st.lists(CLICKS, max_size=14))
def test_whatever_is_clicked_the_stored_route_is_sound_and_opens_as_it_was(data, world, agent, clicks):
    switches = data.draw(
        st.sets(st.sampled_from([switch.id for switch in builtin(world).switches]), max_size=3)
    )
    tab = Tab()
    tab.open(agent, " ".join(switches), world, ticks=1)
    for do, arguments in clicks:
        tab.act(do) if do in ("stop", "resume") else tab(f"office.{do}", **arguments)
    present = tab("office.seek", moment=1000)["view"]
    text = tab.database.tables["routes"][tab.place["id"]]
    route = parse_route(text.encode(), "stored")
    assert diff(route.judgements, replay(route).judgements) == []
    again = Tab(tab.database)
    assert (again("office.resume", setup=setup())["view"], again.route) == (present, text)


def test_a_switch_that_its_world_has_lost_is_left_out(tab):
    text = json.dumps(world_json(tool("a", grants="done"), goal="done"))
    assert tab.open(on="renamed x", world="own:test", text=text)["view"]["setup"]["switches"] == ["x"]
