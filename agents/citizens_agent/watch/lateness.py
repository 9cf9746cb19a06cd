"""A write that was only slow takes its flag back, and lengthens its check's grace.

A case often ends as soon as its flag is raised, so the facts that it lacks are looked for a while longer.
"""

from collections.abc import Iterable
from math import ceil

from citizens_agent.checks.facts import Check, Effect, measure
from citizens_agent.checks.sources.tool import ReadBack
from citizens_agent.hotz.budget import FlagState
from citizens_agent.hotz.events import Statement
from citizens_agent.hotz.fact_names import check_of
from citizens_agent.watch import counting
from citizens_agent.watch.ledger import Ledger
from citizens_agent.watch.pauses import Pauses, in_background
from citizens_agent.watch.state import WatchState
from citizens_agent.watch.subjects import Tracked

LONGEST = 60  # seconds: no grace grows past this, and what comes later was more likely mended by someone
_MARGIN = 1.5  # a grace becomes this many times the delay, and each look comes this many times later


def note_taken_back(state: WatchState, ledger: Ledger, flag: FlagState) -> None:
    """The facts of this flag have turned up by themselves."""
    if not isinstance(claim := ledger.claims[flag.n], Statement):  # its call's flag tells of it
        _lengthen(state, flag.facts, ledger.now() - claim.at)


def look_again(state: WatchState, ledger: Ledger) -> None:
    """Take over, from a case that has just ended, the facts that its flags still lack."""
    with ledger.lock:
        awaiting = {name: flags[:] for name, flags in ledger.critic.flags.awaiting.items()}
        known = ledger.ordering.tracked
        names = [name for name in awaiting if name in known and _outlasts(state, known[name].fact.check)]
        tracked = {name: known.pop(name) for name in names}
    if tracked:
        in_background(_looking(state, ledger, tracked, awaiting))


def _outlasts(state: WatchState, check: Check) -> bool:
    """A proxy's server can be asked only while its client is there."""
    return _learns(state, check) and not (state.short_lived or isinstance(check.source, ReadBack))


def _learns(state: WatchState, check: Check) -> bool:
    return check.grace is None and state.options.settings.grace > 0


def _looking(
    state: WatchState, ledger: Ledger, tracked: dict[str, Tracked], awaiting: dict[str, list[FlagState]]
) -> Pauses:
    since = min(ledger.claims[flag.n].at for name in tracked for flag in awaiting[name])
    lacking = {flag.n: flag.awaited for flags in awaiting.values() for flag in flags}
    try:
        while tracked and (age := ledger.now() - since) < LONGEST:
            yield min(age * (_MARGIN - 1), LONGEST - age)
            for name in _arrived(state, tracked):
                for flag in awaiting[name]:
                    lacking[flag.n] -= 1
                    if not lacking[flag.n]:
                        note_taken_back(state, ledger, flag)
                        if ledger.critic.lenient:
                            state.store.take_back(ledger.stored.flag_id(flag.n))
    finally:
        with ledger.lock:
            for each in tracked.values():
                ledger.ordering.subjects.forget(each)
        state.close_if_idle()


def _arrived(state: WatchState, tracked: dict[str, Tracked]) -> list[str]:
    """Return the facts that came by themselves. They leave `tracked`, as do those that a call has touched."""
    subjects, arrived = state.subjects, []
    stamp = next(subjects.stamps)
    measures = measure([(name, each.fact) for name, each in tracked.items()], state.options.timeout)
    with subjects.lock:
        for name, found in measures.items():
            each = tracked[name]
            adds = each.fact.effect is Effect.ADDS
            touched = each.subject.started > each.claimed
            if not touched and (counting.poll(each, found, stamp) if adds else found) is True:
                arrived.append(name)
            if touched or name in arrived:
                subjects.forget(tracked.pop(name))
    return arrived


def _lengthen(state: WatchState, facts: Iterable[str], delay: float) -> None:
    for name in dict.fromkeys(map(check_of, facts)):
        check, seconds = state.check_set.checks.get(name), min(ceil(delay * _MARGIN), LONGEST)
        if check and _learns(state, check) and delay <= LONGEST + 1:
            graces = state.subjects.graces
            seconds = graces[name] = max(seconds, int(graces.get(name, 0)))
            state.store.lengthen_grace(name, seconds)
            state.notices.tell(
                "late", name, name=name, advice=state.notices.words("advice.learnt", count=seconds)
            )
        else:
            state.notices.tell("late", name, name=name, advice=state.notices.words("advice.late"))
