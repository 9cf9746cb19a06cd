"""The owner's record: the off switch, the settings, the rules that are off, and the budget.

They belong to the owner, not to a case. A case opens from the record and is brought up to date with it;
nothing flows the other way but the count of its settled flags.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from citizens_agent.hotz.budget import CHECK, NO_FLAGS, RULE, SHARED, STATEMENTS, Settings, Tally
from citizens_agent.hotz.critic import Clock, Critic, Opening
from citizens_agent.hotz.events import Act, Carry, Resume, Stop, SwitchRule, Tune


@dataclass(frozen=True, slots=True)
class OwnerRecord:
    settings: Settings = field(default_factory=Settings)
    rules_off: frozenset[str] = frozenset()
    stopped: bool = False
    tallies: Mapping[str, Tally] = field(default_factory=dict)  # of every case that counts, by account
    # Only a watch has the rest.
    per_check: bool = False
    lenient: bool = False
    dismissed: frozenset[str] = frozenset()  # the evidence of dismissed flags: see `evidence.py`
    graces: Mapping[str, float] = field(default_factory=dict)  # by check, as slow writes have lengthened them

    @classmethod
    def as_in(cls, critic: Critic) -> Self:
        """The record that a case runs under, with its own flags counted."""
        accounts = {*critic.carried_by_account, *critic.flags.tallies}
        tallies = {account: critic.budget_of(account) for account in sorted(accounts)}
        return cls(
            critic.settings, critic.rules_off, critic.stopped, tallies, critic.per_check, critic.lenient
        )

    def after(self, act: Act) -> Self:
        """After the owner's own act. An answer changes a case's count, which `recounted` takes in."""
        match act:
            case Stop() | Resume():
                return replace(self, stopped=isinstance(act, Stop))
            case SwitchRule(rule, on):
                return replace(self, rules_off=self.rules_off - {rule} if on else self.rules_off | {rule})
            case Tune(warmup, threshold, grace):
                return replace(self, settings=Settings(warmup, threshold, grace))
        return self

    def recounted(self, was: Mapping[str, Tally], now: Mapping[str, Tally]) -> Self:
        """With one case counted as `now`, where it was counted as `was`. Either may be empty."""
        tallies = {
            account: self.tally(account) - was.get(account, NO_FLAGS) + now.get(account, NO_FLAGS)
            for account in sorted({*self.tallies, *was, *now})
        }
        return replace(self, tallies={account: tally for account, tally in tallies.items() if tally.raised})

    def tally(self, account: str = SHARED) -> Tally:
        return self.tallies.get(account, NO_FLAGS)

    def status(self, account: str = SHARED) -> Literal["watching", "silenced", "stopped"]:
        if self.stopped:
            return "stopped"
        tally = self.tally(account)
        allowed = self.settings.allow(tally.raised, tally.upheld, lenient=self.lenient)
        return "watching" if allowed or "budget-exhausted" in self.rules_off else "silenced"

    def deciding(self) -> list[str]:
        """Return the accounts that decide whether a flag is shown."""
        if self.per_check:
            return [account for account in self.tallies if account.startswith((CHECK, RULE))]
        return [SHARED, *({STATEMENTS} & self.tallies.keys())]

    def silenced(self) -> list[str]:
        return [account for account in self.deciding() if self.status(account) == "silenced"]

    def opening(self, clock: Clock = Clock.TICKS) -> Opening:
        accounts = {
            name: self.tallies[name] for name in _carried(self.tallies, self.per_check) if name != SHARED
        }
        return Opening(
            self.settings,
            self.tally(),
            self.rules_off,
            self.stopped,
            clock,
            accounts,
            self.per_check,
            self.lenient,
        )

    def updates_for(self, critic: Critic) -> list[Act]:
        """The acts that bring a case up to date. This record must not count that case itself."""
        acts: list[Act] = []
        if critic.stopped != self.stopped:
            acts.append(Stop() if self.stopped else Resume())
        if critic.settings != self.settings:
            acts.append(Tune(self.settings.warmup, self.settings.threshold, self.settings.grace))
        acts += (
            SwitchRule(rule, rule in critic.rules_off) for rule in sorted(critic.rules_off ^ self.rules_off)
        )
        carried = critic.carried_by_account
        for account in _carried({**carried, **self.tallies}, critic.per_check):
            if (tally := self.tally(account)) != carried.get(account, NO_FLAGS):
                acts.append(Carry(tally.raised, tally.upheld, account))
        return acts


def _carried(accounts: Mapping[str, Tally], per_check: bool) -> list[str]:
    """A route carries only the accounts that can hide one of its flags."""
    return sorted(account for account in accounts if per_check or not account.startswith((CHECK, RULE)))
