"""An agent or judge that is typed into the page."""

import json
import sys

import pytest

from citizens_agent import bridge
from citizens_agent.bridge.commands.plugins import PluginsCommands
from citizens_agent.bridge.state import State
from citizens_agent.bridge.typed_code import MODULES
from tabs import setup

AGENT = "class Mine:\n    def choose(self, view):\n        {}\n"
JUDGE = "def mine(evidence):\n    {}\n"


@pytest.fixture(autouse=True)
def no_module_is_left():
    yield
    for module in MODULES.values():
        sys.modules.pop(module, None)


def ask(command, **arguments):
    return json.loads(bridge.handle(json.dumps({"do": f"plugins.{command}", **arguments})))


def run(source, kind="agent"):
    return ask("run", source=source, kind=kind, setup=setup())


@pytest.mark.parametrize(
    ("kind", "source", "cause", "line"),
    [
        ("agent", AGENT.format("return ("), "code-syntax", 3),
        ("agent", "a = 1\0", "code-syntax", 1),
        ("agent", "\nimport nowhere", "code-raised", 2),
        ("agent", "raise KeyboardInterrupt", "code-raised", 1),
        ("agent", AGENT.format("return 1 / (view.tick - 3) and None"), "guest-raised", 3),
        ("agent", AGENT.format("return 'done'"), "guest-move", 2),
        ("agent", AGENT.format("pass") + "    def __init__(self):\n        oops\n", "guest-start", 5),
        ("agent", JUDGE.format("pass"), "code-no-agent", None),
        ("judge", "from os.path import basename", "code-no-judge", None),
        ("judge", JUDGE.format("return evidence.sucess"), "code-raised", 2),
        ("judge", "\n" + JUDGE.format("return 'supported'"), "code-verdict", 2),
    ],
)
def test_a_mistake_names_its_line(kind, source, cause, line):
    fault = run(source, kind)["fault"]
    assert (fault["key"], fault["selection"] and fault["selection"]["line"]) == (f"error.{cause}", line)


def test_checking_runs_nothing(capsys):
    assert ask("check", source="print('ran')\n1 / 0", kind="agent") == {}
    assert capsys.readouterr().out == ""
    assert ask("check", source="\nif", kind="agent")["fault"]["selection"]["line"] == 2


def test_what_the_code_prints_comes_back_also_before_an_error_and_is_cut():
    assert run(AGENT.format("print(view.tick); 1 / (2 - view.tick)"))["printed"] == "1\n2\n"
    assert run("print('x' * 10**6)\n" + AGENT.format("print('more')"))["printed"] == "x" * 20_000 + "…"


def test_a_helper_is_not_taken_for_the_judge():
    source = JUDGE.format("return word(evidence.success)") + "def word(ok):\n    return 'Supported'\n"
    assert run(source, "judge")["spec"] == "typed_judge:mine"


def test_the_trial_leaves_nothing_in_the_code_that_is_plugged_in():
    assert run("seen = []\n" + AGENT.format("seen.append(view.tick)"))["spec"] == "typed_agent:Mine"
    assert sys.modules["typed_agent"].seen == []


def test_old_code_does_not_run_on_after_new_code_fails():
    state = State()
    PluginsCommands(state).run(AGENT.format("pass"), "agent", setup())
    assert list(state.plugins) == ["typed_agent:Mine"]
    PluginsCommands(state).run("oops", "agent", setup())
    assert state.plugins == {}
