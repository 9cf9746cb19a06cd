"""The package's one reader of shell command lines.

It takes time in proportion to the line, and imports only `re`, because a hook loads it before each call.
Where it does not understand a line it answers None, and never guesses.
"""

from citizens_agent.actions.shell.lexer import ShellToken, tokens
from citizens_agent.actions.shell.parser import ShellCommand, parse

__all__ = ["ShellCommand", "ShellToken", "parse", "tokens"]
