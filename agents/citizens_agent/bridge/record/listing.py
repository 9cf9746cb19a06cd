"""The stored cases as the page lists and plots them."""

from citizens_agent.bridge import views
from citizens_agent.bridge.record.browser_record import BrowserRecord
from citizens_agent.hotz.budget import Tally
from citizens_agent.hotz.owner_record import OwnerRecord

_MOST_POINTS = 60


def past_cases(record: BrowserRecord) -> list[views.PastCase]:
    """Oldest first. The reader's own cases are numbered, and apart from them the borrowed ones."""
    families: dict[str, list[str]] = {}
    numbers: dict[bool, dict[str, int]] = {True: {}, False: {}}
    cases = [case for case in record.oldest_first() if _is_listed(case)]
    for case in cases:
        families.setdefault(case["family"], []).append(case["id"])
        numbered = numbers["source" in case]
        numbered.setdefault(case["family"], len(numbered) + 1)
    listed: list[views.PastCase] = []
    for case in cases:
        family, counted = families[case["family"]], record.counted().get(case["family"])
        number, fork = numbers["source" in case][case["family"]], family.index(case["id"])
        details = case.get("details")
        name = f"{'borrowed' if 'source' in case else 'case'}-{number}{f'-fork-{fork}' if fork else ''}"
        listed.append(
            {
                "id": case["id"],
                "revision": case["revision"],
                "opened": case["opened"],
                "summary": case["summary"],
                "source": case.get("source"),
                "number": number,
                "fork": fork,
                "counts": counted is case,
                "went_on_with": family.index(counted["id"]) if counted and counted["id"] in family else None,
                "dismissals": details["dismissals"]["count"] if details else 0,
                "labels": details["labels"] if details else {},
                "file": f"{name}.json",
            }
        )
    return listed


def budget_history(record: BrowserRecord, today: OwnerRecord) -> list[views.BudgetPoint]:
    """After each case, the budget that the next one opened on, which nothing rewrites. Last, today's."""
    cases = [case for case in record.counted().values() if _is_listed(case)]
    tally = today.tally()
    figures = [case["details"]["opened_on"] if "details" in case else (0, 0, 0) for case in cases[1:]]
    figures += [(tally.raised, tally.upheld, today.settings.threshold)] if cases else []
    return [
        {"case": number, "precision": Tally(raised, upheld).precision, "threshold": threshold}
        for number, (raised, upheld, threshold) in list(enumerate(figures, 1))[-_MOST_POINTS:]
        if raised
    ]


def _is_listed(case: views.StoredCaseView) -> bool:
    return case.get("acted", False) if "source" in case else not case["summary"]["blank"]


def latest_to_take_back(record: BrowserRecord) -> str | None:
    """The latest case that counts and holds a dismissal that bears on the budget."""
    for case in reversed(record.counted().values()):
        held = case["details"]["dismissals"] if "details" in case else None
        if held and held["would_be_upheld"] + held["would_be_unsettled"]:
            return case["id"]
    return None
