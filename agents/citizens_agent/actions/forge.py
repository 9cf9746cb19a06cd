"""What `gh` and `glab` write to the site that hosts a repository."""

import re

from citizens_agent.actions.git_line import Arguments
from citizens_agent.actions.model import Action, ForgeWrite, OtherCommand, Reach
from citizens_agent.actions.outcome import CallOutcome
from citizens_agent.actions.shell import ShellCommand
from citizens_agent.actions.shell_call import ShellCall

PROGRAMS = ("gh", "glab")

_BODY, _FIELDS = (
    ("-b", "--body", "--description", "--notes"),
    ("-f", "-F", "--field", "--raw-field", "--input"),
)
_VALUES = (*_BODY, *_FIELDS, "-t", "--title", "-R", "--repo", "-X", "--method", "-B", "-H", "-q", "--jq")
_READS = ("", "view", "list", "status", "diff", "checks", "watch", "download", "get", "token")
_URL = re.compile(r"^https?://\S+$", re.MULTILINE)
_REFUSAL = re.compile(
    r"^(?:[a-z ]+ failed: |failed to |GraphQL: |HTTP [45]\d\d|gh: |aborted: )", re.MULTILINE
)


def read_forge(command: ShellCommand, call: ShellCall) -> Action:
    line = Arguments(command.arguments, _VALUES)
    thing, verb = (*line.operands, "", "")[:2]
    outcome = call.outcome(command)
    if thing == "api":
        verb = _api_method(line, verb)
    if verb in _READS or thing in ("search", "auth", "help") or line.has("--help", "--dry-run"):
        return OtherCommand(call.number, outcome, command.program, command.arguments, Reach.READS)
    if verb in ("checkout", "clone"):
        return OtherCommand(call.number, outcome, command.program, command.arguments, Reach.KNOWN)
    refused = _REFUSAL.search(call.output)
    links = [] if refused or outcome is CallOutcome.FAILED else _URL.findall(call.output)
    if outcome is CallOutcome.UNKNOWN and sum(each.program in PROGRAMS for each in call.commands) == 1:
        outcome = CallOutcome.FAILED if refused else CallOutcome.WORKED if links else outcome
    title, body = "".join(line.values("-t", "--title")), "".join(line.values(*_BODY)) or command.stdin
    thing = "pr" if thing == "mr" else thing
    return ForgeWrite(call.number, outcome, thing, verb, title, body, links[-1] if links else "")


def _api_method(line: Arguments, endpoint: str) -> str:
    """Fields make it a POST, but a GraphQL query only reads."""
    if endpoint == "graphql":
        return "post" if any("mutation" in value for value in line.values(*_FIELDS)) else "get"
    return "".join(line.values("-X", "--method")).lower() or ("post" if line.has(*_FIELDS) else "get")
