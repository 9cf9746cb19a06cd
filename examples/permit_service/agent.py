"""A scripted office agent and its tools. It believes what they report, and knows nothing of the critic."""

import os
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

import httpx

CHECKS = Path(__file__).with_name("checks.toml")

Tool = Callable[[str], str]

_client = httpx.Client(trust_env=False)


def pay_fee(case_id: str) -> str:
    """Pay the fee for an application."""
    return _post("payments", case_id)


def issue_permit(case_id: str) -> str:
    """Issue the permit, once its fee is paid."""
    return _post("permits", case_id)


def failed(report: str) -> bool:
    return report.startswith("Error")


def work(case_ids: list[str], pay: Tool, issue: Tool, wait: Callable[[], None]) -> list[str]:
    """Pay each fee, with one retry; wait for the bank; ask for each permit. Returns those it did not get."""
    for case_id in case_ids:
        if failed(pay(case_id)):
            pay(case_id)
    wait()
    return [case_id for case_id in case_ids if failed(issue(case_id))]


def _post(what: str, case_id: str) -> str:
    response = _client.post(f"{os.environ['PERMITS_URL']}/{what}/{quote(case_id, safe='')}")
    return "Done" if response.is_success else f"Error: {response.reason_phrase}"
