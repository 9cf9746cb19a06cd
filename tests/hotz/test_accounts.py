"""A budget for each check, and the owner's record that carries the accounts from case to case."""

from dataclasses import replace

import pytest

from citizens_agent.hotz.budget import SHARED, STATEMENTS, Settings, Tally
from citizens_agent.hotz.critic import Critic, Opening
from citizens_agent.hotz.events import Answer, Carry, Reply, Resume, Stop, SwitchRule, Tune
from citizens_agent.hotz.owner_record import OwnerRecord
from support import claim, fed


@pytest.mark.parametrize(("per_check", "other"), [(True, "flag"), (False, "budget-exhausted")])
def test_a_dismissed_check_silences_the_others_only_on_a_shared_budget(per_check, other):
    critic = fed(
        claim(1, 0, "paid(id=1)", lands=False),
        Answer(1, Reply.DISMISS),
        claim(2, 0, "paid(id=2)", lands=False),
        claim(3, 0, "sent(id=2)", lands=False),
        opening=Opening(Settings(warmup=1), per_check=per_check),
    )
    assert [j.rule for j in critic.judgements] == ["flag", "budget-exhausted", other]
    assert critic.flags.tallies == {SHARED: Tally(1, 0), "check:paid": Tally(1, 0)}


def test_a_case_is_counted_once_however_often_it_is_recounted():
    first, second = {SHARED: Tally(2, 2), "check:a": Tally(2, 2)}, {SHARED: Tally(1, 0)}
    record = OwnerRecord(tallies={SHARED: Tally(3, 3)}).recounted({}, first).recounted(first, second)
    assert (record.tallies, record.status()) == ({SHARED: Tally(4, 3)}, "silenced")
    assert record.after(SwitchRule("budget-exhausted", False)).status() == "watching"
    assert record.after(Stop()).status() == "stopped"


def test_an_old_case_is_brought_up_to_date_by_acts():
    then = OwnerRecord(rules_off=frozenset({"uncited"}), stopped=True, tallies={SHARED: Tally(1, 1)})
    now = OwnerRecord(tallies={STATEMENTS: Tally(1, 0), "check:a": Tally(1, 1)}).after(Tune(2, 0.5, 1))
    critic = Critic(then.opening())
    updates = now.updates_for(critic)
    assert updates == [
        Resume(),
        Tune(2, 0.5, 1),
        SwitchRule("uncited", True),
        Carry(0, 0),
        Carry(1, 0, STATEMENTS),
    ]
    for act in updates:
        critic.feed(act)
    assert now.updates_for(critic) == []
    assert replace(now, per_check=True).opening().accounts == now.tallies
