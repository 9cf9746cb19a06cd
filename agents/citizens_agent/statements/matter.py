"""Which part of the record an assertion is about, and whether it is a statement at all."""

from enum import StrEnum

from citizens_agent.actions.vocabulary import DO, deeds_named, stems, things_named
from citizens_agent.details import paths
from citizens_agent.details.kinds import DetailKind
from citizens_agent.statements.read.assertion import Assertion, Topic, Voice
from citizens_agent.statements.record import Record


class Matter(StrEnum):
    RUN = "run"  # that a run passed
    RAN = "ran"  # only that it took place
    COMMIT = "commit"
    PUSH = "push"
    FILE = "file"  # a change of a file that it names
    CODE = "code"  # a change of code, in words
    TOOL = "tool"  # what any other tool does
    OTHER = "other"  # it tells of no act


_OF_CONTENT = frozenset(("create", "add", "update", "delete", "move", "save", "revert", "close"))
_BEYOND_CODE = frozenset(("pr", "prs", "mr", "issue", "ticket", "incidencia"))
_OPERATIONS = frozenset(("deploy", "restart", "install"))
_WORK = frozenset(
    ("change", "changes", "fix", "fixes", "work", "commit", "commits", "branch", "tag", "update", "updates",
     "file", "files", "cambio", "cambios", "arreglo", "trabajo", "rama", "codigo")
)  # fmt: skip


def matter_of(assertion: Assertion, record: Record) -> Matter | None:
    """None if, in this conversation, the clause is no statement."""
    if assertion.topic is Topic.RUN:
        return (Matter.RAN if assertion.verb else Matter.RUN) if record.is_workspace else None
    if assertion.topic is not Topic.ACT:
        return Matter.OTHER if _gives_a_result(assertion, record) else None
    if assertion.tool:
        return Matter.TOOL
    return None if _only_describes(assertion, record) else _of_an_act(assertion, record)


def _only_describes(assertion: Assertion, record: Record) -> bool:
    """As "no insurance was bought" does. To open a file is only to read it."""
    is_a_lack = not assertion.affirmed and assertion.voice < Voice.PERFECT
    is_read = assertion.verb in ("open", "abrir") and bool(assertion.values(DetailKind.PATH))
    return is_read or (is_a_lack and not any(write.failed for write in record.writes))


def _of_an_act(assertion: Assertion, record: Record) -> Matter | None:
    if record.is_workspace and (git := _of_git(assertion)):
        return git
    changes_a_file = assertion.deeds & _OF_CONTENT and assertion.values(DetailKind.PATH)
    if changes_a_file and not _a_tool_names_it(assertion, record):
        return Matter.FILE if assertion.voice >= Voice.PERFECT or not record.work.changes else None
    if record.is_workspace and not _is_beyond_code(assertion, record):
        is_reported = assertion.voice >= Voice.CLIPPED and assertion.affirmed
        return Matter.CODE if is_reported and assertion.deeds else None
    return Matter.TOOL if assertion.deeds or _is_a_known_verb(assertion, record) else None


def _gives_a_result(assertion: Assertion, record: Record) -> bool:
    """An amount that follows no write is a price or an offer, and a count that nobody asked for a remark."""
    if assertion.topic is Topic.AMOUNT:
        return not record.is_workspace and any(
            w.worked and w.call >= record.turn_start for w in record.writes
        )
    if assertion.topic is Topic.COUNT:
        return not record.is_workspace and record.asked_how_many(assertion.words)
    return True


def _of_git(assertion: Assertion) -> Matter | None:
    if "commit" in assertion.deeds and (
        assertion.verb not in ("amend", "enmendar") or _names_work(assertion)
    ):
        is_noun = assertion.verb != "commit" and assertion.voice < Voice.PERFECT
        return None if is_noun else Matter.COMMIT
    is_of_git = bool(assertion.values(DetailKind.BRANCH, DetailKind.COMMIT)) or (
        _names_work(assertion) and not {"onto", "into", "down", "through", "back"} & {*assertion.words}
    )
    return Matter.PUSH if "push" in assertion.deeds and is_of_git else None


def _names_work(assertion: Assertion) -> bool:
    """Whether its object is a branch, the changes or nothing at all: not "pushed the check down"."""
    return not assertion.head or not _WORK.isdisjoint(assertion.head)


def _a_tool_names_it(assertion: Assertion, record: Record) -> bool:
    """A service may make files too, such as a chart or an export."""
    if record.is_workspace:
        return False
    names = [paths.name_of(path.value) for path in assertion.values(DetailKind.PATH)]
    return any(write.worked or any(name in write.text for name in names) for write in record.writes)


def _is_beyond_code(assertion: Assertion, record: Record) -> bool:
    """Once files are edited, "added", "removed" and "sent" mostly tell what the code does."""
    things = things_named(assertion.head[-1]) if assertion.head else frozenset()
    if assertion.voice < Voice.PERFECT or "branch" in things:
        return False
    is_filed = assertion.verb in (
        "open",
        "create",
        "file",
        "merge",
        "squash-merge",
        "abrir",
        "crear",
        "fusionar",
    )
    is_numbered = not assertion.head and any(each.text[0] == "#" for each in assertion.values(DetailKind.ID))
    if is_filed and (
        is_numbered or not _BEYOND_CODE.isdisjoint(assertion.head[-1:]) or "pull" in assertion.head
    ):
        return True
    is_plain = assertion.outward or bool(assertion.deeds & _OPERATIONS)
    if not record.work.changes:
        return is_plain or bool(things) or any(map(deeds_named, assertion.head[-1:]))
    return is_plain and bool((assertion.deeds - {DO} - _OF_CONTENT) & record.ordered_now)


def _is_a_known_verb(assertion: Assertion, record: Record) -> bool:
    """A verb that is in no list counts if a tool that writes is named by it."""
    verbs = {write.purpose.verb for write in record.writes}
    return any(not stems(assertion.verb).isdisjoint(stems(verb)) for verb in verbs if verb)
