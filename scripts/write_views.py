"""Write the page's types from Python's: `python scripts/write_views.py`.

`bridge/views.py` becomes `web/js/python/views.js`, and each `bridge/PART/views.py` becomes `PART-views.js`.
`commands.js` has what each command in `bridge/commands/` takes and gives, so that `tsc` checks every call.
"""

import inspect
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType, NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from citizens_agent import bridge
from citizens_agent.bridge import commands

FOLDER = Path(__file__).resolve().parents[1] / "web" / "js" / "python"

_SCALARS = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null", Any: "any"}


def files() -> dict[Path, str]:
    """Give the text of each file of types, by its path."""
    parts = sorted(path.parent.name for path in Path(bridge.__file__).parent.glob("*/views.py"))
    names = ["views", *(f"{part}.views" for part in parts)]
    modules = [import_module(f"{bridge.__name__}.{name}") for name in names]
    written = {FOLDER / _file_name(module.__name__): _javascript(module) for module in modules}
    return written | {FOLDER / "commands.js": _commands()}


def _commands() -> str:
    lines = ["@typedef {{"]
    for path in sorted(Path(commands.__file__).parent.glob("[a-z]*.py")):
        group = getattr(import_module(f"{commands.__name__}.{path.stem}"), f"{path.stem.title()}Commands")
        methods = [(name, each) for name, each in vars(group).items() if inspect.isfunction(each)]
        lines += [_command(f"{path.stem}.{name}", each) for name, each in methods if name[0] != "_"]
    header = (
        "// Written by `scripts/write_views.py` from `agents/citizens_agent/bridge/commands/`. Do not edit.\n"
    )
    return "\n".join((header, _comment([*lines, "}} Commands"]), "export {};\n"))


def _command(name: str, method: Any) -> str:
    hints = get_type_hints(method)
    _, *parameters = inspect.signature(method).parameters.values()
    takes = ", ".join(
        f"{each.name}{'' if each.default is each.empty else '?'}: {_type(hints[each.name], _imported)}"
        for each in parameters
    )
    return (
        f'  "{name.replace("_", "-")}": {{takes: {{{takes}}}, gives: {_type(hints["return"], _imported)}}},'
    )


def _imported(kind: type) -> str:
    return f'import("./{_file_name(kind.__module__)}").{_name(kind)}'


def _file_name(module: str) -> str:
    return module.removeprefix(f"{bridge.__name__}.").replace(".", "-") + ".js"


def _javascript(module: ModuleType) -> str:
    own = [
        kind for kind in vars(module).values() if is_typeddict(kind) and kind.__module__ == module.__name__
    ]
    source = module.__name__.replace(".", "/")
    header = f"// Written by `scripts/write_views.py` from `agents/{source}.py`. Do not edit.\n"
    return "\n".join((header, *_imports(own), *map(_typedef, own), "export {};\n"))


def _imports(own: list[Any]) -> Iterator[str]:
    """Yield a comment for each other file whose types these mention."""
    borrowed: dict[str, set[str]] = defaultdict(set)
    hints = [hint for kind in own for hint in get_type_hints(kind).values()]
    while hints:
        hint = hints.pop()
        hints += get_args(hint)
        if is_typeddict(hint) and hint not in own:
            borrowed[_file_name(hint.__module__)].add(_name(hint))
    for file, names in sorted(borrowed.items()):
        yield f'/** @import {{ {", ".join(sorted(names))} }} from "./{file}" */\n'


def _name(kind: type) -> str:
    """In Python, `SetupView` stands beside the class `Setup`. The page has only the one, so it is `Setup`."""
    return "View" if kind.__name__ == "CaseView" else kind.__name__.removesuffix("View")


def _typedef(kind: Any) -> str:
    comments = dict(re.findall(r"^    (\w+): .*?  # (.*)$", inspect.getsource(kind), re.MULTILINE))
    lines = [*inspect.cleandoc(kind.__doc__ or "").splitlines(), f"@typedef {{object}} {_name(kind)}"]
    for name, hint in get_type_hints(kind).items():
        key = f"[{name}]" if name in kind.__optional_keys__ else name
        lines.append(f"@property {{{_type(hint)}}} {key} {comments.get(name, '')}")
    return _comment(lines)


def _comment(lines: list[str]) -> str:
    return "/**\n" + "".join(f" * {line}".rstrip() + "\n" for line in lines) + " */\n"


def _type(hint: Any, name: Callable[[type], str] = _name) -> str:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Literal:
        return " | ".join(f'"{value}"' for value in arguments)
    parts = [_type(argument, name) for argument in arguments]
    if origin in (Union, UnionType):
        return " | ".join(dict.fromkeys(parts))
    if origin in (list, Sequence):
        return f"({parts[0]})[]" if " | " in parts[0] else f"{parts[0]}[]"
    if origin is tuple:
        return f"[{', '.join(parts)}]"
    if origin in (dict, Mapping):
        return f"Record<{', '.join(parts)}>"
    return name(hint) if is_typeddict(hint) else _SCALARS[hint or NoneType]


if __name__ == "__main__":
    for path, text in files().items():
        path.write_bytes(text.encode())
