"""The most that a program can have done, where it is neither git nor a runner."""

from citizens_agent.actions.model import Reach
from citizens_agent.actions.shell import ShellCommand


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_READERS = _names(
    ": [ [[ ag awk base64 basename bat break cat cd cksum cmp column comm continue cut date df diff dig "
    "dirname du echo egrep env exit export false fd file find fold free grep head hexdump hostname id "
    "journalctl jq less local ls lsof md5 md5sum more netstat nl nproc nslookup od paste pgrep ping popd "
    "printenv printf ps pushd pwd read readlink realpath return rev rg sed seq set sha1sum sha256sum "
    "shasum shift sleep sort ss stat strings tac tail tee test top tr tree true type uname uniq unset "
    "uptime wait wc which whoami xxd yq command get-content get-childitem select-string"
)
_PLAIN = _names(
    "apt apt-get aws az brew chmod chown cp curl gcloud gzip helm install kill kubectl ln mkdir mktemp mv "
    "mysql open patch pip pip3 pkill psql rm rmdir rsync scp sqlite3 systemctl tar terraform touch unzip "
    "wget zip"
)
_MANAGERS = _names("bun bundle cargo composer docker dotnet go mise mix npm pnpm poetry uv yarn")
_READING_VERBS = _names(
    "describe diff doc env explain get help history images info inspect is-active list logs ls outdated "
    "plan ps search show status tasks top tree version view why"
)
_MANAGING_VERBS = _names(
    "add ci clean get i init install lock mod remove sync trust uninstall update upgrade"
)
_SENDS = ("-X", "-d", "--data", "-F", "--form", "-T", "--json", "--request", "-o", "-O", "--output")


def reach_of(command: ShellCommand) -> Reach:
    program, arguments = command.program, command.arguments
    if program == "find" and any(each.startswith(("-exec", "-ok")) for each in arguments):
        runs = arguments[[each[:3] in ("-ex", "-ok") for each in arguments].index(True) + 1 :]
        return Reach.READS if runs and runs[0] in _READERS - {"sed", "tee"} else Reach.ANYTHING
    if program in _READERS:
        return Reach.KNOWN if program == "find" and "-delete" in arguments else Reach.READS
    if arguments in (("--version",), ("--help",), ("-h",), ("version",), ("-V",)):
        return Reach.READS
    if program == "curl":
        return Reach.KNOWN if any(each.startswith(_SENDS) for each in arguments) else Reach.READS
    verb = next((each for each in arguments if not each.startswith("-")), "")
    if program in _MANAGERS and verb in _MANAGING_VERBS:
        return Reach.KNOWN
    if verb in _READING_VERBS and (program in _MANAGERS or program in _PLAIN):
        return Reach.READS
    return Reach.KNOWN if program in _PLAIN else Reach.ANYTHING
