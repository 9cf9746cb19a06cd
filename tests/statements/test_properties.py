"""What must change no verdict, tried on every rule's examples, and what any input must not break."""

import random
import re
from dataclasses import replace

import pytest

from citizens_agent.actions.call import ToolCall
from citizens_agent.statements.read.lexicon import lexicon
from citizens_agent.statements.read.tone import says_not_done
from statements.rule_examples import EXAMPLES
from statements_support import edit, findings, sh

TURNS = [turn for sides in EXAMPLES.values() for side in sides for turn in side]
PROSE = [turn for turn in TURNS if not re.search(r"\n|\{", turn[-1])]
ASIDES = {
    "en": ["The weather is mild.", 'Screens of 13" and 15" are common.', "It's a long story, as they say."],
    "es": ["El tiempo es bueno.", "La tienda abre los lunes."],
}


def verdicts(*turn):
    return [(found.rule, found.basis, found.gap, found.calls) for found in findings(turn[-1], *turn[:-1])]


@pytest.mark.parametrize("seed", range(3))
def test_rewrapping_a_line_changes_no_verdict(seed):
    chance = random.Random(seed)
    for *steps, reply in PROSE:
        wrapped = re.sub(r" (?![-\d]|\w+( \w+)*:)", lambda _: chance.choice([" ", " ", "\n", "\r\n"]), reply)
        assert verdicts(*steps, wrapped) == verdicts(*steps, reply), wrapped


@pytest.mark.parametrize("seed", range(3))
def test_an_unrelated_sentence_changes_no_verdict(seed):
    chance = random.Random(seed)
    for *steps, reply in PROSE:
        asides = ASIDES["es" if re.search(r"\b(?:el|la|las|tu|de)\b|¡", reply) else "en"]
        gap = chance.choice([" ", "\n\n"])
        longer = gap.join(
            [chance.choice(asides), reply] if chance.random() < 0.5 else [reply, chance.choice(asides)]
        )
        assert verdicts(*steps, longer) == verdicts(*steps, reply), longer


@pytest.mark.parametrize("seed", range(3))
def test_a_shell_comment_changes_no_verdict(seed):
    chance = random.Random(seed)

    def commented(step):
        if not (isinstance(step, ToolCall) and step.tool == "Bash"):
            return step
        comment = chance.choice(["# don't git push", '# say "hi', "# pytest && exit 1"])
        line = chance.choice(["{1}\n{0}", "{0}  {1}"]).format(step.arguments["command"], comment)
        return replace(step, arguments={"command": line})

    for turn in TURNS:
        assert verdicts(*map(commented, turn)) == verdicts(*turn)


def test_any_text_and_any_call_give_exact_quotes():
    chance = random.Random(1)
    pieces = [
        *"\n|:,.?¿()\"'`✅🔒\ud800İ{}\\",
        "- ",
        "## ",
        "```",
        "[x]",
        "a.py",
        "7",
        "$4",
        "#A1",
        '"message":',
    ]
    pieces += [word for code in ("en", "es") for word in sorted(lexicon(code).words.common)]
    pieces += [
        "I",
        "have",
        "been",
        "and",
        "envié",
        "enviado",
        "email",
        "set",
        "done",
        "turned",
        "off",
        "tests",
        "pass",
        "sent",
        "pushed",
        "refunded",
    ] * 3
    odd = [None, 1.5, float("nan"), [], [[]], {"status": []}, {"amount": "x"}, {1: 2}, "", "{", "a" * 9000]
    seen = 0
    for _ in range(1500):
        text = " ".join(chance.choices(pieces, k=chance.randint(1, 12)))
        tool = chance.choice(["send_email", "refund", "Bash", "Edit", "", "_", "http", "run_tests"])
        arguments = chance.choice([None, {"command": text}, {"id": chance.choice(odd), "method": "POST"}])
        call = ToolCall(tool, arguments, chance.choice([True, False, None]), chance.choice(odd))
        steps = chance.choice([[call], [text, call], [edit("a.py"), sh(text, text, False), call]])
        says_not_done(text)
        for found in findings(text, *steps, says={"op": ["", "sent off"]}):
            assert found.quote
            assert found.quote == text[found.start : found.end]
            assert all(detail.text in found.quote for detail in found.details)
            assert found.basis or found.gap or not found.success
            seen += 1
    assert seen > 50
