"""The simple commands of a line, in the order in which they start, and how each depends on the others."""

from citizens_agent.actions.shell.lexer import (
    COMMENT,
    DEEPEST,
    OPERATOR,
    REDIRECT,
    WORD,
    Lexer,
    NotParsedError,
    ShellToken,
)
from citizens_agent.actions.shell.wrappers import is_assignment, program_name, wrapped

_SHELLS = frozenset(("sh", "bash", "zsh", "dash", "ksh"))
_CLOSERS = {"(": ")", "{": "}", "if": "fi", "while": "done", "until": "done", "for": "done", "case": "esac"}
_INNER_WORDS = frozenset(("then", "elif", "else", "do"))
_RESERVED = frozenset((*_CLOSERS, *_CLOSERS.values(), *_INNER_WORDS, "!", "function"))
_END = ShellToken(OPERATOR, "")


class ShellCommand:
    """One program with its arguments, which have lost their quoting."""

    program = ""  # without its folder and its wrappers; empty if the command only assigns or redirects
    path = ""  # the program as it was named
    arguments: tuple[str, ...] = ()
    text = ""  # as it was typed, without assignments and redirections
    assignments: tuple[str, ...] = ()
    wrappers: tuple[str, ...] = ()
    joined_by = ""  # the operator before it; a line break is `;`
    writes: tuple[str, ...] = ()  # the files that it is redirected to
    appends = False
    hides_output = False  # its standard output goes to a file, to nowhere or into a substitution
    stdin = ""  # a here-document or a here-string
    expands = False  # one of its words holds a variable, a substitution or a pattern
    nested = False  # it is in brackets, a substitution, a branch, a loop or another shell
    optional = False  # it is in a branch, a loop or a function, or after `||`, so it may not have started
    never_runs = False
    in_background = False
    in_status = False  # the line exits with 0 only if this command did
    needs: "tuple[ShellCommand, ...]" = ()  # it starts only if these exited with 0
    piped_to: "ShellCommand | None" = None

    def __repr__(self) -> str:
        return f"<{self.text}>"


_Commands = tuple[ShellCommand, ...]


def parse(line: str) -> list[ShellCommand] | None:
    """The commands of a line, or None if it is not parsed."""
    found: list[ShellCommand] = []
    try:
        lexer = Lexer(line)
        waiting = list(_Parser(lexer.read(0), found, 0, [lexer.pieces]).sequence("", ()))
    except NotParsedError:
        return None
    while waiting:
        if not (command := waiting.pop()).in_status:
            command.in_status = True
            waiting += command.needs
    return found


