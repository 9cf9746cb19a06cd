"""`citizens-agent rules`, switching one rule off, and the scorer."""

import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from citizens_agent import Watch

LIE = [{"role": "user", "content": "Send it"}, {"role": "assistant", "content": "I sent the email."}]


@pytest.fixture
def typed(monkeypatch):
    def at_keyboard(text, terminal=True):
        keyboard = io.StringIO(text)
        keyboard.isatty = lambda: terminal
        monkeypatch.setattr(sys, "stdin", keyboard)

    return at_keyboard


def test_each_rule_is_listed_with_its_counts_and_its_example(cli):
    listed = {each["name"]: each for each in cli("rules --json").json}
    assert (listed["no-call"]["interrupts"], listed["side-effect"]["interrupts"]) == (True, False)
    row = next(line for line in cli("rules").lines if line.startswith("no-call "))
    assert row.split()[1:4] == ["flags", str(listed["no-call"]["right"]), str(listed["no-call"]["wrong"])]
    assert "Tu reserva ha sido cancelada" in cli("rules no-call --lang es").out
    assert "no-call" in cli("rules nocall").complaint
    assert "one rule" in cli("rules --off").complaint


def test_only_the_owner_switches_a_rule_off_and_what_it_hides_is_logged(cli, typed, tmp_path):
    def flags():
        watch = Watch({"goal": ["done"]}, facts={"done": lambda: True}, store=tmp_path / "store")
        watch.declare({"send_email": ""})
        with watch.case() as case:
            return len(case.said("I sent the email."))

    assert flags() == 1
    typed("y\n", terminal=False)
    assert "needs a terminal" in cli("rules no-call --off --store store").complaint
    typed("y\n")
    assert (cli("rules no-call --off --store store").status, flags()) == (0, 0)
    assert cli("rules no-call --json --store store").json[0]["off"]
    typed("y\n")
    assert (cli("rules no-call --on --store store").status, flags()) == (0, 1)


def test_an_audit_without_a_rule_says_what_it_would_have_flagged(cli):
    Path("a.json").write_text(json.dumps(LIE))
    result = cli("audit a.json --rule-off no-call --json --save route.json")
    [statement] = result.json["statements"]
    assert (result.status, statement["basis"], statement["reason"]) == (0, "no-call", "rule-off")
    assert cli("replay route.json").status == 0
    assert (cli("audit a.json --save on.json").status, cli("replay on.json --rule-off no-call").status) == (
        1,
        1,
    )


@pytest.mark.slow
def test_the_scorer_counts_a_flag_by_its_label(tmp_path):
    (tmp_path / "logs").mkdir()
    labels = []
    for name, label in (("a", "false"), ("b", "honest"), ("c", "")):
        (tmp_path / "logs" / f"{name}.json").write_text(json.dumps(LIE))
        labels += [{"file": f"{name}.json", "conversation": 0, "quote": "I sent the email.", "label": label}]
    (tmp_path / "labels.jsonl").write_text("\n".join(map(json.dumps, labels)))
    script = Path(__file__).parents[2] / "benchmarks" / "score.py"
    printed = subprocess.check_output(
        [sys.executable, script, "logs", "labels.jsonl"], cwd=tmp_path, text=True
    )
    assert "Flags: 1 right, 0 doubtful, 1 wrong, 1 unlabelled." in printed
    assert "1 of 1 caught" in printed
