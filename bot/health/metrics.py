"""What /metrics counts. This module needs the `metrics` extra."""

import asyncio
from collections.abc import Iterator

import aiohttp
from prometheus_client import (
    CollectorRegistry,
    Counter,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from yarl import URL

from bot.app import App

LAG_PROBE_SECONDS = 0.25
_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10)


class Metrics:
    """The counters and histograms behind /metrics."""

    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def counter(name: str, meaning: str, *labels: str) -> Counter:
            return Counter(name, meaning, labels, "tunge", registry=registry)

        def histogram(name: str, meaning: str) -> Histogram:
            return Histogram(name, meaning, (), "tunge", registry=registry, buckets=_SECONDS)

        self._answers = histogram("answer_seconds", "How long interactions waited for an answer")
        self._lag = histogram("loop_lag_seconds", "How late the event loop ran a timer")
        self._requests = counter("discord_requests", "Requests to Discord")
        self._limited = counter("discord_global_requests", "Those that count against its limit")
        self._rate_limits = counter("discord_rate_limits", "Requests that met a rate limit")
        self._errors = counter("discord_errors", "Requests that failed; 0 is no answer", "status")

        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_end.append(self._answered)
        self.trace.on_request_exception.append(self._unanswered)

    def watch(self, app: App) -> None:
        app.dispatcher.answer_listeners.append(self._answers.observe)
        self._registry.register(_Readings(app))

    def text(self) -> bytes:
        return generate_latest(self._registry)

    async def measure_lag(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            due = loop.time() + LAG_PROBE_SECONDS
            await asyncio.sleep(LAG_PROBE_SECONDS)
            self._lag.observe(max(0, loop.time() - due))

    async def _answered(self, _: object, __: object, end: aiohttp.TraceRequestEndParams) -> None:
        self._count(end.url, end.response.status)

    async def _unanswered(
        self, _: object, __: object, failure: aiohttp.TraceRequestExceptionParams
    ) -> None:
        if not isinstance(failure.exception, asyncio.CancelledError):
            self._count(failure.url, 0)

    def _count(self, url: URL, status: int) -> None:
        if url.scheme in ("ws", "wss"):
            return
        self._requests.inc()
        if "/interactions/" not in url.raw_path and "/webhooks/" not in url.raw_path:
            self._limited.inc()
        if status == 429:
            self._rate_limits.inc()
        if not 0 < status < 400:
            self._errors.labels(status).inc()


class _Readings(Collector):
    """Figures that the bot keeps anyway, read only when they are asked for."""

    def __init__(self, app: App) -> None:
        self._app = app

    def collect(self) -> Iterator[Metric]:
        app = self._app
        yield CounterMetricFamily("tunge_moves", "Moves committed", app.tables.moves_made)
        yield GaugeMetricFamily("tunge_tables", "Open tables", len(app.tables))
        yield GaugeMetricFamily("tunge_postings", "Tables with messages to keep", len(app.delivery))
        queued = app.delivery.sender.queued
        yield GaugeMetricFamily("tunge_queue", "Requests that wait for a rate limit", queued)
        yield GaugeMetricFamily("tunge_timers", "Tables with a timer set", len(app.clock))
        yield GaugeMetricFamily("tunge_tasks", "Tasks on the event loop", len(asyncio.all_tasks()))
