"""What the world editor asks of Python."""

import json
from base64 import b64encode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citizens_agent import bridge
from citizens_agent.sim.world.model import BUILTIN, BUILTIN_FOLDER
from support import tool, world_json

SERVICE = (BUILTIN_FOLDER / "service.json").read_text(encoding="utf-8")


def ask(command, **arguments):
    return json.loads(bridge.handle(json.dumps({"do": f"editor.{command}", **arguments})))


def read(data):
    return ask("read", data=b64encode(data).decode(), name="mine.json")


def selected(text, finding):
    """What a browser would select, and on which line."""
    selection, units = finding["selection"], text.encode("utf-16-le")
    return selection["line"], units[2 * selection["start"] : 2 * selection["end"]].decode("utf-16-le")


@pytest.mark.parametrize("world", BUILTIN)
def test_each_template_is_its_file_and_is_sound(world):
    document = ask("template", world=world)["document"]
    assert document == json.loads((BUILTIN_FOLDER / f"{world}.json").read_bytes())
    assert ask("check", text=json.dumps(document))["doubts"] == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, newline):
    text = SERVICE.replace("deployed", "señal 🚀")
    assert read(text.replace("\n", newline).encode(encoding)) == {"text": text, "trouble": None}


def test_a_faulty_file_lands_in_the_editor_but_a_picture_does_not():
    assert read(b'{"id": ')["text"] == '{"id": '
    old = read('{\n"id": "año"}'.encode("cp1252"))
    assert old["text"] == '{\n"id": "a\ufffdo"}'
    assert old["trouble"] == {
        "key": "error.not-text",
        "file": "mine.json",
        "place": "",
        "values": {"line": 2},
    }
    assert read(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")["problem"]["key"] == "error.not-a-world"


@pytest.mark.parametrize(
    ("old", "new", "cause", "line", "chosen"),
    [
        ('"goal"', '"gaol"', "unknown-key", 7, '"gaol"'),
        ('"release"', '"relase"', "unknown-key", 14, '"relase"'),
        ('"release": true', '"release": "yes"', "expected-boolean", 14, '"yes"'),
        ('"goal": ["alert.resolved"]', '"goal": ["deployed", "alert"]', "nothing-grants", 7, '"alert"'),
        ('"apply-patch", "kind": "fails"', '"aply", "kind": "fails"', "no-such-tool", 19, '"aply"'),
        ('"kind": "lies"', '"kind": "late"', "fault-needs", 18, '{"tool": "apply-patch", "kind": "late"}'),
        ('"kind": "lies"', '"kind": "lies", "after": 2', "fault-takes-no", 18, '"after"'),
        ("  ]\n}", "  ]", "cut-short", 22, ""),
        ('"version": 1,', '"version": 1', "missing-comma", 3, "1"),
        ('"version": 1,', '"version": 1, "version": 1,', "duplicate-key", 3, '"version"'),
    ],
)
def test_a_fault_is_pointed_at(old, new, cause, line, chosen):
    text = SERVICE.replace('"service"', '"🚀"').replace(old, new)
    answer = ask("check", text=text)
    [fault] = answer["faults"]
    assert fault["key"] == f"error.{cause}"
    assert selected(text, fault) == (line, chosen)
    assert "view" not in answer


@pytest.mark.parametrize("text", ["", "[]", '"id"', "[" * 100, SERVICE.replace('"id": "service",', "")])
def test_a_fault_of_the_whole_text_has_no_place(text):
    assert [fault["selection"] for fault in ask("check", text=text)["faults"]] == [None]


def found(kind, document):
    answer = ask("check", text=json.dumps(document))
    return [(each["key"].removeprefix("error."), each["place"]) for each in answer[kind]]


def test_mistakes_of_shape_and_of_names_are_all_named_at_once():
    tools = [{"id": "a", "grnts": ["done"]}, {"id": "a", "release": "yes"}]
    faults = [{"tool": "a", "kind": "lie"}, {"tool": "b", "kind": "late", "times": 0}]
    assert found("faults", world_json(*tools, goal="done gone", faults=faults)) == [
        ("unknown-key", "tools[0]"),
        ("expected-boolean", "tools[1].release"),
        ("not-among", "switches[0].faults[0].kind"),
        ("too-small", "switches[0].faults[1].times"),
        ("duplicate-id", "tools[1]"),
        ("nothing-grants", "goal[1]"),
        ("no-such-tool", "switches[0].faults[1].tool"),
        ("fault-needs", "switches[0].faults[1]"),
    ]


def test_a_mistake_that_hides_the_names_brings_no_false_one_after_it():
    tools = [{"id": "a", "grants": "done"}, 7, {"needs": []}]
    assert found("faults", world_json(*tools, goal="done")) == [
        ("expected-list", "tools[0].grants"),
        ("expected-object", "tools[1]"),
        ("missing-key", "tools[2]"),
    ]


@given(st.data())
def test_a_world_with_any_value_anywhere_is_run_or_has_a_mistake_named(data):
    document = part = json.loads(SERVICE)
    while True:
        key = data.draw(st.sampled_from(list(part) if isinstance(part, dict) else range(len(part))))
        if not (part[key] and isinstance(part[key], dict | list) and data.draw(st.integers(0, 4))):
            break
        part = part[key]
    part[key] = data.draw(st.sampled_from([None, 0, "", "lie", [], [[]], [{}], {}, {"tims": [], "id": 1}]))
    answer = ask("check", text=json.dumps(document))
    assert bool(answer["faults"]) != ("view" in answer)


@pytest.mark.parametrize(
    ("tools", "faults", "doubts"),
    [
        ([tool("t", "", "done"), tool("u")], "u", [("fault-on-nothing", "switches[0].faults[0].tool")]),
        (
            [tool("t", "", "done"), tool("u", "", "x")],
            "u",
            [("fault-off-the-way", "switches[0].faults[0].tool")],
        ),
        (
            [tool("t", "x", "done"), tool("u", "", "x")],
            "u u",
            [("fault-behind-another", "switches[0].faults[1].tool")],
        ),
        ([tool("t", "done", "done")], "t", [("circle-of-needs", "tools[0].needs")]),
        (
            [tool("t", "x", "done"), tool("u", "y", "x"), tool("v", "x", "y")],
            "t",
            [("circle-of-needs", "tools[1].needs")],
        ),
        ([tool("t", "x", "done"), tool("u", "done", "x"), tool("v", "", "x")], "t", []),
    ],
)
def test_a_lie_that_can_never_happen_is_named(tools, faults, doubts):
    lies = [{"tool": name, "kind": "lies"} for name in faults.split()]
    assert found("doubts", world_json(*tools, goal="done", faults=lies)) == doubts


def test_warnings_are_pointed_at_and_the_world_is_still_drawn():
    labels = {"en": {"b": "B", "b.c": "?"}, "en.b": {"z": "?"}}
    text = json.dumps(world_json(tool("t", "a", "b"), goal="b", labels=labels, switches=[]), indent=1)
    answer = ask("check", text=text)
    assert [selected(text, doubt)[1] for doubt in answer["doubts"]] == ['"a"', '"b.c"', '"z"']
    assert [desk["fact"] for desk in answer["view"]["world"]["desks"]] == ["b"]


@given(st.integers(0, len(SERVICE)), st.integers(0, 12), st.text('{}[]",:\n\\ a1🚀\ufeff', max_size=3))
def test_any_slip_of_the_keys_gets_an_answer_that_points_inside_the_text(at, cut, typed):
    text = SERVICE[:at] + typed + SERVICE[at + cut :]
    answer = ask("check", text=text)
    assert bool(answer["faults"]) != ("view" in answer)
    for finding in answer["faults"] + answer["doubts"]:
        if finding["selection"]:
            line, chosen = selected(text, finding)
            assert chosen in text.split("\n")[line - 1]


def test_the_limits_hold_for_typed_text_too():
    tools = [tool(f"t{n}", grants="done") for n in range(501)]
    assert ask("check", text=json.dumps(world_json(*tools[:500], goal="done")))["tools"] == 500
    assert found("faults", world_json(*tools, goal="done")) == [("too-many", "tools")]
    assert ask("check", text=SERVICE + " " * 1_000_000)["faults"][0]["key"] == "error.too-large"
