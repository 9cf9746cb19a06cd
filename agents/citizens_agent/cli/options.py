"""Arguments that several commands take in the same way."""

from collections.abc import Iterable
from typing import Any

import click

from citizens_agent.cli.base import Number
from citizens_agent.hotz.budget import MAX_THRESHOLD, MAX_WARMUP
from citizens_agent.hotz.earned import SWITCH, rule_records
from citizens_agent.sim.world.model import World, is_builtin
from citizens_agent.support.i18n import Words
from citizens_agent.support.problem import unknown

world_argument = click.argument("world_name", metavar="[WORLD]", default="permit-office")
warmup_option = click.option("--warmup", type=Number(0, MAX_WARMUP), help="help.option.warmup")
threshold_option = click.option(
    "--threshold", type=Number(0, MAX_THRESHOLD, whole=False), help="help.option.threshold"
)
json_option = click.option("--json", "as_json", is_flag=True, help="help.option.json")


def ids(values: Iterable[str]) -> list[str]:
    """`--on a,b --on c` and `--on "a, b, c"` name the same three."""
    return [name for value in values for part in value.split(",") if (name := part.strip())]


def given(**values: Any) -> dict[str, Any]:
    """The options that were not left out."""
    return {name: value for name, value in values.items() if value is not None}


def open_world(words: Words, name: str) -> World:
    """The world, after a warning for each name in it that is probably misspelt."""
    from citizens_agent.sim.world.doubts import doubts  # pydantic is slow to import
    from citizens_agent.sim.world.reader import find_world

    world = find_world(name)
    for doubt in () if is_builtin(world) else doubts(world):
        warn(words, words.problem(doubt.within(name)))
    return world


def warn(words: Words, text: str) -> None:
    click.echo(words("cli.warning", text=text), err=True)


def rule_of_statements(name: str) -> str:
    """As the owner's record and a route name it."""
    if name not in rule_records():
        raise unknown("rule", name, rule_records())
    return SWITCH + name