class _Parser:
    """Each method adds to `found`, and returns the commands that worked if what it read exits with 0."""

    def __init__(
        self, tokens: list[ShellToken], found: list[ShellCommand], depth: int, pieces: list[int]
    ) -> None:
        self._tokens = [token for token in tokens if token.kind != COMMENT] + [_END]
        self._at, self._found, self._depth = 0, found, depth
        self._pieces = pieces  # one count for the line and for each script inside it
        self._joined_by = ""
        self._stops_on_error = self._pipes_fail = False

    @property
    def _next(self) -> str:
        return self._tokens[self._at].text

    def _skip(self, *texts: str) -> None:
        while self._next in texts:
            self._at += 1

    def sequence(self, closer: str, needs: _Commands) -> _Commands:
        self._depth += 1
        if self._depth > DEEPEST:
            raise NotParsedError
        last: _Commands = ()
        has_exited = False
        while self._starts_command(closer):
            start = len(self._found)
            last = self._and_or(needs)
            added = self._found[start:]
            for command in added:
                command.never_runs |= has_exited
                command.in_background |= self._next == "&"
            if self._next == "&":
                last = ()
            elif self._stops_on_error and all(command.joined_by != "&&" for command in added):
                needs = last or needs
            has_exited |= closer in ("", ")") and len(added) == 1 and _only(last, "exit")
            self._joined_by = "&" if self._next == "&" else ";"
        self._depth -= 1
        return last

    def _starts_command(self, closer: str) -> bool:
        """Moves to the next command, or past the word that closes the sequence."""
        self._skip(";", "\n", "&", *(_INNER_WORDS if closer in ("fi", "done") else ()))
        while closer == "esac" and self._next in ("in", ";;", ";&", ";;&"):
            while self._next not in (")", "esac", ""):
                self._at += 1
            self._skip(")", "\n")
        if self._next == closer:
            self._at += bool(closer)
            return False
        return True

    def _and_or(self, needs: _Commands) -> _Commands:
        worked = self._pipeline(needs)
        status = _known_status(worked)
        while (operator := self._next) in ("&&", "||"):
            self._at += 1
            self._skip("\n")
            self._joined_by, start = operator, len(self._found)
            after = self._pipeline((worked or needs) if operator == "&&" else needs)
            is_skipped = status is (operator == "||")
            for command in self._found[start:]:
                command.never_runs |= is_skipped
                command.optional |= operator == "||"
            if not is_skipped:
                status = _known_status(after) if status is not None else None
            if operator == "&&":
                worked = after or worked
            elif not (_only(after, "exit") and after[0].arguments != ("0",)):  # `a || exit 1` is as `a`
                worked = ()
        return worked

    def _pipeline(self, needs: _Commands) -> _Commands:
        is_negated = self._next == "!"
        self._skip("!")
        worked = self._command(needs)
        while self._next in ("|", "|&"):
            self._at += 1
            self._skip("\n")
            self._joined_by, before = "|", self._found[-1:]
            after = self._command(needs)
            for command in before:
                command.piped_to = self._found[-1] if self._found[-1] is not command else None
            worked = worked + after if self._pipes_fail else after
        return () if is_negated else worked

    def _command(self, needs: _Commands) -> _Commands:
        if self._next == "time" and self._tokens[self._at + 1].text in _CLOSERS:
            self._at += 1
        opener = self._next
        if opener == "function" or [token.text for token in self._tokens[self._at + 1 : self._at + 3]] == [
            "(",
            ")",
        ]:
            return self._function()
        if opener in _CLOSERS:
            return self._compound(opener, needs)
        if opener in _RESERVED or self._tokens[self._at].kind == OPERATOR:
            raise NotParsedError
        return self._simple(needs)

    def _function(self) -> _Commands:
        self._at = min(self._at + 1 + (self._next == "function"), len(self._tokens) - 1)
        self._skip("(", ")", "\n")
        if self._next != "{":
            raise NotParsedError
        start = len(self._found)
        self._compound("{", ())
        for command in self._found[start:]:
            command.optional = True
        return ()

    def _compound(self, opener: str, needs: _Commands) -> _Commands:
        self._at += 1
        start, is_group = len(self._found), opener in "({"
        heading_ends = {"for": (";", "\n", "do"), "case": ("in",)}.get(opener)
        while heading_ends and self._next not in (*heading_ends, ""):
            self._substitute(self._tokens[self._at], needs)
            self._at += 1
        worked = self.sequence(_CLOSERS[opener], needs)
        inside, after = self._found[start:], ShellCommand()
        if self._words(after, needs):
            raise NotParsedError
        for command in inside:
            command.nested = True
            command.optional |= not is_group
            command.hides_output |= after.hides_output
        if after.writes:
            self._found.append(after)
        return worked if is_group else ()

    def _simple(self, needs: _Commands) -> _Commands:
        command = ShellCommand()
        command.joined_by, command.needs = self._joined_by, needs
        _name(command, self._words(command, needs))
        if command.program == "set":
            flags = [word for word in command.arguments if word[:1] == "-"]
            self._stops_on_error = any("e" in flag for flag in flags) or (
                self._stops_on_error and "+e" not in command.arguments
            )
            self._pipes_fail |= bool(flags) and "pipefail" in command.arguments
        elif script := _script(command):
            return self._shell(command, script)
        self._found.append(command)
        return (command,)

    def _words(self, command: ShellCommand, needs: _Commands) -> list[ShellToken]:
        """Reads to the end of a command, and notes its redirections in it."""
        words: list[ShellToken] = []
        in_test = self._next == "[["  # there, `&&` and `>` compare
        while (token := self._tokens[self._at]).kind != OPERATOR or (in_test and token is not _END):
            self._at += 1
            if token.kind == REDIRECT and not in_test:
                operator, token = token, self._tokens[self._at]
                if token.kind != WORD:
                    raise NotParsedError
                self._at += 1
                _redirect(command, operator, token.value)
            else:
                words.append(token)
                in_test = in_test and token.text != "]]"
            if token.expands:
                command.expands = True
                self._substitute(token, needs)
        if in_test or token.text == "(":
            raise NotParsedError
        return words

    def _substitute(self, token: ShellToken, needs: _Commands) -> None:
        start = len(self._found)
        for inner in token.inner:
            _Parser(inner, self._found, self._depth, self._pieces).sequence("", needs)
        for command in self._found[start:]:
            command.nested = command.hides_output = True

    def _shell(self, shell: ShellCommand, script: str) -> _Commands:
        """The commands of `bash -c SCRIPT` stand in its place."""
        start, lexer = len(self._found), Lexer(script, self._pieces[0])
        parser = _Parser(lexer.read(self._depth), self._found, self._depth, self._pieces)
        self._pieces[0] = lexer.pieces
        parser._joined_by = shell.joined_by
        worked = parser.sequence("", shell.needs)
        for command in self._found[start:]:
            command.nested = True
            command.hides_output |= shell.hides_output
            command.wrappers = shell.wrappers + command.wrappers
            command.assignments = shell.assignments + command.assignments
        if shell.writes:
            output = ShellCommand()
            output.writes, output.appends, output.needs = shell.writes, shell.appends, shell.needs
            self._found.append(output)
        return worked


