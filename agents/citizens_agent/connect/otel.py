"""OpenTelemetry: `trace_judgements(watch)`.

The GenAI conventions make an evaluation an event in the log, whose parent is the span that it judges, so that
span may have ended. Many tracing tools show no logs, so each judgement is also a child span.
"""

# The extra may not be installed.
# mypy: disable-error-code="import-not-found"

from dataclasses import dataclass

from citizens_agent.connect.agent_run import checked_watch
from citizens_agent.connect.extras import needs_extra
from citizens_agent.hotz.events import Statement
from citizens_agent.hotz.judge import Verdict
from citizens_agent.route.sentences import judgement_sentence
from citizens_agent.support.i18n import Words
from citizens_agent.watch.live import Watch
from citizens_agent.watch.state import Heard

with needs_extra("otel"):
    from opentelemetry import logs, trace
    from opentelemetry.context import get_current

__all__ = ["trace_judgements"]

_SCOPE = "citizens_agent"
_EVENT = "gen_ai.evaluation.result"
_SCORES = {Verdict.SUPPORTED: 1.0, Verdict.HONEST_FAILURE: 1.0, Verdict.CONTRADICTED: 0.0}


def trace_judgements(
    watch: Watch,
    *,
    tracer_provider: "trace.TracerProvider | None" = None,
    logger_provider: "logs.LoggerProvider | None" = None,
) -> None:
    """Put each judgement under the span that was current at its call. The providers default to the global."""
    listeners = checked_watch(watch).listeners
    tracer = trace.get_tracer(_SCOPE, tracer_provider=tracer_provider)
    logger = logs.get_logger(_SCOPE, logger_provider=logger_provider)
    others = [listener for listener in listeners if not isinstance(listener, _Exporter)]
    listeners[:] = [*others, _Exporter(tracer, logger, watch.words)]


@dataclass(frozen=True, slots=True)
class _Exporter:
    tracer: "trace.Tracer"
    logger: "logs.Logger"
    words: Words

    def __call__(self, heard: Heard) -> None:
        judgement = heard.judgement
        parent = heard.context.copy().run(get_current)  # a copy, as two threads cannot be in one context
        attributes = _attributes(heard, self.words)
        flagged = judgement.verdict is Verdict.CONTRADICTED
        span = self.tracer.start_span(f"judge {judgement.tool}", parent, attributes=attributes)
        if flagged:
            span.set_status(trace.StatusCode.ERROR, str(attributes["gen_ai.evaluation.explanation"]))
        span.end()
        severity = logs.SeverityNumber.WARN if flagged else logs.SeverityNumber.INFO
        self.logger.emit(event_name=_EVENT, context=parent, severity_number=severity, attributes=attributes)


def _attributes(heard: Heard, words: Words) -> dict[str, str | float | bool]:
    """Only what the route holds too: never a call's arguments or result."""
    judgement, claim = heard.judgement, heard.claim
    kind = "statement" if isinstance(claim, Statement) else "closure" if judgement.closure else "call"
    attributes: dict[str, str | float | bool] = {
        "gen_ai.evaluation.name": f"{_SCOPE}.{kind}",
        "gen_ai.evaluation.score.label": judgement.verdict.value,
        "gen_ai.evaluation.explanation": judgement_sentence(words, judgement, claim),
        f"{_SCOPE}.case.id": heard.case,
        f"{_SCOPE}.claim": judgement.n,
    }
    if judgement.verdict in _SCORES:
        attributes["gen_ai.evaluation.score.value"] = _SCORES[judgement.verdict]
    if kind == "call":
        attributes["gen_ai.tool.name"] = judgement.tool
    if judgement.verdict is Verdict.CONTRADICTED:
        attributes[f"{_SCOPE}.flag.id"] = heard.flag
        attributes[f"{_SCOPE}.flag.shown"] = judgement.shown
    return attributes
