"""A worker's tracer provider, with --framework-spans. It exports nothing, and hands each run its spans."""

import asyncio
import json
import os
from collections.abc import Mapping
from contextvars import ContextVar
from typing import Any

from opentelemetry import context, trace
from opentelemetry.sdk.trace import Span, SpanLimits, SpanProcessor, TracerProvider
from opentelemetry.sdk.trace.sampling import ALWAYS_ON
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

# These spare the channel a medium in every span. inroad cuts both further, and says so.
LONGEST_VALUE = 20_000
MOST_SPANS = 1000

propagator = TraceContextTextMapPropagator()


class TracedRun:
    """Makes whatever the current asyncio task does from now on a part of the agent's span."""

    def __init__(self, traceparent: str) -> None:
        parent = propagator.extract({"traceparent": traceparent})
        self.agent_id = trace.get_current_span(parent).get_span_context().span_id
        self.spans: list[Span] = []
        runs_by_span[self.agent_id] = self
        current_run.set(self)
        context.attach(parent)

    async def settle(self) -> None:
        """Waits up to a second for spans that end late, as CrewAI's do, in a thread that handles its events."""
        for _ in range(100):
            if not any(span.is_recording() for span in self.spans):
                return
            await asyncio.sleep(0.01)

    def end(self) -> str:
        """Ends any span that is still open, and returns all of them as OTLP JSON."""
        runs_by_span.pop(self.agent_id, None)
        spans = [*self.spans]
        for span in spans:
            runs_by_span.pop(span.get_span_context().span_id, None)
            if span.is_recording():
                span.set_status(trace.StatusCode.ERROR, "The run ended first")
                span.end()
        return json.dumps({"resourceSpans": [{"scopeSpans": [{"spans": [otlp_of(span) for span in spans]}]}]})


# By the id of any span of a run that is under way, or of its agent.
runs_by_span: dict[int, TracedRun] = {}
current_run: ContextVar[TracedRun | None] = ContextVar("current_run", default=None)


class Collector(SpanProcessor):
    def on_start(self, span: Span, parent_context: context.Context | None = None) -> None:
        run = runs_by_span.get(span.parent.span_id if span.parent else 0) or current_run.get()
        if run and run.agent_id in runs_by_span and len(run.spans) < MOST_SPANS:
            run.spans.append(span)
            runs_by_span[span.get_span_context().span_id] = run


def pairs_of(attributes: Mapping[str, Any] | None) -> list[dict[str, Any]]:
    def typed(value: object) -> dict[str, Any]:
        if isinstance(value, bool):
            return {"boolValue": value}
        if isinstance(value, int | float):
            # As text, since JSON has no NaN.
            return {"doubleValue": str(value)}
        return {"stringValue": value if isinstance(value, str) else json.dumps(value, default=str)}

    return [{"key": key, "value": typed(value)} for key, value in (attributes or {}).items()]


def otlp_of(span: Span) -> dict[str, Any]:
    ids = span.get_span_context()
    return {
        "traceId": trace.format_trace_id(ids.trace_id),
        "spanId": trace.format_span_id(ids.span_id),
        "parentSpanId": trace.format_span_id(span.parent.span_id) if span.parent else "",
        "name": str(span.name),
        # The API numbers span kinds from 0, and OTLP from 1.
        "kind": span.kind.value + 1,
        "startTimeUnixNano": str(span.start_time),
        "endTimeUnixNano": str(span.end_time),
        "attributes": pairs_of(span.attributes),
        "events": [
            {"name": event.name, "timeUnixNano": str(event.timestamp), "attributes": pairs_of(event.attributes)}
            for event in span.events
        ],
        "status": {"code": span.status.status_code.value, "message": span.status.description or ""},
    }


def trace_headers() -> dict[str, str]:
    """For a request to the gateway: the header that names the step under way."""
    headers: dict[str, str] = {}
    propagator.inject(headers)
    return headers


def install() -> None:
    # The variable stays, so that any provider that a framework makes for itself, to send spans elsewhere, is off.
    os.environ["OTEL_SDK_DISABLED"] = "false"
    provider = TracerProvider(ALWAYS_ON, span_limits=SpanLimits(max_attribute_length=LONGEST_VALUE))
    os.environ["OTEL_SDK_DISABLED"] = "true"
    provider.add_span_processor(Collector())
    trace.set_tracer_provider(provider)
