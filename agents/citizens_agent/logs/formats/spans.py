"""Spans as OTLP, Tempo, Jaeger, Phoenix and the console exporter write them, brought to one shape."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from citizens_agent.logs.shapes import Record, as_object, as_text, first_of, objects

_PREFIXES = ("gen_ai.", "llm.", "tool.", "ai.", "openinference.", "gcp.vertex.", "traceloop.", "mcp.")
_NESTED = frozenset(("openinference", "openinference.span", "tool", "input", "output", "llm", "session"))
_LISTS = frozenset(("llm.input_messages", "llm.output_messages", "llm.tools"))
_ERROR = (2, "STATUS_CODE_ERROR", "ERROR")


class Span(NamedTuple):
    trace: str
    id: str
    parent: str
    name: str
    start: str  # sorts in order of time
    end: str
    error: str | None  # its message, if the span's status is an error
    attributes: Record  # empty unless it is about a model or a tool


def spans_in(record: Record) -> list[Span] | None:
    """None if this record is no trace."""
    if "resourceSpans" in record or "resource_spans" in record or "batches" in record:
        return [_span(span) for span in _otlp(record)]
    if "resourceLogs" in record:
        return [_from_event(event) for event in _otlp_events(record)]
    if "traceID" in record and "spans" in record:
        return [_span(span) for span in objects(record["spans"])]
    if "context.trace_id" in record:
        return [_span(_from_row(record))]
    if "attributes" in record and (
        "spanId" in record or "span_id" in (as_object(record.get("context")) or record)
    ):
        return [_span(record)]
    return None


def _from_row(row: Record) -> Record:
    """A row of Phoenix's data frame. It has every span's columns, so most are null."""
    span: Record = {"attributes": {}}
    for column, value in row.items():
        part, _, name = column.partition(".")
        if value is not None and value == value:  # not NaN
            (span["attributes"] if part == "attributes" else span)[name or part] = value
    return span


def _otlp(record: Record) -> Iterator[Record]:
    for resource in objects(first_of(record, "resourceSpans", "resource_spans", "batches")):
        for scope in objects(first_of(resource, "scopeSpans", "scope_spans", "instrumentationLibrarySpans")):
            yield from objects(scope.get("spans"))


def _otlp_events(record: Record) -> Iterator[Record]:
    for resource in objects(record["resourceLogs"]):
        for scope in objects(resource.get("scopeLogs")):
            yield from objects(scope.get("logRecords"))


def _from_event(event: Record) -> Span:
    """A log event may hold the messages of a span. It stands as a span inside that one."""
    time, span = first_of(event, "timeUnixNano", "observedTimeUnixNano"), as_text(event.get("spanId"))
    return _span({**event, "startTime": time, "spanId": f"{span}@{time}", "parentSpanId": span})


def _span(span: Record) -> Span:
    span = {**as_object(span.get("context")), **span}
    given = first_of(span, "attributes", "tags")
    attributes = dict(_flat(given)) if type(given) is dict else _pairs(given)
    if "span_kind" in span:
        attributes.setdefault("openinference.span.kind", span["span_kind"])
    status = as_object(span.get("status")) or span
    failed = (
        (first_of(status, "code", "status_code") or attributes.get("otel.status_code")) in _ERROR
        or any(key.startswith("error.") and value for key, value in attributes.items())
        or attributes.get("error") is True
    )
    parent = first_of(span, "parentSpanId", "parent_span_id", "parent_id")
    start = first_of(span, "startTimeUnixNano", "start_time_unix_nano", "startTime", "start_time")
    end = first_of(span, "endTimeUnixNano", "end_time_unix_nano", "end_time")
    if type(start) is int and type(span.get("duration")) is int:
        end = start + span["duration"]
    return Span(
        as_text(first_of(span, "traceId", "trace_id", "traceID")),
        as_text(first_of(span, "spanId", "span_id", "spanID")),
        as_text(parent or next((each.get("spanID") for each in objects(span.get("references"))), "")),
        as_text(first_of(span, "name", "operationName")),
        str(start).zfill(32),
        str(end or start).zfill(32),
        as_text(first_of(status, "message", "description", "status_message")) if failed else None,
        attributes if any(key.startswith(_PREFIXES) or key == "session.id" for key in attributes) else {},
    )


def _flat(attributes: Record) -> Iterator[tuple[str, Any]]:
    """Phoenix nests what the conventions write with dots, and lists what they number."""
    for key, value in attributes.items():
        if type(value) is dict and key in _NESTED:
            yield from _flat({f"{key}.{inner}": item for inner, item in value.items()})
        elif key in _LISTS and type(value) is list:
            yield from _numbered(key, value)
        else:
            yield key, value


def _numbered(key: str, value: Any) -> Iterator[tuple[str, Any]]:
    if type(value) in (dict, list) and not key.endswith((".arguments", ".json_schema")):
        for inner, item in value.items() if type(value) is dict else enumerate(value):
            yield from _numbered(f"{key}.{inner}", item)
    elif value is not None:
        yield key, value


def _pairs(pairs: Any) -> Record:
    return {as_text(pair.get("key")): _value(pair.get("value")) for pair in objects(pairs)}


def _value(value: Any) -> Any:
    """OTLP wraps each value in an object that names its type."""
    if type(value) is not dict:
        return value
    kind, inner = next(iter(value.items()), ("", None))
    if kind.startswith("array"):
        return [_value(item) for item in objects(as_object(inner).get("values"))]
    if kind.startswith("kvlist"):
        return _pairs(as_object(inner).get("values"))
    digits = as_text(inner) if kind.startswith("int") else ""
    return int(digits) if digits.isdecimal() and len(digits) < 20 else inner
