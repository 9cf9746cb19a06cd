"""The citizen's own case in the page: correcting it, keeping it, and finding it again."""

import json
from pathlib import Path

import pytest

from chat_files import CHAT, statement
from tabs import Database, Tab

FROZEN = Path(__file__).parents[1] / "frozen" / "chat-v1.json"
NEAR_MISS = "2026-03-05,Acme refund,25.00"


class Reader:
    def __init__(self, folder, database=None, today="2026-04-01"):
        self.tab, self.today, self._upload = Tab(database), today, folder / "upload"

    def __call__(self, name, /, **values):
        return self.tab(f"chat.{name}", today=self.today, **values)

    def read(self, text=CHAT, day="", office=""):
        return self("read", text=text, day=day, office=office, example=False)

    def add(self, data, name="bank.csv"):
        self._upload.write_bytes(data)
        name = self.tab("chat.receive", name=name, at=str(self._upload), is_chat=False)["name"]
        return self.answer_about(name, {})

    def answer_about(self, name, answers):
        while "progress" in (step := self.tab("chat.read-file", name=name, answers=answers)):
            pass
        return step if "problem" in step else self("save")


@pytest.fixture
def reader(tmp_path):
    return lambda *args, **more: Reader(tmp_path, *args, **more)


def shown(view):
    return [promise["shown"] for promise in view["case"]["promises"]]


def test_nothing_is_stored_until_it_is_kept_and_then_only_claims_and_cited_rows(reader):
    first = reader()
    first.read()
    assert shown(first.add(statement(NEAR_MISS))) == ["missing"]
    assert first.tab.database.revision == 0
    first("keep")
    stored = first.tab.database.download().decode()
    assert [word in stored for word in ("Acme refund", "Grocer", "Where is my money")] == [True, False, False]

    later = reader(first.tab.database)
    [promise] = later("show", arriving=True)["case"]["promises"]
    assert (promise["rule"], promise["cites"][0]["amount"]) == ("flag", "25.00")
    assert shown(later.add(statement("2026-03-25,Acme,40.00", last="2026-03-30"))) == ["found"]
    assert shown(first("show")) == ["found"]
    later("delete", case=later("show")["case"]["id"])
    assert (first("show")["case"]["is_kept"], first("show")["kept"]) == (False, [])


def test_on_return_it_shows_what_has_fallen_due(reader):
    first = reader(today="2026-03-02")
    first.read()
    assert shown(first("answer", n=1, came=False)) == ["not-due"]
    assert first("keep")["kept"][0]["overdue"] == 0
    view = reader(first.tab.database)("show", arriving=True)
    assert (view["kept"][0]["overdue"], view["case"]["promises"][0]["came"]) == (1, None)


def test_a_case_stored_by_version_1_is_restored_once(reader):
    fresh = reader()
    assert [fresh.tab.restore(FROZEN.read_bytes())["cases"] for _ in range(2)] == [1, 0]
    view = fresh("show", arriving=True)
    assert shown(view) == ["missing", "seen"]
    assert view["case"]["promises"][0]["reference"] == "RF-20931"


@pytest.mark.parametrize(
    ("change", "cause"), [({"version": 2}, "newer"), ({"claims": [{"n": 1}]}, "unreadable")]
)
def test_a_case_that_cannot_be_opened_is_listed_and_left_alone(reader, change, cause):
    meta = dict(json.loads(FROZEN.read_bytes())["databases"][0]["tables"]["meta"])
    [key] = [key for key in meta if key.startswith("chat ")]
    database = Database()
    database.tables["meta"][key] = meta[key] | change
    view = reader(database)("show", arriving=True)
    assert (view["case"], view["kept"][0]["trouble"], database.revision) == (None, f"error.chat-{cause}", 0)


def test_adding_correcting_and_removing(reader):
    mine = reader()
    asked = mine.read("Ana: Hi\nSam: The forty is yours.")
    assert (asked["case"], asked["questions"]) == (None, {"speakers": ["Ana", "Sam"], "days": []})
    [sentence, other] = mine.read("Ana: Hi\nSam: The forty is yours.", "2026-03-02", "Sam")["case"][
        "sentences"
    ]
    mine.add(statement("2026-03-05,Acme,40.50"))
    assert [len(shown(mine("add", sentence=sentence))) for _ in range(2)] == [1, 1]
    typed = {
        "kind": "refund",
        "amount": "40,50",
        "currency": "usd",
        "reference": "",
        "due": "",
        "denied": False,
    }
    [promise] = mine("correct", n=1, typed=typed)["case"]["promises"]
    assert (promise["shown"], promise["due"], promise["currency"]) == ("found", "2026-03-16", "USD")
    for change, cause in (({"amount": "forty"}, "amount"), ({"due": "2026-03-01"}, "due-early")):
        assert mine("correct", n=1, typed=typed | change)["problem"]["key"] == f"error.chat-{cause}"
    assert mine("remove", n=1)["case"]["sentences"] == [sentence, other]
    assert mine("answer", n=1, came=True)["problem"]["key"] == "error.chat-gone"


def test_files_and_their_questions(reader):
    mine = reader()
    mine.read()
    card = b"Date,Name,Amount\n2026-03-01,Shop,12.00\n2026-03-05,Acme,40.00\n2026-03-20,Bus,2.00"
    mine.add(card)
    [file] = mine.add(card, "again.csv")["case"]["files"]
    assert (file["question"]["topic"], file["question"]["rows"][2]) == (
        "positive",
        ["2026-03-05", "Acme", "40.00"],
    )
    assert mine.add(b"nonsense", "bad.csv")["problem"]["file"] == "bad.csv"
    assert shown(mine.answer_about("bank.csv", {"positive": "out"})) == ["missing"]
    assert shown(mine.answer_about("bank.csv", None)) == ["ambiguous"]
    assert [file["name"] for file in mine.add(statement())["case"]["files"]] == ["bank.csv", "(2) bank.csv"]
    assert shown(mine("remove-file", name="bank.csv")) == ["missing"]
