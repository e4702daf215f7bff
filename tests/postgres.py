"""A throwaway PostgreSQL server on loopback, from the programs installed on this machine."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path


def programs():
    """The folder with initdb, or None. Debian keeps it off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return found and Path(found).resolve().parent


def pgbouncer():
    return shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")


class Cluster:
    """As PostgreSQL comes, unless a test gives it a `parent` folder and `settings`."""

    def __init__(self, parent=None, **settings):
        self.folder = Path(tempfile.mkdtemp(prefix="tunge-postgres-", dir=parent))
        self.settings = {"unix_socket_directories": "", **settings}
        # PostgreSQL refuses to run as root.
        self.owner = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self.owner:
            shutil.chown(self.folder, self.owner)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]

    def __enter__(self):
        self._run("initdb", "-D", "data", "-U", "tunge", "-A", "trust", "-E", "UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        if (self.folder / "data" / "postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self.folder)

    def start(self):
        settings = " ".join(f"-c {name}={value}" for name, value in self.settings.items())
        options = f"-h 127.0.0.1 -p {self.port} {settings}"
        self._run("pg_ctl", "-D", "data", "-l", "log", "-o", options, "-w", "start")

    def crash(self):
        """Stop without a checkpoint, so that the next start has to recover."""
        self._run("pg_ctl", "-D", "data", "-m", "immediate", "-w", "stop")

    def processes(self):
        """The ids of the server's process and of its children. Linux only."""
        pid = int((self.folder / "data" / "postmaster.pid").read_text().split()[0])
        return [pid, *map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())]

    def new_database(self):
        """The URL of an empty database."""
        name = f"tunge_{secrets.token_hex(6)}"
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "tunge", name)
        return f"postgresql://tunge@127.0.0.1:{self.port}/{name}"

    def _run(self, program, *arguments):
        subprocess.run(
            [programs() / program, *arguments],
            cwd=self.folder,
            user=self.owner,
            env=os.environ | {"LC_ALL": "C"},
            stdout=subprocess.DEVNULL,
            check=True,
        )

    @contextmanager
    def behind_pgbouncer(self, url):
        """The same database through PgBouncer in transaction mode, which has two connections."""
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        (settings := self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.port} user=tunge\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 2\n"
        )
        command = [pgbouncer(), settings]
        with subprocess.Popen(command, user=self.owner, stderr=subprocess.PIPE) as process:
            try:
                assert any(b"process up" in line for line in process.stderr)
                yield url.replace(f":{self.port}/", f":{port}/")
            finally:
                process.kill()
