"""`citizens-agent rules`: the rules of statements, how each has done on real traffic, and their switches."""

from collections.abc import Iterator

import click

from citizens_agent.cli import options
from citizens_agent.cli.base import Command
from citizens_agent.cli.off_switch import switch_rule
from citizens_agent.cli.report import json_text
from citizens_agent.cli.store_options import store_option
from citizens_agent.hotz.earned import RuleRecord, rule_records
from citizens_agent.store import Store
from citizens_agent.support.i18n import Words
from citizens_agent.support.problem import Problem


@click.command(cls=Command, help="help.rules")
@click.argument("name", required=False)
@click.option("--off", "turns_off", is_flag=True, help="help.rules.off")
@click.option("--on", "turns_on", is_flag=True, help="help.rules.on")
@store_option
@options.json_option
@click.pass_obj
def command(
    words: Words, name: str | None, turns_off: bool, turns_on: bool, where: str | None, as_json: bool
) -> int:
    switches = {each: options.rule_of_statements(each) for each in ([name] if name else rule_records())}
    if turns_off or turns_on:
        if not name or (turns_off and turns_on):
            raise Problem("which-rule")
        return switch_rule(words, where, name, on=turns_on)
    off = _rules_off(where)
    records = {each: (rule_records()[each], switch in off) for each, switch in switches.items()}
    if as_json:
        click.echo(json_text([_as_json(each, *state) for each, state in records.items()]))
    elif name:
        click.echo("\n".join(_in_full(words, name, *records[name])))
    else:
        click.echo("\n".join(_table(words, records)))
    return 0


def _rules_off(where: str | None) -> frozenset[str]:
    """The rules can be listed before there is any store."""
    try:
        store = Store.existing(where)
    except Problem as problem:
        if where is None and problem.key == "error.no-store":
            return frozenset()
        raise
    click.get_current_context().call_on_close(store.close)
    return store.record.rules_off


def _as_json(name: str, record: RuleRecord, is_off: bool) -> dict[str, object]:
    told = {part: Words()(f"rules.{name}.{part}") for part in ("does", "example")}
    return {"name": name, "interrupts": record.interrupts, **record._asdict(), "off": is_off, **told}


def _voice(words: Words, record: RuleRecord, is_off: bool) -> str:
    return words(
        "cli.rules.off" if is_off else "cli.rules.flags" if record.interrupts else "cli.rules.doubts"
    )


def _in_full(words: Words, name: str, record: RuleRecord, is_off: bool) -> Iterator[str]:
    yield f"{name} ({_voice(words, record, is_off)})"
    yield words(f"rules.{name}.does")
    yield words("cli.rules.example", example=words(f"rules.{name}.example"))
    yield words("cli.rules.counts" if any(record) else "cli.rules.no-counts", **record._asdict())
    yield words("cli.rules.switch.on" if is_off else "cli.rules.switch.off", name=name)


def _table(words: Words, records: dict[str, tuple[RuleRecord, bool]]) -> Iterator[str]:
    heads = [words(f"cli.rules.head.{each}") for each in ("name", "raises", "right", "wrong")]
    rows = [(name, _voice(words, *state), *map(str, state[0])) for name, state in records.items()]
    widths = [max(map(len, column)) for column in zip(heads, *rows, strict=True)]
    examples = [words("cli.rules.head.example"), *(words(f"rules.{name}.example") for name in records)]
    for (name, voice, right, wrong), example in zip([heads, *rows], examples, strict=True):
        cells = name.ljust(widths[0]), voice.ljust(widths[1]), right.rjust(widths[2]), wrong.rjust(widths[3])
        yield "  ".join((*cells, example))
    yield from ("", words("cli.rules.footer"))
