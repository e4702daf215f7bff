"""Reaching Discord through a web proxy, and over TLS with and without root certificates."""

import asyncio
import base64
import ssl
import subprocess
import sys
from contextlib import suppress
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from bot.settings import read_settings
from tests.cli.test_doctor import PASSWORD, failures
from tests.loopback.process import BotProcess
from tests.loopback.server import until


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    """For 127.0.0.1, signed by itself, with its key."""
    path = tmp_path_factory.mktemp("tls") / "loopback.pem"
    words = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
    words += " -subj /CN=loopback -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*words.split(), "-keyout", path, "-out", path], check=True, capture_output=True)
    return path


@pytest.fixture
async def behind_proxy(server, certificate, port):
    """The loopback Discord at an https address that only a proxy with a password can reach."""

    async def pump(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()

    async def tunnel(reader, writer):
        head = await reader.readuntil(b"\r\n\r\n")
        assert head.startswith(f"CONNECT 127.0.0.1:{port} ".encode())
        if base64.b64encode(f"ana:{PASSWORD}".encode()) not in head:
            writer.write(b"HTTP/1.1 407 Who is it\r\nContent-Length: 0\r\n\r\n")
            return writer.close()
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        with suppress(OSError):
            await writer.start_tls(tls)
            answers, onward = await asyncio.open_connection("127.0.0.1", plain.port)
            await asyncio.gather(pump(reader, onward), pump(answers, writer))
        return None

    plain, tls = urlsplit(server.api_url), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate)
    proxy = await asyncio.start_server(tunnel, "127.0.0.1", 0)
    yield SimpleNamespace(
        proxy=f"http://ana:{PASSWORD}@127.0.0.1:{proxy.sockets[0].getsockname()[1]}",
        api_url=f"https://127.0.0.1:{port}{plain.path}",
        gateway_url=lambda client: f"wss://127.0.0.1:{port}/gateway/{client}",
        gateway=server.gateway,
        seed=server.seed,
    )
    proxy.close()


async def test_the_bot_and_doctor_reach_discord_through_https_proxy(
    server, behind_proxy, certificate
):
    env = {"https_proxy": behind_proxy.proxy, "SSL_CERT_FILE": certificate}
    env |= dict.fromkeys(("HTTPS_PROXY", "NO_PROXY", "no_proxy"), "")
    channel, ana = server.channel(), server.person("Ana")
    async with BotProcess(behind_proxy, env=env) as bot:
        await ana.slash(channel, "tonk start")
        await until(lambda: ana.find(channel, "Start"))
        await bot.stop()
        bot.command = (sys.executable, "-m", "bot", "doctor")
        await bot.start(wait=False)
        assert await bot.wait(60) == 0
    assert PASSWORD not in bot.output


async def test_a_certificate_that_cannot_be_verified_is_named_with_the_fix_for_macos(
    command, behind_proxy
):
    settings = {"DISCORD_API_URL": behind_proxy.api_url, "HTTPS_PROXY": behind_proxy.proxy}
    (failure,) = failures(await command("doctor", **settings))
    assert "cannot verify Discord's certificate (self" in failure
    assert "Install Certificates.command" in failure


async def test_a_proxy_that_refuses_or_is_absent_is_named(command, behind_proxy, port):
    wrong = behind_proxy.proxy.replace("ana", "bo")
    for proxy, cause in ((wrong, "407"), (f"127.0.0.1:{port}", "no answer")):
        outcome = await command("doctor", DISCORD_API_URL=behind_proxy.api_url, HTTPS_PROXY=proxy)
        assert f"({cause}): check HTTPS_PROXY" in failures(outcome)[0]
        assert (outcome.status, PASSWORD in outcome.text) == (69, False)


def test_the_proxy_serves_encrypted_addresses_that_no_proxy_does_not_name(tmp_path):
    (tmp_path / ".env").write_text("HTTPS_PROXY=proxy:3128\nNO_PROXY=localhost, .home.test")
    proxy_for = read_settings({}, tmp_path).proxy_for
    assert proxy_for("https://far.test/api") == proxy_for("wss://far.test") == "http://proxy:3128"
    assert proxy_for("http://127.0.0.1:8080/api") is proxy_for("wss://a.home.test:7878") is None


def test_a_proxy_that_cannot_be_used_only_gets_a_warning(tmp_path):
    settings = read_settings({"HTTPS_PROXY": "socks5://proxy:1080"}, tmp_path)
    assert settings.proxy is None
    assert "HTTPS_PROXY is ignored" in settings.warnings[0]
