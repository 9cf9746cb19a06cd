"""The options of `citizens-agent hook`, and their one parser. Loading Click would double a hook's time."""

from collections.abc import Sequence
from typing import NamedTuple

from citizens_agent.connect.hooks.clients import CLIENTS
from citizens_agent.support.problem import Problem, excerpt, nearest, unknown

# Each option with the name of its value, which is empty for a switch.
OPTIONS = {
    "--checks": "FILE",
    "--store": "FOLDER|URL",
    "--notify": "URL",
    "--threshold": "X",
    "--tell-agent": "",
    "--install": "",
    "--uninstall": "",
    "--lang": "LANGUAGE",
}


class HookOptions(NamedTuple):
    client: str
    checks: str | None = None
    store: str | None = None
    notify: tuple[str, ...] = ()
    threshold: float | None = None
    tell_agent: bool = False
    install: bool = False
    uninstall: bool = False
    lang: str = "en"

    def as_arguments(self) -> list[str]:
        """Return the arguments that make a hook run with these options."""
        values = [("--checks", self.checks), ("--store", self.store), ("--threshold", self.threshold)]
        values += [("--notify", url) for url in self.notify] + [("--lang", self.lang)] * (self.lang != "en")
        given = (str(part) for pair in values if pair[1] is not None for part in pair)
        return [self.client, *given, *["--tell-agent"] * self.tell_agent]


def parse_options(arguments: Sequence[str], lang: str = "en") -> HookOptions:
    given, operands = _sorted(arguments)
    last = dict(given)
    if not operands:
        raise Problem("missing-argument", name="CLIENT")
    if len(operands) > 1 or {"--install", "--uninstall"} <= last.keys():
        raise Problem("usage", command="citizens-agent hook")
    if operands[0] not in CLIENTS:
        raise unknown("client", operands[0], CLIENTS)
    try:
        threshold = float(last["--threshold"].replace(",", ".")) if "--threshold" in last else None
    except ValueError:
        raise Problem("bad-argument", name="--threshold") from None
    return HookOptions(
        operands[0],
        last.get("--checks"),
        last.get("--store"),
        tuple(value for name, value in given if name == "--notify"),
        threshold,
        tell_agent="--tell-agent" in last,
        install="--install" in last,
        uninstall="--uninstall" in last,
        lang=last.get("--lang", lang),
    )


def _sorted(arguments: Sequence[str]) -> tuple[list[tuple[str, str]], list[str]]:
    """Return the options with their values, and the other arguments."""
    given, operands, rest = [], [], iter(arguments)
    for argument in rest:
        name, equals, value = argument.partition("=")
        if not argument.startswith("-"):
            operands.append(argument)
        elif name not in OPTIONS:
            raise Problem("unknown-option", name=excerpt(name), nearest=nearest(name, OPTIONS))
        else:
            value = next(rest, "") if OPTIONS[name] and not equals else value
            if bool(value) != bool(OPTIONS[name]):
                raise Problem("option-value", name=name)
            given.append((name, value))
    return given, operands