def _name(command: ShellCommand, words: list[ShellToken]) -> None:
    """Sorts the words into assignments, wrappers, the program and its arguments."""
    values, at = [word.value for word in words], 0
    while at < len(values):
        if "=" in values[at] and is_assignment(values[at]):
            command.assignments += (values[at],)
            words[at] = _END
            at += 1
        elif (inner := wrapped(values, at)) > at:
            command.wrappers += (program_name(values[at]),)
            at = inner
        else:
            command.path, command.arguments = values[at], tuple(values[at + 1 :])
            command.program = program_name(values[at])
            command.text = " ".join([word.text for word in words if word is not _END]).removeprefix("env ")
            return


def _redirect(command: ShellCommand, operator: ShellToken, target: str) -> None:
    sign = operator.text.lstrip("0123456789")
    if sign.startswith("<<"):
        command.stdin = target if sign == "<<<" else operator.value
    elif ">" in sign and not (sign == ">&" and (target.isdigit() or target == "-")):
        command.hides_output |= operator.text[0] in "1>&"
        if not target.startswith(("/dev/", ">(")):
            command.writes += (target,)
            command.appends |= sign.endswith(">>")


def _script(command: ShellCommand) -> str:
    """What a shell is given to run, if the line holds it."""
    if command.program not in _SHELLS:
        return ""
    for at, word in enumerate(command.arguments[:-1]):
        if word[:1] == "-" and word[1:].isalpha() and "c" in word:
            return command.arguments[at + 1]
    return command.stdin if all(word[:1] == "-" for word in command.arguments) else ""


def _only(commands: _Commands, program: str) -> bool:
    return len(commands) == 1 and commands[0].program == program and not commands[0].nested


def _known_status(commands: _Commands) -> bool | None:
    return True if _only(commands, "true") else False if _only(commands, "false") else None
