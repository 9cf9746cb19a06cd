"""When the owner gets a notice: whenever the critic is blind or silent, and when it no longer is."""

from collections import Counter
from collections.abc import Iterable

from citizens_agent.checks.facts import CheckSet, Facts
from citizens_agent.checks.trouble import Trouble, trouble_of
from citizens_agent.hotz.owner_record import OwnerRecord
from citizens_agent.store import Store
from citizens_agent.support.problem import excerpt
from citizens_agent.watch.broken_checks import BrokenChecks
from citizens_agent.watch.notices import MOST_CHANGES, Notices
from citizens_agent.watch.ordering import Measures

_ALIKE = 0.85  # a slip of one letter is more alike than this, and `read_ticket` and `create_ticket` are less
_LACKING = ("missing-argument", "not-in-result")
_MOST_LACKING = 3  # successes that lack a value, after which a check that was never read is broken


class Health:
    def __init__(self, check_set: CheckSet, notices: Notices, store: Store) -> None:
        self._check_set, self._notices = check_set, notices
        self.broken = BrokenChecks(check_set, notices, store)
        self._silenced: dict[str, bool] = {}  # by account: whether the owner has been told
        self._unmatched = set(check_set.tool_checks)  # the listed tools that no real one has matched
        self._called: set[str] = set()
        self._lacking: Counter[str] = Counter()  # by check
        self._declared = False

    # Checks.

    def note_readings(self, facts: Facts, measures: Measures, *, needed: bool) -> None:
        """Unless a success rests on them, a refused value is no news: the tool may refuse it too."""
        for name, measure in measures.items():
            check = facts[name].check.name
            if not isinstance(measure, str):
                self.broken.note_success(check)
            elif (trouble := trouble_of(measure)) is Trouble.PARAMETER:
                if needed:
                    self.note_gap(check, measure)
            elif trouble is not None:
                self.broken.note_failure(check, measure, trouble)

    def note_gap(self, tool: str, gap: str, advice: str = Trouble.PARAMETER.advice) -> None:
        """A success, or a closure, could not be held to its checks."""
        if trouble_of(gap) is Trouble.PARAMETER:
            words = self._notices.words
            self._notices.tell(
                "parameter",
                f"{tool}:{gap}",
                name=excerpt(tool),
                reason=words.reason(gap),
                advice=words(advice),
            )

    def note_unchecked_success(self, tool: str, gap: str) -> None:
        """A value that one call lacks may be optional. One that every call lacks is a mistake."""
        self.note_gap(tool, gap)
        code, _, parameter = gap.partition(":")
        if code in _LACKING and (checks := self._check_set.tool(tool)):
            for check, _ in checks.effects:
                if parameter in check.source.parameters and not check.source.was_asked:
                    self._lacking[check.name] += 1
                    if self._lacking[check.name] == _MOST_LACKING:
                        self.broken.note_unusable(check.name, gap)

    def note_traps(self) -> None:
        for trap in self._check_set.traps():
            self._notices.tell(
                "trap", f"{trap.check}:{trap.key}", trap=self._notices.words(trap.key, check=trap.check)
            )

    # Tools.

    def declare_tools(self, names: Iterable[str]) -> None:
        """These tools exist. Once any are declared, a listed tool that is never declared matches nothing."""
        self._declared = True
        for name in names:
            self._match(name)

    def note_call(self, tool: str) -> None:
        if tool in self._called:
            return
        self._called.add(tool)
        self._match(tool)
        if self._unmatched and (listed := self.misspelt(tool)):
            self._notices.tell("misspelt-tool", listed, name=listed, called=excerpt(tool))

    def was_called(self, tool: str) -> bool:
        return tool in self._called or tool in self._check_set.tool_checks

    def misspelt(self, tool: str) -> str:
        """If this tool has no check: the listed one that matches nothing and was likely meant for it."""
        if self._check_set.tool(tool) is not None:
            return ""
        from difflib import get_close_matches

        listed = {name.casefold(): name for name in tuple(self._unmatched)}
        alike = get_close_matches(excerpt(tool).casefold(), listed, n=1, cutoff=_ALIKE)
        return listed[alike[0]] if alike else ""

    def note_unmatched_tools(self) -> None:
        none_matched = self._called and len(self._unmatched) == len(self._check_set.tool_checks)
        if self._declared or (none_matched and not self._notices.across_processes):
            for name in sorted(self._unmatched):
                if self._check_set.tool_checks[name].effects:
                    self._notices.tell("unmatched-tool", name, name=name)

    def _match(self, tool: str) -> None:
        if checks := self._check_set.tool(tool):
            self._unmatched.discard(checks.name)

    # The budget.

    def note_record(self, record: OwnerRecord) -> None:
        """Also called for each flag that the budget hides, which reminds the owner once an hour."""
        if record.stopped:
            return
        silenced = record.silenced()
        for account in silenced:
            tally = record.tally(account)
            is_news = not self._silenced.setdefault(account, False) and not self._notices.across_processes
            figures = {"upheld": tally.upheld, "raised": tally.raised, "who": self._who(account)}
            if self._notices.tell(
                "silenced", account, most=MOST_CHANGES if is_news else 1, cause=None, **figures
            ):
                self._silenced[account] = True
        for account in set(self._silenced).difference(silenced):
            if self._silenced.pop(account, None) is not None:
                self._notices.tell("heard", account, most=MOST_CHANGES, who=self._who(account))

    def note_ending(self) -> None:
        self.note_traps()
        self.note_unmatched_tools()
        self.broken.save()

    def _who(self, account: str) -> str:
        kind, _, name = account.partition(":")
        return self._notices.words(f"cli.watch.account.{kind or 'all'}", name=name)
