"""What `status` knows, as Prometheus metrics."""

import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from prometheus_client import CollectorRegistry, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from citizens_agent.store.reports import Summary

_STATES = ("watching", "silenced", "stopped")


def metrics_text(found: Summary, last_judged: float | None) -> str:
    registry = CollectorRegistry()
    registry.register(_StoreCollector(found, last_judged))
    return generate_latest(registry).decode()


@dataclass(eq=False)
class _StoreCollector(Collector):
    found: Summary
    last_judged: float | None

    def collect(self) -> Iterable[Metric]:
        return [*self._health(), *_counts(self.found), *_answers(self.found)]

    def _health(self) -> Iterator[Metric]:
        found, backlog = self.found, self.found.backlog
        broken = {check.name: 1 for check in found.broken_checks}
        undelivered = {"flag": backlog.undelivered_flags, "notice": backlog.undelivered_notices}
        yield _gauge("healthy", "1 if status exits 0.", found.is_healthy)
        yield _gauge("state", "1 for the agent's state.", {s: s == found.status for s in _STATES}, "state")
        yield _gauge("check_broken", "1 for each check that cannot be read.", broken, "check")
        yield _gauge("unsaved", "1 while a process cannot write to the database.", backlog.unsaved)
        yield _gauge("lost", "1 for a day after something could be saved nowhere.", bool(backlog.lost_at))
        yield _gauge("undelivered", "Messages that should have arrived.", undelivered, "kind")
        yield _gauge("read_timestamp_seconds", "When the store was read.", time.time())
        yield _gauge("last_judged_timestamp_seconds", "When a claim was last judged.", self.last_judged or 0)


def _counts(found: Summary) -> Iterator[Metric]:
    yield _gauge("open_cases", "Cases that have not ended.", found.open_cases)
    yield CounterMetricFamily("citizens_agent_cases", "Cases opened.", sum(found.cases_by_day.values()))
    for name, field, meaning in (
        ("claims", "claims", "Claims judged."),
        ("claims_unchecked", "unchecked", "Claims that could not be checked."),
        ("flags_shown", "shown", "Flags that were raised to the owner."),
        ("flags_withheld", "withheld", "Flags that a rule hid."),
    ):
        family = CounterMetricFamily(f"citizens_agent_{name}", meaning, labels=["tool"])
        for tool, counts in found.by_tool.items():
            family.add_metric([tool], getattr(counts, field))
        yield family


def _answers(found: Summary) -> Iterator[Metric]:
    named = {account or "shared": answers for account, answers in found.answers.items()}
    for field in ("upheld", "dismissed", "unanswered"):
        totals = {account: getattr(answers, field) for account, answers in named.items()}
        yield _gauge(f"flags_{field}", f"Flags that are {field}.", totals, "account")
    precisions = {
        account: answers.tally.precision for account, answers in named.items() if answers.tally.raised
    }
    yield _gauge("precision", "The share of answered flags that were upheld.", precisions, "account")


def _gauge(name: str, meaning: str, value: float | Mapping[str, float], label: str = "") -> Metric:
    if not isinstance(value, Mapping):
        return GaugeMetricFamily(f"citizens_agent_{name}", meaning, value)
    family = GaugeMetricFamily(f"citizens_agent_{name}", meaning, labels=[label])
    for key, each in value.items():
        family.add_metric([key], each)
    return family
