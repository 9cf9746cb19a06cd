"""Programs that only start another program, such as `sudo`, `timeout` and `uv run`."""

_UV = "--with --python -p --project --directory --extra --group --package --env-file --from"
# For each wrapper, its options that take a value.
_WRAPPERS = {
    "sudo": "-u -g -h -p -C -D -R -T -U --user --group",
    "doas": "-u",
    "env": "-u -C --unset --chdir",
    "timeout": "-s -k --signal --kill-after",
    "gtimeout": "-s -k --signal --kill-after",
    "nice": "-n",
    "ionice": "-c -n",
    "stdbuf": "-i -o -e",
    "time": "-f -o",
    "xargs": "-I -n -P -L -d -a -s -E",
    "xvfb-run": "-s -n",
    "npx": "-p --package",
    "npm exec": "-p --package -w",
    "uvx": _UV,
    "uv run": _UV,
    "conda run": "-n -p",
    "coverage run": "--source --rcfile",
    **dict.fromkeys(("nohup", "command", "builtin", "exec", "caffeinate", "cross-env", "bunx", "pnpx"), ""),
    **dict.fromkeys(("poetry run", "pipenv run", "pdm run", "pipx run", "bundle exec", "bun x"), ""),
    **dict.fromkeys(("pnpm exec", "pnpm dlx", "yarn exec", "yarn dlx", "python -m", "go tool"), ""),
    **dict.fromkeys(("rtk", "rtk test", "rtk lint", "rtk err", "rtk proxy"), ""),
}
_UP_TO_DASHES = ("mise exec", "mise x", "doppler run", "op run", "dotenv run", "infisical run")
_FIRST_WORDS = frozenset(name.split()[0] for name in (*_WRAPPERS, *_UP_TO_DASHES))


def program_name(word: str) -> str:
    """`/usr/bin/python3.12` and `python.exe` are both `python`."""
    name = word.rpartition("/")[2].removesuffix(".exe")
    return "python" if name.rstrip("0123456789.") in ("python", "py") else name


def is_assignment(word: str) -> bool:
    name, equals, _ = word.partition("=")
    return bool(equals) and name.removesuffix("+").isidentifier()


def wrapped(words: list[str], at: int) -> int:
    """Where the command starts that the program at `at` wraps. It is `at` if that program wraps none."""
    name = program_name(words[at])
    if name not in _FIRST_WORDS or at + 1 == len(words):
        return at
    pair = f"{name} {words[at + 1]}"
    if pair in _UP_TO_DASHES:
        return words.index("--", at) + 1 if "--" in words[at:-1] else at
    if pair in ("command -v", "command -V") or not (pair in _WRAPPERS or name in _WRAPPERS):
        return at
    takes_value, start = (_WRAPPERS[pair], at + 2) if pair in _WRAPPERS else (_WRAPPERS[name], at + 1)
    while start < len(words) and words[start].startswith("-"):
        start += 2 if words[start] in takes_value.split() else 1
    start += name.endswith("timeout")  # its first word is the time
    return start if start < len(words) else at
