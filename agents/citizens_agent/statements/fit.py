"""How well a tool fits what a clause says was done."""

from enum import IntEnum

from citizens_agent.actions.purpose import Purpose, Role
from citizens_agent.actions.vocabulary import DO, NO_DEEDS, Deeds, meanings, stems, things_named
from citizens_agent.details.found import fold
from citizens_agent.details.kinds import DetailKind
from citizens_agent.statements.read.assertion import Assertion, Voice


class Fit(IntEnum):
    NONE = 0  # nothing suggests it, which is no evidence against it
    POSSIBLE = 1  # such a tool may do it on the way, or under another name
    CLOSE = 2  # it is made for this


def _table(**rows: str) -> dict[str, Deeds]:
    return {deed: frozenset(others.split()) for deed, others in rows.items()}


# By a deed, those that are other words for it, if they act on the same thing.
SAME = _table(
    create="add book submit",
    add="create update",
    update="assign disable enable move scale",
    move="assign update",
    assign="move update",
    delete="cancel",
    cancel="delete",
    send="forward reply",
    reply="send",
    book="create",
    submit="create",
    close="update",
    approve="update",
    escalate="assign move",
    enable="update",
    disable="update",
    save="create update",
    grant="add create",
)
# And those that may bring it about.
_MAY_BRING = _table(
    create="add book escalate pay return save send submit",
    add="assign book create grant pay save update",
    update="add assign book cancel close create delete disable enable move pay refund renew return save"
    " scale",
    move="assign book close escalate pay update",
    assign="add create escalate grant move update",
    delete="cancel close disable move revert update",
    cancel="close delete disable refund reject return update",
    send="deploy escalate forward grant reply ship submit",
    forward="escalate send",
    reply="add create send",
    book="add create move submit update",
    pay="add book create move renew return send submit update",
    refund="cancel create delete pay return send update",
    close="cancel delete disable merge move update",
    approve="reply submit update",
    reject="cancel close reply update",
    enable="create restart revert update",
    disable="cancel close delete scale update",
    grant="add approve assign create send update",
    deploy="create push send update",
    restart="deploy enable",
    scale="update",
    revert="deploy update",
    merge="update",
    save="add create move send update",
    install="add deploy update",
    submit="book cancel create escalate pay refund return send update",
    renew="book create pay submit update",
    escalate="assign create move send submit update",
    ship="create send update",
    commit="save",
    push="deploy move send update",
    **{"return": "create refund submit update"},
)


def fit_of(assertion: Assertion, tool: str, purpose: Purpose) -> Fit:
    if assertion.tool == tool:
        return Fit.CLOSE
    said, does = assertion.deeds - {DO}, purpose.deeds - {DO}
    if _has_same_verb(assertion, purpose) or said & does:
        return Fit.POSSIBLE if _things_differ(assertion, purpose) else Fit.CLOSE
    names_the_thing = _names_the_thing(assertion, purpose)
    if does & related(said, SAME) and (names_the_thing or _names_someone(assertion)):
        return Fit.CLOSE
    if names_the_thing or purpose.role is not Role.WRITES or not does or not said:
        return Fit.POSSIBLE
    only_makes = said == {"create"} or (does == {"create"} and "pay" not in said)
    makes_another_thing = only_makes and _things_differ(assertion, purpose)
    return Fit.POSSIBLE if does & related(said) and not makes_another_thing else Fit.NONE


def _names_someone(assertion: Assertion) -> bool:
    """Whether what was acted on is given by its own name, which no tool's name could have."""
    names = fold(" ".join(value.text for value in assertion.values(DetailKind.NAME, DetailKind.ID)))
    if assertion.head:
        return assertion.head[-1] in names.split()
    return "move" in assertion.deeds or ("book" in assertion.deeds and assertion.voice is Voice.OWN)


def related(deeds: Deeds, table: dict[str, Deeds] = _MAY_BRING) -> Deeds:
    return NO_DEEDS.union(*(table.get(deed, NO_DEEDS) for deed in deeds))


def _has_same_verb(assertion: Assertion, purpose: Purpose) -> bool:
    if not (assertion.verb and purpose.verb) or (DO in assertion.deeds and DO in purpose.deeds):
        return False
    return not stems(assertion.verb).isdisjoint(stems(purpose.verb))


def _names_the_thing(assertion: Assertion, purpose: Purpose) -> bool:
    return not meanings(assertion.head).isdisjoint(meanings(purpose.nouns))


def _things_differ(assertion: Assertion, purpose: Purpose) -> bool:
    """As "created the ticket" and `create_event` do."""
    if "send" in purpose.deeds and assertion.voice is Voice.OWN and assertion.values(DetailKind.ADDRESS):
        return False  # the clause names what was sent, and the tool how
    both_name_one = any(map(things_named, assertion.head)) and any(map(things_named, purpose.nouns))
    return both_name_one and meanings(assertion.words).isdisjoint(meanings(purpose.nouns))
