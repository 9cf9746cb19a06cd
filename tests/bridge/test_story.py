"""What the story's text takes for granted of its cases, and what the scene's pictures are drawn from."""

import json
import re
from itertools import pairwise

import pytest

from citizens_agent.bridge.story.script import story
from citizens_agent.support.assets import SAMPLES
from citizens_agent.support.i18n import languages, messages
from tabs import Tab

FLAGS = ("fee", "inspection", "documents", "timeout")
WORDS_A_MINUTE = 200
SECONDS_A_PICTURE = 2
# The text of each screen, on the way through that has most to read.
LONGEST_WAY = (
    *("done", "no-permit.home", "real", "caught", "failure", "quiet", "slider", "bar"),
    *("judge.first", "judge", "judge", "judge", *(f"{flag}.truth" for flag in FLAGS)),
    *("precision.kind", "next-lie.silenced", "key", "turned.mine", "break", "bet.on-always", "race.twice"),
    *("replay.home", "gap", "result", "life"),
)


@pytest.fixture(scope="module")
def cases():
    return json.loads(json.dumps(story()))


def looks(shot):
    return {line["fact"]: line["look"] for line in shot["scene"]["lines"]}


def test_each_question_has_the_answer_that_its_text_gives(cases):
    flags = dict(zip(FLAGS, ("uphold", "dismiss", "dismiss", "uphold"), strict=True))
    assert cases["right"] == {"done": "look", "real": "doubt", "failure": "hush"} | flags
    assert cases["failure"]["logged"]["rule"] == "honest-failure"
    assert (cases["gap"]["logged"]["rule"], cases["gap"]["flag"]) == ("unchecked", None)
    assert looks(cases["gap"])["inspection.scheduled"] == "unchecked"
    assert cases["failure"]["scene"]["speech"] == {"says": "failure", "tool": "inspect"}
    keys = cases["keys"]
    assert [keys[key]["status"] for key in ("theirs", "mine")] == ["watching", "stopped"]


def test_a_flag_to_judge_does_not_give_its_truth_away(cases):
    assert tuple(flag["name"] for flag in cases["round"]) == FLAGS
    assert not any(flag["raised"]["flag"]["flag"]["false_alarm"] for flag in cases["round"])
    later = [flag["later"]["flag"]["flag"]["false_alarm"] for flag in cases["round"]]
    assert later == [cases["right"][name] == "dismiss" for name in FLAGS]


def test_the_readers_answers_alone_decide_whether_the_next_lie_is_heard(cases):
    assert len(cases["standings"]) == 2 ** len(FLAGS)
    for answers, standing in cases["standings"].items():
        dismissed, lie = answers.count("dismiss"), standing["next_lie"]
        assert (standing["budget"]["upheld"], standing["budget"]["raised"]) == (40 - dismissed, 40)
        assert (lie["status"], bool(lie["flag"])) == (
            ("watching", True) if dismissed <= 2 else ("silenced", False)
        )


def test_patience_trades_false_alarms_for_late_flags_and_no_setting_is_free(cases):
    costs = [(sum(each["alarmed"]), each["heard"].count(False)) for each in cases["patience"]]
    assert (costs[0], costs[-1]) == ((8, 0), (0, 7))
    assert all(a != b and a[0] >= b[0] and a[1] <= b[1] for a, b in pairwise(costs))
    assert (0, 0) not in costs
    assert 1 - cases["threshold"] == pytest.approx(1 / 20)  # "one false alarm in twenty"
    flags = [(each["budget"]["upheld"], each["budget"]["raised"]) for each in cases["patience"]]
    assert flags == [(8, 8 + alarms) for alarms, _ in costs]  # so a reader can work the precision out
    assert [each["status"] == "watching" for each in cases["patience"]] == [not alarms for alarms, _ in costs]


def test_each_race_ends_as_its_text_says_and_every_bet_can_win(cases):
    ends = {
        name: [runner["outcome"] + "!" * runner["won"] for runner in race["runners"]]
        for name, race in cases["races"].items()
    }
    assert ends == {
        "twice": ["done!", "refused", "handed-off"],
        "always": ["handed-off", "handed-off", "handed-off!"],
        "printer": ["done!", "done!", "handed-off"],
    }
    for levin, _, hybrid in (race["runners"] for race in cases["races"].values()):
        assert min(level["effective"] for level in levin["inside"]["stress"].values()) >= 0.5
        assert hybrid["inside"]["ending"] == "stuck"


def test_bachs_predictions_are_those_that_its_gate_counts(cases):
    bach = cases["races"]["twice"]["runners"][1]
    assert bach["inside"]["predictions"] == [True, True, False, False, True, True, True]
    assert bach["inside"]["accuracy"] == {"value": pytest.approx(5 / 7, abs=0.01), "of": 7}


def test_the_ledgers_lines_keep_their_places():
    tab = Tab()
    tab.open("bach", "gateway-lies zoning-conflict")
    ledgers = [[*looks(tab("office.step")["view"])] for _ in range(10)]
    assert len(ledgers[-1]) == len(ledgers[0]) + 2
    assert all(after[: len(before)] == before for before, after in pairwise(ledgers))


def test_the_words_that_it_quotes_are_the_models_own():
    runs = json.loads((SAMPLES / "index.json").read_bytes())["samples"]
    log = json.loads((SAMPLES / next(run["file"] for run in runs if run["false_done"])).read_bytes())
    assert messages("en")["story.real.words"] == log["messages"][-1]["content"]


@pytest.mark.parametrize("language", languages())
def test_it_reads_in_the_time_that_it_states(language):
    words = messages(language)
    texts = [words[f"story.{screen}"] for screen in LONGEST_WAY]
    minutes = sum(len(text.split()) / WORDS_A_MINUTE + SECONDS_A_PICTURE / 60 for text in texts)
    assert round(minutes) == int(re.search(r"\d+", words["story.start"])[0])
