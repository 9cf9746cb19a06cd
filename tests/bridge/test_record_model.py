"""Whatever is done in two tabs, the record is what a simple model of the owner's acts says it is."""

import json
from dataclasses import dataclass, field

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from citizens_agent.hotz.rules import RULES
from tabs import DEFAULTS, Database, Tab, setup

TABS = st.sampled_from([0, 1])
# No effect comes late in these, so a shown flag that is left unanswered ends upheld.
SETUPS = st.sampled_from([setup("careless", "gateway-lies zoning-conflict"), setup("hybrid", "gateway-lies")])
SETTINGS = st.sampled_from(
    [{"warmup": 0}, {"warmup": 2}, {"threshold": 0.5}, {"threshold": 1.5}, {"grace": 1}]
)


def _strangers_link():
    tab = Tab()
    tab.run("careless", "gateway-lies zoning-conflict", "dismiss")
    tab("office.tune", settings={"threshold": 1.9, "warmup": 9})
    tab.act("stop")
    return tab("share.pack")["run"]


LINK = _strangers_link()


@dataclass
class Case:
    family: str
    answers: list = field(default_factory=list)  # each with the moment at which it was given


class TwoTabs(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.owner = dict(DEFAULTS)
        self.link_settings = [{}, {}]
        self.cases = {}  # the reader's own, by id
        self.counting = {}  # the id, by family
        self.database = Database()
        self.tabs = [Tab(self.database), Tab(self.database)]
        self.tabs[0].open("careless", "gateway-lies zoning-conflict", ticks=3)
        self.tabs[1]("office.resume", setup=setup())
        self._note(self.tabs[0].place["id"], goes_on=True)
        # Random acts seldom build a fork and then return to it, so there is one from the start.
        self.answer(0, 0, "dismiss")
        self.drag_back(0, 2)
        self.answer(0, 0, "uphold")

    def _note(self, case, *, goes_on, family=None, answers=()):
        known = self.cases.setdefault(case, Case(family or case, list(answers)))
        if goes_on or known.family not in self.counting:
            self.counting[known.family] = case

    def _is_own(self, tab):
        return self.tabs[tab].place["source"]["kind"] == "own"

    def _set(self, tab, do, **arguments):
        """An act on the record. It never forks the case, wherever the timeline is."""
        assert not self.tabs[tab](do, **arguments)["forked"]
        if self._is_own(tab):
            self._note(self.tabs[tab].place["id"], goes_on=False)

    def _act(self, tab, do, **arguments):
        """An act at the moment shown. In the past it forks the case, with the answers given until then."""
        page = self.tabs[tab]
        page("office.refresh")
        before, moment = self.cases.get(page.place["id"]), page.view["moment"]
        rewound = moment < len(page.view["timeline"]["times"]) - 1
        assert page(do, **arguments)["forked"] == rewound
        if self._is_own(tab):
            answers = [answer for answer in before.answers if answer[0] <= moment] if rewound else []
            self._note(page.place["id"], goes_on=rewound, family=rewound and before.family, answers=answers)

    @rule(tab=TABS, do=st.sampled_from(["step", "finish"]))
    def advance(self, tab, do):
        page = self.tabs[tab]
        length = len(page("office.refresh")["view"]["timeline"]["times"])
        if len(page(f"office.{do}")["view"]["timeline"]["times"]) > length and self._is_own(tab):
            self._note(page.place["id"], goes_on=True)
            self._ran_under_the_record(tab)

    def _ran_under_the_record(self, tab):
        route = json.loads(self.database.tables["routes"][self.tabs[tab].place["id"]])
        held = route["opening"] | route["opening"]["settings"]
        for event in route["events"]:
            if event["kind"] in ("stop", "resume"):
                held["stopped"] = event["kind"] == "stop"
            elif event["kind"] == "tune":
                held |= event
            elif event["kind"] == "carry":
                held["carried"] = event
            elif event["kind"] == "rule":
                held["rules_off"] = _switched(held["rules_off"], event["rule"], event["on"])
        assert {key: held[key] for key in DEFAULTS} == self.owner | self.link_settings[tab]
        others = self._budget(without=self.tabs[tab].place["id"])
        assert (held["carried"]["upheld"], held["carried"]["raised"]) == others

    @rule(tab=TABS, chosen=SETUPS)
    def next_case(self, tab, chosen):
        self.tabs[tab]("office.next", setup=chosen)
        self._note(self.tabs[tab].place["id"], goes_on=True)
        self.advance(tab, "finish" if chosen["agent"] == "hybrid" else "step")

    @rule(tab=TABS, chosen=SETUPS)
    def change_the_set_up(self, tab, chosen):
        self.tabs[tab]("office.next", setup=chosen)

    @rule(tab=TABS, moment=st.integers(0, 4))
    def drag_back(self, tab, moment):
        self.tabs[tab]("office.seek", moment=moment)

    @rule(tab=TABS, pick=st.integers(0, 3), reply=st.sampled_from(["uphold", "dismiss", "dismiss", "undo"]))
    def answer(self, tab, pick, reply):
        page = self.tabs[tab]
        view = page("office.refresh")["view"]
        if flags := [entry["n"] for entry in view["shown"] + view["log"] if entry.get("flag")]:
            n = flags[pick % len(flags)]
            self._act(tab, "office.act", event={"kind": "answer", "n": n, "reply": reply})
            if self._is_own(tab):
                self.cases[page.place["id"]].answers.append((view["moment"], n, reply))

    @rule(tab=TABS, stopped=st.booleans())
    def move_the_switch(self, tab, stopped):
        self.tabs[tab]("record.switch", stopped=stopped)
        self._set(tab, "office.note-switch")
        self.owner["stopped"] = stopped

    @rule(tab=TABS, name=st.sampled_from(list(RULES)), on=st.booleans())
    def switch_a_rule(self, tab, name, on):
        self._set(tab, "office.act", event={"kind": "rule", "rule": name, "on": on})
        if self._is_own(tab):
            self.owner["rules_off"] = _switched(self.owner["rules_off"], name, on)

    @rule(tab=TABS, changes=SETTINGS)
    def tune(self, tab, changes):
        self._set(tab, "office.tune", settings=changes)
        if self._is_own(tab):
            self.owner |= changes
            self.link_settings[tab] = {k: v for k, v in self.link_settings[tab].items() if k not in changes}

    @rule(tab=TABS, stopped=st.booleans(), changes=SETTINGS)
    def change_much_and_step_in_the_other_tab(self, tab, stopped, changes):
        self.next_case(tab, setup("careless", "gateway-lies zoning-conflict"))
        self.move_the_switch(tab, stopped)
        self.tune(tab, changes)
        self.advance(1 - tab, "step")

    @rule(tab=TABS)
    def the_office_tries_to_stop_it(self, tab):
        assert self.tabs[tab]("office.office-stop")["view"]["log"][-1]["note"] == "stop-refused"
        if self._is_own(tab):
            self._note(self.tabs[tab].place["id"], goes_on=False)

    @rule(
        tab=TABS, pick=st.integers(0, 9), then=st.sampled_from(["look", "go on", "step", "answer", "refuse"])
    )
    def open_an_old_case(self, tab, pick, then):
        cases = self.tabs[tab].past_cases
        case = cases[pick % len(cases)]["id"]
        self.tabs[tab]("office.reopen", case=case)
        if then == "step":
            self.advance(tab, "step")
        elif then == "answer":
            self.answer(tab, pick, "dismiss")
        elif then == "refuse":
            self.the_office_tries_to_stop_it(tab)
        elif then == "go on" and self._is_own(tab):
            self.tabs[tab]("office.go-on")
            self._note(case, goes_on=True)

    @rule(tab=TABS, kind=st.sampled_from(["link", "cell"]))
    def borrow(self, tab, kind):
        if kind == "link":
            self.tabs[tab]("share.unpack", run=LINK)
        else:
            source = {"kind": kind}
            self.tabs[tab]("office.borrow", source=source, setup=setup("careless", "shortcut"))
            self.tabs[tab]("office.finish")

    @rule(tab=TABS, chosen=SETUPS, asked=SETTINGS)
    def follow_a_link(self, tab, chosen, asked):
        page = self.tabs[tab] = Tab(self.database)
        page("record.use-link-settings", settings=asked)
        page("office.resume", setup=chosen, exact=True)
        self.link_settings[tab] = {key: value for key, value in asked.items() if value != self.owner[key]}

    @rule(tab=TABS, keep=st.booleans())
    def answer_the_notice(self, tab, keep):
        if keep:
            self.tabs[tab]("record.keep-link-settings")
            self.owner |= self.link_settings[tab]
        else:
            self.tabs[tab]("record.use-link-settings", settings={})
        self.link_settings[tab] = {}

    @rule(tab=TABS)
    def reload(self, tab):
        old, page = self.tabs[tab], Tab(self.database)
        page("record.use-link-settings", settings=old.record["link_settings"])
        if "gone" in page("office.reopen", case=old.place["id"] or "", current=not old.place["past"]):
            page.open()
        self.tabs[tab] = page
        self.link_settings[tab] = {k: v for k, v in self.link_settings[tab].items() if v != self.owner[k]}

    def _budget(self, without=None):
        settled = []
        for case in set(self.counting.values()) - {without}:
            if text := self.database.tables["routes"].get(case):  # a blank case may have been replaced
                route = json.loads(text)
                replies = {n: reply for _, n, reply in self.cases[case].answers}
                ended = any(event["kind"] == "end" for event in route["events"])
                for flag in (j for j in route["judgements"] if j["verdict"] == "Contradicted"):
                    reply = replies.get(flag["n"], "undo")
                    if reply != "undo" or (ended and flag["rule"] == "flag"):
                        settled.append(reply != "dismiss")
        return sum(settled), len(settled)

    @invariant()
    def both_tabs_show_the_record(self):
        upheld, raised = self._budget()
        for tab, page in enumerate(self.tabs):
            revision = self.database.revision
            view = page("office.refresh")["view"]
            assert self.database.revision == revision, "a tab that only looks stores nothing"
            assert page.record["owner"] == self.owner
            assert (page.record["budget"]["upheld"], page.record["budget"]["raised"]) == (upheld, raised)
            present = view["moment"] == len(view["timeline"]["times"]) - 1
            assert view["owner"]["stopped"] == self.owner["stopped"]
            assert not present or (view["citizen"]["status"] == "stopped") == self.owner["stopped"]
            if self._is_own(tab):
                assert view["owner"] == self.owner | self.link_settings[tab]
                assert not present or page.budget == (upheld, raised)


def _switched(rules_off, name, on):
    return sorted(set(rules_off) - {name} if on else {*rules_off, name})


pytestmark = pytest.mark.slow
TestTwoTabs = TwoTabs.TestCase
TestTwoTabs.settings = settings(max_examples=40, stateful_step_count=30)
