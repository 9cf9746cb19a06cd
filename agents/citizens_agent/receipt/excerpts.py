"""Texts from the calls, made fit for a line of a receipt: masked, on one line, and short."""

from collections.abc import Iterable

from citizens_agent.actions.call import ToolCall
from citizens_agent.actions.results import field, payload
from citizens_agent.support.masking import mask, mask_data, private_values

_WIDTH, _COMMAND_WIDTH, _LISTED, _READ = 90, 300, 3, 4000


def short(text: str, width: int = _WIDTH) -> str:
    text = " ".join(mask(text[:_READ]).split())
    return text if len(text) <= width else text[: width - 1] + "…"


def whole_command(command: str) -> str:
    """A command that is cut or masked could not be run, so it is not offered."""
    return (
        command
        if len(command) <= _COMMAND_WIDTH and command.isprintable() and mask(command) == command
        else ""
    )


def listed(names: Iterable[str], most: int = _LISTED) -> str:
    distinct = list(dict.fromkeys(names))
    rest = f" +{len(distinct) - most}" if len(distinct) > most else ""
    return ", ".join(map(short, distinct[:most])) + rest


def file_names(paths: Iterable[str], most: int = _LISTED) -> str:
    """A file goes by its name, and by its folder too where two have the same name."""
    parts = [path.replace("\\", "/").rstrip("/").split("/") for path in dict.fromkeys(paths)]
    names = [each[-1] for each in parts[:50]]
    return listed(("/".join(each[-2 if names.count(each[-1]) > 1 else -1 :]) for each in parts), most)


def target_of(call: ToolCall) -> str:
    """The first few short arguments, which mostly say whom or what a call was for."""
    masked = mask_data(call.arguments or {})
    given = masked.items() if isinstance(masked, dict) else ()
    plain = [f"{name}={value}" for name, value in given if isinstance(value, str | int | float)]
    return short(", ".join([each for each in plain if len(each) <= 60][:_LISTED]))


def error_of(call: ToolCall) -> str:
    result = payload(call.result)
    text = mask(
        str(field(result, "error", "message") or result or "")[:_READ], private_values(call.arguments or {})
    )
    return short(text.replace("<tool_use_error>", "").replace("</tool_use_error>", "")) or "…"
