"""The case that a tab shows, and how it stands to the reader's record.

Nothing flows from a case to the record but the count of its settled flags. The switch, the settings and the
rules change only by the owner's own act, which is written at the case's present and so never forks it. A case
takes them from the record whenever it goes on, as events in its route; until then the view shows today's
record beside the case.

A borrowed case (a link's run, a route file, a cell of the comparison) keeps the settings, the rules and the
budget that it came with, and never counts. The switch is the owner's there too.

The page calls with a lock held, after sending what other tabs have stored. A method asks for any route that
it needs before it changes anything, so that the page can send the route and call again.
"""

from dataclasses import replace
from typing import Any

from citizens_agent.bridge import views
from citizens_agent.bridge.case_view import case_view, case_voice
from citizens_agent.bridge.open_case import OFFICE, OWNER, OpenCase, Plugins
from citizens_agent.bridge.record.browser_record import BrowserRecord
from citizens_agent.bridge.record.listing import budget_history, latest_to_take_back
from citizens_agent.bridge.record.rows import case_details, new_id
from citizens_agent.bridge.stored_route import reporting_damage, stored_route
from citizens_agent.bridge.to_view import budget_view, owner_view, problem_view, voice_view
from citizens_agent.hotz.events import Answer, Resume, Stop, SwitchRule, Tune
from citizens_agent.hotz.owner_record import OwnerRecord
from citizens_agent.route.codec import route_to_bytes
from citizens_agent.support.problem import Problem

OWN: views.SourceView = {"kind": "own"}


