"""The small web server behind /healthz and /metrics."""

import asyncio
import errno
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from aiohttp import web

from bot.app import App
from bot.settings import BadSetting
from bot.tables.outages import Cause
from bot.tasks import Tasks
from db.connect import needs_extra

PATIENCE_SECONDS = 3
_PROMETHEUS_TEXT = {"Content-Type": "text/plain; version=0.0.4; charset=utf-8"}


class PortTaken(BadSetting):
    """Something is listening there already, which may be a running bot."""


class Monitor:
    """Serves /healthz and /metrics for one bot."""

    def __init__(self) -> None:
        try:
            from bot.health.metrics import Metrics
        except ImportError:
            raise BadSetting(needs_extra("TUNGE_METRICS_PORT", "metrics")) from None
        self.metrics = Metrics()
        self._app: App | None = None
        self._tasks = Tasks()

    def watch(self, app: App) -> None:
        self._app = app
        self.metrics.watch(app)

    @asynccontextmanager
    async def serving(self, host: str, port: int) -> AsyncIterator[None]:
        site = web.Application()
        site.add_routes([web.get("/healthz", self._health), web.get("/metrics", self._metrics)])
        runner = web.AppRunner(site, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        try:
            await _listen(runner, host, port)
            self._tasks.start(self.metrics.measure_lag())
            yield
        finally:
            await runner.cleanup()
            await self._tasks.finish(0)

    async def _metrics(self, request: web.Request) -> web.Response:
        return web.Response(body=self.metrics.text(), headers=_PROMETHEUS_TEXT)

    async def _health(self, request: web.Request) -> web.Response:
        app = self._app
        if app is None:
            return web.Response(status=503, text="starting\n")
        # A full disk can still be read, and no move can be made on it, so the check is a write.
        written = False
        with suppress(TimeoutError):
            written = await asyncio.wait_for(app.heartbeat.beat(), PATIENCE_SECONDS)
        if causes := {*app.outages.causes, *(() if written else [Cause.DATABASE])}:
            return web.Response(status=503, text="".join(f"{each}\n" for each in sorted(causes)))
        return web.Response(text="ok\n")


async def _listen(runner: web.AppRunner, host: str, port: int) -> None:
    try:
        await web.TCPSite(runner, host, port).start()
    except (OSError, UnicodeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            raise PortTaken(
                f"Port {port} is in use: stop what has it, or set TUNGE_METRICS_PORT to another."
            ) from None
        if code == errno.EACCES:
            raise BadSetting(
                f"This user may not open port {port}: set TUNGE_METRICS_PORT to one above 1024."
            ) from None
        raise BadSetting(
            "TUNGE_METRICS_HOST is no address of this machine: set it to 127.0.0.1 or 0.0.0.0."
        ) from None
