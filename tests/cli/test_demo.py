import os
import re
import signal
import socket
import subprocess
import sys
import urllib.request
from contextlib import contextmanager

import pytest

from bot.cli import main


@contextmanager
def running(folder, *arguments, **settings):
    environ = {k: v for k, v in os.environ.items() if not k.startswith(("DISCORD_", "TUNGE_"))}
    process = subprocess.Popen(
        [sys.executable, "-m", "bot", *arguments],
        cwd=folder,
        env=environ | {"BROWSER": "true"} | settings,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )
    with process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_with_no_token_tunge_says_how_to_get_one_and_serves_the_demo(tmp_path, stop):
    with running(tmp_path, TUNGE_DATABASE="real.sqlite3") as process:
        url = re.search(r"http://127\.0\.0\.1:\S+", process.stdout.readline())[0]
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        assert b"<html" in direct.open(url).read()
        process.send_signal(stop)
        _, said = process.communicate(timeout=30)
    assert process.returncode == 0
    assert "Reset Token" in said
    assert "Traceback" not in said
    assert (tmp_path / "data" / "demo.sqlite3").exists()
    assert not (tmp_path / "real.sqlite3").exists()


def test_a_port_that_is_taken_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        with running(tmp_path, "demo", "--port", port) as process:
            _, said = process.communicate(timeout=60)
    assert (process.returncode, said.count("\n")) == (78, 1)
    assert port in said


def test_without_its_extra_the_demo_says_how_to_install_it(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "simcord", None)
    assert main(["demo"]) == 78
    assert "[demo]" in capsys.readouterr().err
