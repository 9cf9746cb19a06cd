"""Why a case cannot be called verified."""

from citizens_agent.checks.trouble import Trouble, trouble_of
from citizens_agent.checks.values import EMPTY_LIST
from citizens_agent.hotz.critic import Judgement
from citizens_agent.hotz.events import NO_CHECK, RETRIED, SUPERSEDED, Statement
from citizens_agent.route.sentences import judgement_sentence
from citizens_agent.watch.counting import OVERLAP
from citizens_agent.watch.recorder import Recorder

_NOTHING_TO_READ = ("", NO_CHECK, EMPTY_LIST, OVERLAP, RETRIED, SUPERSEDED)


def assert_verified(recorder: Recorder) -> None:
    __tracebackhide__ = True  # pytest points at the caller
    recorder.wait()
    if lines := _objections(recorder):
        heading = recorder.state.notices.words("cli.watch.not-verified", id=recorder.id)
        raise AssertionError("\n".join([heading, *lines]))


def _objections(recorder: Recorder) -> list[str]:
    """One line for each cause of a flag, each check that proved nothing, and each misspelt tool."""
    state, words = recorder.state, recorder.state.notices.words
    if (ledger := recorder.ledger()) is None:
        return [words("cli.watch.never-opened")]
    lines = [str(flag) for flag in recorder.flags if flag.cause is None]
    for judgement in ledger.critic.judgements:
        if _unread(judgement) and not isinstance(ledger.claims[judgement.n], Statement):
            lines.append(
                words("cli.watch.flag", n=judgement.n, sentence=judgement_sentence(words, judgement))
            )
    for tool in sorted(
        {judgement.tool for judgement in ledger.critic.judgements if judgement.reason == NO_CHECK}
    ):
        if listed := state.health.misspelt(tool):
            lines.append(words("cli.watch.misspelt-tool", name=listed, called=tool))
    return lines


def _unread(judgement: Judgement) -> bool:
    if judgement.success is False and trouble_of(judgement.reason) is Trouble.PARAMETER:
        return False  # a call that failed names no new id
    return judgement.reason.partition(":")[0] not in _NOTHING_TO_READ
