"""What a command of git is told to do. Like the lexer, it imports little, because a hook loads it."""

from collections.abc import Collection, Sequence

from citizens_agent.actions.shell import ShellCommand

_GLOBAL_VALUES = ("-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env")
# For each verb, its options that take a value.
_VALUES = {
    "commit": "-m --message -F --file -C -c --author --date --fixup --squash --trailer -t --cleanup",
    "push": "-o --push-option --repo --receive-pack --exec",
    "checkout": "-b -B --orphan",
    "switch": "-c -C",
    "restore": "-s --source",
    "stash": "-m --message",
}


class Arguments:
    """A command's arguments, sorted into options and operands. `-am x` is `-a` and `-m x`."""

    def __init__(self, words: Sequence[str], takes_value: Collection[str] = ()) -> None:
        self.options: list[tuple[str, str]] = []
        self.operands: list[str] = []
        rest = iter(words)
        for word in rest:
            if word == "--":
                self.operands += rest
            elif word.startswith("--"):
                name, equals, value = word.partition("=")
                self.options.append((name, next(rest, "") if name in takes_value and not equals else value))
            elif word.startswith("-") and word != "-":
                for at, letter in enumerate(word[1:20], 2):
                    if f"-{letter}" in takes_value:
                        self.options.append((f"-{letter}", word[at:] or next(rest, "")))
                        break
                    self.options.append((f"-{letter}", ""))
            else:
                self.operands.append(word)

    def has(self, *names: str) -> bool:
        return any(name in names for name, _ in self.options)

    def values(self, *names: str) -> list[str]:
        return [value for name, value in self.options if name in names]


class GitLine(Arguments):
    """`folders` are those given with `-C`. `settings` are git's other options before the verb."""

    def __init__(self, verb: str, words: Sequence[str], folders: list[str], settings: list[str]) -> None:
        super().__init__(words, _VALUES.get(verb, "").split())
        self.verb, self.arguments = verb, tuple(words)
        self.folders, self.settings = tuple(folders), tuple(settings)

    @property
    def is_dry_run(self) -> bool:
        short = self.verb in ("push", "add", "clean", "rm", "mv") and self.has("-n")
        return short or self.has("--dry-run", "--help", "-h")


def git_line(command: ShellCommand) -> GitLine | None:
    """None unless the command is git with a verb."""
    if command.program != "git":
        return None
    words, at = command.arguments, 0
    folders: list[str] = []
    settings: list[str] = []
    while at < len(words) and words[at].startswith("-"):
        taken = words[at : at + 1 + (words[at] in _GLOBAL_VALUES)]
        if taken[0] == "-C":
            folders += taken[1:]
        else:
            settings += taken
        at += len(taken)
    return GitLine(words[at], words[at + 1 :], folders, settings) if at < len(words) else None
