"""The message files: every language says all that English does, and the code and the messages agree."""

import re
from pathlib import Path

import pytest

import citizens_agent
from citizens_agent.hotz.judge import Verdict
from citizens_agent.hotz.rules import RULES
from citizens_agent.sim.agents.factory import AGENTS
from citizens_agent.sim.world.model import BUILTIN, builtin
from citizens_agent.support.assets import WEB
from citizens_agent.support.i18n import Words, languages, messages

MESSAGES = {code: messages(code) for code in languages()}
ENGLISH = MESSAGES["en"]
PYTHON = "\n".join(path.read_text("utf-8") for path in Path(citizens_agent.__file__).parent.rglob("*.py"))
JAVASCRIPT = "\n".join(path.read_text("utf-8") for path in (WEB / "js").rglob("*.js"))


def forms(message):
    return [message] if isinstance(message, str) else list(message.values())


def placeholders(text):
    return set(re.findall(r"\{\w+(?::%)?\}", text))


@pytest.mark.parametrize("language", languages())
def test_every_language_has_every_key_with_the_same_placeholders(language):
    assert sorted(MESSAGES[language]) == sorted(ENGLISH)
    for key, message in MESSAGES[language].items():
        wanted = placeholders(forms(ENGLISH[key])[-1])
        assert isinstance(message, str) or "other" in message, key
        for form in forms(message):
            assert form.strip(), key
            assert placeholders(form) | {"{count}"} == wanted | {"{count}"}, key


def test_every_key_that_the_code_names_has_a_message():
    named = {
        *re.findall(r'\b(?:t|rich|words)\(\s*"([\w.-]+)"', JAVASCRIPT + PYTHON),
        *re.findall(r'"((?:error|help)\.[\w.-]+)"', JAVASCRIPT + PYTHON),
        *(f"error.{cause}" for cause in re.findall(r'\bProblem\(\s*"([\w-]+)"', PYTHON)),
    }
    assert len(named) > 300
    assert sorted(named - ENGLISH.keys()) == []


def test_everything_built_in_has_a_name():
    worlds = [builtin(name) for name in BUILTIN]
    keys = [
        *(f"world.{world.id}{part}" for world in worlds for part in ("", ".lesson")),
        *(f"tool.{tool.id}" for world in worlds for tool in world.tools),
        *(f"fact.{fact}" for world in worlds for fact in world.facts),
        *(f"{kind}.{fact}" for world in worlds for fact in world.steps for kind in ("desk", "stamp")),
        *(
            f"switch.{switch.id}{part}"
            for world in worlds
            for switch in world.switches
            for part in ("", ".hint")
        ),
        *(f"agent.{agent}{part}" for agent in AGENTS for part in ("", ".hint", ".long")),
        *(f"rule.{rule}{part}" for rule in RULES for part in ("", ".hint")),
        *(f"verdict.{verdict}" for verdict in Verdict),
    ]
    assert [key for key in keys if key not in ENGLISH] == []


def test_the_spanish_keeps_to_its_glossary():
    """No English term, and no second word for a term that has one (docs/development.md)."""
    strays = r"the|and|ticks?|flags?|warm-up|threshold|recall|budget|claims?|presupuesto|exhaustividad"
    found = {}
    for key, message in MESSAGES["es"].items():
        prose = re.sub(r"\{.*?\}|--[\w-]+|«.*?»|\".*?\"", "", " ".join(forms(message)))
        if stray := re.search(rf"\b(?:{strays})\b", prose, re.IGNORECASE):
            found[key] = stray[0]
    assert found == {}


def test_plurals_and_numbers_follow_the_language():
    figures = {"caught": 1, "shown": 1}
    assert Words("es")("recall.figures", count=1, **figures).startswith("1 mentira;")
    assert Words("es")("recall.figures", count=25_000, **figures).startswith("25.000 mentiras;")
    assert Words("en")("recall.figures", count=25_000, **figures).startswith("25,000 lies:")
    assert Words("es")("stress.leak", own=0.25).startswith("El suyo es 0,25;")


@pytest.mark.parametrize(
    ("share", "threshold", "text"),
    [
        (18 / 19, 0.95, "94.7%"),
        (18 / 19, 0.5, "95%"),
        (0.125, 0.95, "13%"),
        (0.999, 0.5, "99.9%"),
        (1, 1, "100%"),
    ],
)
def test_a_share_is_never_rounded_across_the_threshold(share, threshold, text):
    assert Words()("cli.share", part=0, whole=0, share=share, threshold=threshold) == f"0/0 ({text})"
