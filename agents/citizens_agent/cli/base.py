"""Click in the user's language: every `help` is a message key, and usage errors become problems.

A command looks like this:

    @click.command(cls=Command, help="help.run")
    @click.option("--stage", type=Number(1, 5), help="help.run.stage")
    @click.pass_obj
    def command(words: Words, stage: int | None) -> int: ...   # returns the exit status
"""

from pathlib import Path
from typing import Any

import click

from citizens_agent.support.i18n import Words, languages
from citizens_agent.support.problem import Problem, excerpt, nearest

BAD_INPUT = 2  # the exit status


class Command(click.Command):
    def __init__(self, name: str | None = None, **settings: Any) -> None:
        super().__init__(name, **settings)
        choices = "|".join(languages())
        self.params.append(click.Option(["--lang"], metavar=choices, expose_value=False, help="help.lang"))

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        words: Words = ctx.obj
        self.options_metavar = words("help.options-slot")
        formatter.write_usage(ctx.command_path, " ".join(self.collect_usage_pieces(ctx)), words("help.usage"))
        formatter.write_paragraph()
        formatter.write_text(words(self.help or ""))
        options = (param for param in self.params if isinstance(param, click.Option))
        records = filter(None, (option.get_help_record(ctx) for option in options))
        with formatter.section(words("help.options")):
            # Click adds its own English notes, such as "[required]", after the key.
            formatter.write_dl([(flags, words(text.split()[0])) for flags, text in records])
        self.format_epilog(ctx, formatter)


class Group(Command, click.Group):
    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        words: Words = ctx.obj
        with formatter.section(words("help.commands")):
            formatter.write_dl([(name, words(f"help.{name}")) for name in self.list_commands(ctx)])


class Number(click.ParamType):  # type: ignore[type-arg]  # it is generic only from Click 8.4
    """A number within bounds; a whole one unless `whole` is false. A decimal comma reads as a point."""

    def __init__(self, least: float, most: float, *, whole: bool = True) -> None:
        self.name = "N" if whole else "X"
        self.least, self.most, self.whole = least, most, whole

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        try:
            number = int(value) if self.whole else float(str(value).replace(",", "."))
            if self.least <= number <= self.most:
                return number
        except ValueError:
            pass
        cause = "whole-number-between" if self.whole else "number-between"
        raise Problem(cause, place=_name(param), value=excerpt(value), least=self.least, most=self.most)


class FileName(click.ParamType):  # type: ignore[type-arg]
    """An empty name, as from a variable that was not set, does not stand for this folder."""

    name = "FILE"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Path:
        return Path(value) if value != "" else self.fail("", param, ctx)


def usage_problem(error: click.UsageError) -> Problem:
    if isinstance(error, click.NoSuchOption) and error.ctx:
        options = (o for p in error.ctx.command.get_params(error.ctx) for o in p.opts if o.startswith("-"))
        name = error.option_name
        return Problem("unknown-option", name=excerpt(name), nearest=nearest(name, options))
    if isinstance(error, click.MissingParameter):
        return Problem("missing-argument", name=_name(error.param))
    if isinstance(error, click.BadOptionUsage):
        return Problem("option-value", name=error.option_name)
    if isinstance(error, click.BadParameter):
        return Problem("bad-argument", name=_name(error.param))
    return Problem("usage", command=error.ctx.command_path if error.ctx else "citizens-agent")


def _name(param: click.Parameter | None) -> str:
    if param is None:
        return ""
    return param.opts[0] if isinstance(param, click.Option) else param.human_readable_name.rstrip(".")
