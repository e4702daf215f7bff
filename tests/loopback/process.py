"""The bot as a process of its own, pointed at a Loopback and at nothing else."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import aiohttp

from tests.loopback.places import TOKEN
from tests.loopback.server import until

ROOT = Path(__file__).parents[2]
RUN = (sys.executable, "-m", "bot", "run")
SEEDED = (sys.executable, "-m", "tests.loopback.seeded")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


class BotProcess:
    """As a context manager it starts, and in the end is killed if it still runs.

    `env` is read at each start. `folder`, which holds the database, lasts across restarts.
    Without a `command` it is `tunge run`, whose shuffles and computers follow the server's seed.
    """

    def __init__(self, server, *, command=None, env=None, folder=None):
        self.server = server
        self.command = command
        self.env = dict(env or {})
        self._temporary = tempfile.TemporaryDirectory(prefix="tunge-")
        self.folder = Path(folder or self._temporary.name)
        self._log = Path(self._temporary.name) / "output.log"
        self._last_output = ""
        self._process = self._client = None

    async def __aenter__(self):
        try:
            await self.start()
        except BaseException:
            await self.close()
            raise
        return self

    async def __aexit__(self, *_):
        await self.close()

    @property
    def pid(self):
        return self._process.pid

    @property
    def database(self):
        return self.env.get("TUNGE_DATABASE") or self.folder / "data" / "tunge.sqlite3"

    @property
    def running(self):
        return self._process is not None and self._process.poll() is None

    @property
    def output(self):
        """Standard output and error, of every start so far."""
        if self._log.exists():
            return self._log.read_text("utf-8", errors="replace")
        return self._last_output

    @property
    def errors(self):
        """The lines of its output that tell of one."""
        lines = self.output.splitlines()
        return [line for line in lines if " ERROR " in line or "Traceback" in line]

    @property
    def cpu_seconds(self):
        """User and system time since the last start, in all its threads. Linux only."""
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    @property
    def rss_bytes(self):
        """Linux only."""
        pages = Path(f"/proc/{self.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE")

    async def gauges(self):
        """Each metric that has no labels, by name. `env` must set TUNGE_METRICS_PORT."""
        url = f"http://127.0.0.1:{self.env['TUNGE_METRICS_PORT']}/metrics"
        async with aiohttp.request("GET", url, raise_for_status=True) as response:
            lines = (await response.text()).splitlines()
        pairs = (line.split() for line in lines if not ("#" in line or "{" in line))
        return {name: float(value) for name, value in pairs}

    async def health(self):
        """The status and the text of /healthz. `env` must set TUNGE_METRICS_PORT."""
        url = f"http://127.0.0.1:{self.env['TUNGE_METRICS_PORT']}/healthz"
        async with aiohttp.request("GET", url) as response:
            return response.status, await response.text()

    async def start(self, *, wait=True, timeout=60):
        if self.running:
            raise RuntimeError("The bot is running already.")
        self._client = self.server.gateway.new_client()
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(
                self.command or (*SEEDED, str(self.server.seed), self._client, "run"),
                cwd=self.folder,
                env=self._environment(),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        if wait:
            await self.ready(timeout)

    async def ready(self, timeout=60):
        """Waits until each of its shards is connected; events sent then follow its guilds."""
        try:
            await until(lambda: not self.running or self._has_every_shard(), timeout)
        except TimeoutError:
            raise TimeoutError(f"Not ready in {timeout} s:\n{self.output[-4000:]}") from None
        if not self.running:
            raise RuntimeError(f"Exited with {self._process.returncode}:\n{self.output[-4000:]}")

    async def wait(self, timeout=10):
        """Its exit status."""
        await until(lambda: not self.running, timeout)
        return self._process.returncode

    async def stop(self, how=signal.SIGTERM, timeout=10):
        self._process.send_signal(how)
        return await self.wait(timeout)

    @contextmanager
    def suspended(self):
        """What it could not answer in time meanwhile is no violation."""
        self._process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.server.tokens.excuse_unanswered()
            self._process.send_signal(signal.SIGCONT)

    async def kill(self):
        self._process.kill()
        return await self.wait()

    async def close(self):
        if self.running:
            await asyncio.shield(self.kill())
        self._last_output = self.output
        self._temporary.cleanup()

    def _has_every_shard(self):
        sessions = self.server.gateway.connected(self._client)
        if not sessions:
            return False
        share = str(self.env.get("TUNGE_SHARD_IDS", ""))
        wanted = map(int, share.split(",")) if share else range(sessions[0].count)
        return {session.shard for session in sessions} >= set(wanted)

    def _environment(self):
        ours = ("DISCORD_", "TUNGE_")
        return {
            **{k: v for k, v in os.environ.items() if not k.upper().startswith(ours)},
            "PYTHONPATH": str(ROOT),
            "PYTHONUNBUFFERED": "1",
            "PYTHONIOENCODING": "utf-8",
            # Loopback has no TLS, and reading the system's certificates is slow.
            "SSL_CERT_FILE": os.devnull,
            "DISCORD_TOKEN": TOKEN,
            "TUNGE_COMPUTER_PAUSE": "0",
            **{name: str(value) for name, value in self.env.items()},
            # These come last, so that no test can point the bot at the live service.
            "DISCORD_API_URL": self.server.api_url,
            "DISCORD_GATEWAY_URL": self.server.gateway_url(self._client),
        }
