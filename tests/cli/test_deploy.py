"""The files in deploy/, as far as they can be checked without starting a service or a container."""

import re
import shutil
import subprocess

import pytest

from bot.cli.operating import BAD_SETTING
from tests.loopback.process import ROOT

UNIT = ROOT / "deploy/tunge.service"


@pytest.fixture
def analyse():
    if not shutil.which("systemd-analyze"):
        pytest.skip("systemd is not installed")
    return lambda *words: subprocess.run(
        ["systemd-analyze", *words, UNIT], capture_output=True, text=True
    )


def test_systemd_finds_no_fault_with_the_unit(analyse):
    verdict = analyse("verify")
    assert verdict.returncode == 0
    assert "tunge.service" not in verdict.stdout + verdict.stderr


def test_systemd_rates_the_unit_as_hardened(analyse):
    assert analyse("security", "--offline=true", "--threshold=20").returncode == 0


def test_restarts_cannot_spend_the_days_connections_and_a_bad_setting_is_not_retried():
    minutes = int(re.search(r"^RestartSec=(\d+)min$", UNIT.read_text(), re.MULTILINE)[1])
    assert 24 * 60 / minutes < 1000
    assert f"\nRestartPreventExitStatus={BAD_SETTING}\n" in UNIT.read_text()


def test_the_image_is_sent_only_what_it_installs_and_does_not_run_as_root():
    everything, *lines = re.findall(
        r"^[^#\n].*", (ROOT / ".dockerignore").read_text(), re.MULTILINE
    )
    sent = [line.removeprefix("!") for line in lines if line.startswith("!")]
    assert everything == "*"
    assert all((ROOT / path).exists() for path in sent)
    assert not {".env", "data", ".git"} & set(sent)
    assert re.search(r"^USER [1-9]", (ROOT / "deploy/Dockerfile").read_text(), re.MULTILINE)