class Tab:
    case: OpenCase  # the page opens one before it asks about it

    def __init__(self, record: BrowserRecord, plugins: Plugins) -> None:
        self.record = record
        self.source = OWN
        self.stored: views.StoredCaseView | None = None  # the case's row, as this tab last saw it
        self.current: str | None = None  # the own case that this tab is working on
        self.link_settings: dict[str, Any] = {}  # they hold in this tab only
        self.trouble: Problem | None = None  # what a user's agent or judge raised during this command
        self._plugins = plugins
        self._cut_short: OpenCase | None = None  # by a user's agent that raised

    @property
    def is_own(self) -> bool:
        return self.source == OWN

    @property
    def is_past(self) -> bool:
        return self.is_own and self.stored is not None and self.stored["id"] != self.current

    @property
    def _is_untouched(self) -> bool:
        """Whether the case may simply open again under other settings. A fork of tick 0 may not."""
        return self.case.is_blank and (self.stored is None or self.stored["summary"]["blank"])

    def today(self, without: str | None = None) -> OwnerRecord:
        """The record as it holds in this tab."""
        owner = self.record.today(without)
        return replace(owner, settings=replace(owner.settings, **self.link_settings))

    # Showing another case.

    def show(
        self, case: OpenCase, source: views.SourceView = OWN, *, store: bool, keep: bool = False
    ) -> views.CaseResult:
        """`keep`: a borrowed case stays in the record, as it does once the reader acts in it."""
        self.case, self.source, self.stored = case, source, None
        case.brought = 0 if self.is_own else len(case.citizen.events)
        return self._save(acted=keep) if store else self.result()

    def reopen(self, stored: views.StoredCaseView, *, current: bool) -> None:
        with reporting_damage():
            case = OpenCase.resume(stored_route(self.record.route(stored["id"])), self._plugins)
            case_view(case)
        self.case, self.source, self.stored = case, stored.get("source", OWN), stored
        case.brought = stored.get("brought", 0)
        if current and self.is_own and self._counting(stored["id"]) is stored:
            self.current = stored["id"]

    def current_case(self) -> views.StoredCaseView | None:
        return self._counting(self.current) or self._counting(self.record.latest)

    def follow(self) -> None:
        """Take in what another tab has made of this case, or of the current one by forking it."""
        if self.stored is None:
            return
        was, cursor = self.stored, self.case.cursor
        now = (
            self.record.cases.get(was["id"]) if self.is_past or not self.is_own else self._counting(was["id"])
        )
        if now and (now["id"], now["revision"]) == (was["id"], was["revision"]):
            self.stored = now
        elif now is None or was["summary"]["blank"]:
            self.stored = None  # what each tab makes of a blank case is a case of its own
        else:
            self.reopen(now, current=not self.is_past)
            if cursor is not None and now["id"] == was["id"]:
                self.case.seek(cursor)

    # Going on with it.

    def run(self, *, to_the_end: bool) -> views.CaseResult:
        if not (self.case.simulated and self.case.simulated.running):
            return self.result()
        self._catch_up()
        try:
            (self.case.finish if to_the_end else self.case.step)()
        except Problem as problem:  # a user's agent raised: keep what happened up to then
            self.case = self._cut_short = self.case.as_recorded()
            self.trouble = problem
        return self._save()

    def decide(self, *, approve: bool) -> views.CaseResult:
        """An official's answer to the refusal at the moment shown."""
        case = self.case.fork(self._plugins)
        if not case.awaits_official:
            return self.result()
        forked, self.case = case is not self.case, case
        self._catch_up()
        self.case.decide(approve=approve)
        return self._save(forked=forked, acted=True)

    def go_on(self) -> views.CaseResult:
        self._catch_up()
        return self._save()

    def leave_refused(self) -> None:
        """Nobody approved before the next case, so this one ends refused, and its flags settle."""
        if self.case.awaits_official and not self.is_past:
            self.case.cursor = None
            self._catch_up()
            self.case.decide(approve=False)
            self.case.finish()
            self._save()

    # The owner's acts, and the office's attempt at one.

    def answer(self, answer: Answer) -> views.CaseResult:
        """At the moment shown, which forks the case if that is not the present."""
        case = self.case.fork(self._plugins)
        if answer.n not in case.citizen.critic.flags.by_claim:
            return self.result()  # a click on a flag that a step back has just taken away
        forked, self.case = case is not self.case, case
        goes_on = forked or not self.is_past
        if goes_on:
            self._catch_up()
        self.case.citizen.act(OWNER, answer)
        return self._save(goes_on=goes_on, forked=forked, acted=True)

    def note_switch(self) -> views.CaseResult:
        """The owner has moved the switch, which is in the record already. The case's log says so too."""
        self.case.cursor = None
        if not self.is_past:
            self._catch_up(switch=False)
        self.case.citizen.act(OWNER, Stop() if self.today().stopped else Resume())
        return self._save(goes_on=not self.is_past, acted=True)

    def switch_rule(self, act: SwitchRule) -> views.CaseResult:
        self.case.cursor = None
        if not self.is_past:
            self._catch_up()
        if self.is_own:
            self.record.set_owner(self.record.today().after(act))
        self.case.citizen.act(OWNER, act)
        return self._save(goes_on=not self.is_past, acted=True)

    def tune(self, changes: dict[str, Any]) -> views.CaseResult:
        """Only the settings named change, so neither an old case's nor a link's come along."""
        case, goes_on = self.case, not self.is_past
        case.cursor = None
        if self.is_own:
            owner = self.record.today()
            self.record.set_owner(replace(owner, settings=replace(owner.settings, **changes)))
            self.link_settings = {
                key: value for key, value in self.link_settings.items() if key not in changes
            }
        settings = self.today().settings if self.is_own else replace(case.citizen.critic.settings, **changes)
        if not self._is_untouched:
            case.citizen.act(OWNER, Tune(settings.warmup, settings.threshold, settings.grace))
        elif not self.is_own:
            self.case = case.with_opening(replace(case.citizen.opening, settings=settings), self._plugins)
        if goes_on:
            self._catch_up()
        return self._save(goes_on=goes_on, acted=True)

    def refuse_office(self) -> views.CaseResult:
        """The office sends the very same act as the owner would. Only its token differs.

        It is written at the present, since a fork would let the office change which answers count.
        """
        self.case.cursor = None
        if self._is_untouched:
            self._catch_up()
        self.case.citizen.act(OFFICE, Stop())
        return self._save(goes_on=self.stored is None)

    # What the page is sent.

    def result(self, view: views.CaseView | None = None) -> views.CaseResult:
        view, today, record = view or case_view(self.case), self.today(), self.record
        view["owner"] = owner_view(today) if self.is_own else {**view["owner"], "stopped": today.stopped}
        if self.case.cursor is None:
            view["citizen"] = {**view["citizen"], **self._voice(today)}
        counts = self.is_own and (self.stored is None or self._counting(self.stored["id"]) is self.stored)
        result: views.CaseResult = {
            "view": view,
            "place": {
                "source": self.source,
                "id": self.stored["id"] if self.stored else None,
                "past": self.is_past,
                "counts": counts,
                "raised": self.case is self._cut_short,
            },
            "record": {
                "owner": owner_view(record.today()),
                "link_settings": {**self.link_settings},
                "budget": budget_view(today.tally()),
                "history": budget_history(record, today),
                "current": current["id"] if (current := self.current_case()) else None,
                "dismissed": latest_to_take_back(record),
                "damaged": record.damaged,
            },
        }
        if self.trouble:
            result["trouble"], self.trouble = problem_view(self.trouble), None
        return result

    def _voice(self, today: OwnerRecord) -> views.VoiceView:
        if not self.is_own:
            return case_voice(self.case.citizen.critic, stopped=today.stopped)
        cases = (case["details"] for case in self.record.counted().values() if "details" in case)
        return voice_view(today, (details["dismissals"] for details in cases))

    def _counting(self, case: str | None) -> views.StoredCaseView | None:
        """Of this case and its forks, the one that counts."""
        stored = self.record.cases.get(case or "")
        return self.record.counted().get(stored["family"]) if stored else None

    def _catch_up(self, *, switch: bool = True) -> None:
        """Write in the case how the record differs from it: all of that, or all but the switch."""
        critic = self.case.citizen.critic
        owner = self.today(without=self.stored["family"] if self.stored else None)
        if not switch:
            owner = replace(owner, stopped=critic.stopped)
        if not self.is_own:
            if owner.stopped != critic.stopped:
                self.case.citizen.act(OWNER, Stop() if owner.stopped else Resume())
            return
        updates = owner.updates_for(critic)
        if updates and self._is_untouched and self.case.simulated:
            self.case = self.case.with_opening(owner.opening(), self._plugins)
        else:
            for act in updates:
                self.case.citizen.act(OWNER, act)

    def _save(self, *, goes_on: bool = True, forked: bool = False, acted: bool = False) -> views.CaseResult:
        view = case_view(self.case)
        self._store(view["summary"], goes_on=goes_on, forked=forked, acted=acted)
        return {**self.result(view), "forked": forked}

    def _store(self, summary: views.SummaryView, *, goes_on: bool, forked: bool, acted: bool) -> None:
        record, old, now = self.record, self.stored, self.record.now()
        kept = None if forked else old
        stored: views.StoredCaseView = {
            "id": kept["id"] if kept else new_id(),
            "family": old["family"] if old else new_id(),
            "revision": kept["revision"] + 1 if kept else 1,
            "opened": kept["opened"] if kept and not kept["summary"]["blank"] else now,
            "touched": kept["touched"] if kept and not goes_on else now,
            "summary": summary,
            "details": case_details(self.case),
        }
        if not self.is_own:
            stored["source"], stored["acted"] = self.source, acted or bool(old and old.get("acted"))
            stored["brought"] = self.case.brought
        self.stored = stored
        record.put(stored, route_to_bytes(self.case.route()).decode())
        if not self.is_own:
            record.remove_old_viewed()
        elif goes_on:
            left = self.current_case()
            if left and left is not stored and left["summary"]["blank"]:
                record.remove(left["id"])
            self.current = stored["id"]
            record.set_latest(stored["id"])
